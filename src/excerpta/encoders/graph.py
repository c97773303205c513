"""An ONNX graph of a checkpoint's layers, built without torch from ONNX Runtime's fused operators.

The dense layers, which are nearly all of the work, see the batch's tokens in one row without
padding; only attention sees them padded. The embedding tables stay outside, memory-mapped.

Inputs: `embedded` (1, tokens, width); `padded` (texts, longest), each slot's token; `mask`, 1 for
a real slot; `packed` (1, tokens), each token's slot; `kept` (1, k), the tokens whose last layer
is wanted. Output: `states` (1, k, width).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from excerpta.encoders.checkpoint import Checkpoint

_FUSED = "com.microsoft"


def build_graph(checkpoint: Checkpoint, *, int8: bool) -> bytes:
    graph = _Builder(checkpoint, int8)
    width = checkpoint.weights["word"].shape[1]
    states = graph.node(
        "LayerNormalization", "embedded", *graph.affine("input_norm"), epsilon=checkpoint.epsilon
    )
    bias = graph.relative_bias() if checkpoint.family == "mpnet" else ""
    for layer in range(checkpoint.layers):
        attended = graph.node("Gather", graph.attention(states, layer, bias), "packed")
        if layer == checkpoint.layers - 1:
            attended, states = (
                graph.node("Gather", graph.rows(x), "kept") for x in (attended, states)
            )
        states = graph.add_and_norm(attended, states, f"{layer}.mix")
        widened = graph.times(states, graph.matrix(f"{layer}.up"))
        widened = graph.node("BiasGelu", widened, graph.weight(f"{layer}.up.bias"), domain=_FUSED)
        states = graph.add_and_norm(widened, states, f"{layer}.down")
    graph.nodes.append(helper.make_node("Identity", [states], ["states"]))

    tensor = helper.make_tensor_value_info
    inputs = [
        tensor("embedded", TensorProto.FLOAT, [1, "tokens", width]),
        tensor("padded", TensorProto.INT64, ["texts", "longest"]),
        tensor("mask", TensorProto.INT32, ["texts", "longest"]),
        tensor("packed", TensorProto.INT64, [1, "tokens"]),
        tensor("kept", TensorProto.INT64, [1, "kept"]),
    ]
    outputs = [tensor("states", TensorProto.FLOAT, [1, "kept", width])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())


class _Builder:
    def __init__(self, checkpoint: Checkpoint, int8: bool) -> None:
        self.checkpoint, self.int8 = checkpoint, int8
        self.nodes: list[Any] = []
        self.constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name

    def weight(self, name: str) -> str:
        return self.constant(self.checkpoint.weights[name])

    def affine(self, name: str) -> tuple[str, str]:
        return self.weight(f"{name}.weight"), self.weight(f"{name}.bias")

    def matrix(self, name: str) -> NDArray[np.float32]:
        return self.checkpoint.weights[f"{name}.weight"].T

    def rows(self, states: str) -> str:
        return self.node("Flatten", states, axis=2)

    def times(self, states: str, matrix: NDArray[np.float32]) -> str:
        if not self.int8:
            return self.node("MatMul", states, self.constant(matrix))
        # Seven bits: without VNNI, x86 adds products in 16 bits, and eight could overflow.
        scales = np.maximum(np.abs(matrix).max(axis=0), 1e-9) / 63
        rounded = self.constant(np.round(matrix / scales).astype(np.int8))
        return self.node(
            "DynamicQuantizeMatMul", states, rounded, self.constant(scales), domain=_FUSED
        )

    def attention(self, states: str, layer: int, bias: str) -> str:
        """Self-attention, as one row for each slot of the padded batch."""
        names = [f"{layer}.{part}" for part in "qkv"]
        projected = [self.rows(self.times(states, self.matrix(name))) for name in names]
        offsets = np.concatenate([self.checkpoint.weights[f"{name}.bias"] for name in names])
        attended = self.node(
            "MultiHeadAttention",
            *(self.node("Gather", rows, "padded") for rows in projected),
            self.constant(offsets),
            "mask",
            bias,
            domain=_FUSED,
            num_heads=self.checkpoint.heads,
        )
        return self.rows(attended)

    def add_and_norm(self, states: str, skipped: str, name: str) -> str:
        return self.node(
            "SkipLayerNormalization",
            self.times(states, self.matrix(name)),
            skipped,
            *self.affine(f"{name}_norm"),
            self.weight(f"{name}.bias"),
            domain=_FUSED,
            epsilon=self.checkpoint.epsilon,
        )

    def relative_bias(self) -> str:
        """MPNet's attention bias: 16 buckets each way, exact up to 8 tokens, logarithmic to 128."""
        places = np.arange(self.checkpoint.max_tokens)
        ahead = places[None, :] - places[:, None]
        far = np.abs(ahead)
        coarse = 8 + (np.log(np.maximum(far, 8) / 8) / np.log(16) * 8).astype(int)
        buckets = 16 * (ahead > 0) + np.where(far < 8, far, np.minimum(coarse, 15))
        table = self.checkpoint.weights["relative_attention_bias.weight"][buckets]
        longest = self.node("Shape", "padded", start=1)
        return self.node(
            "Slice",
            self.constant(table.transpose(2, 0, 1)[None]),
            self.constant(np.array([0, 0], dtype=np.int64)),
            self.node("Concat", longest, longest, axis=0),
            self.constant(np.array([2, 3], dtype=np.int64)),
        )
