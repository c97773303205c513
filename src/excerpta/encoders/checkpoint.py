"""A BERT-like model as Hugging Face stores it, read into one naming."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from excerpta.errors import ModelError

FILES = (
    "config.json",
    "tokenizer.json",
    "model.safetensors",
    "sentence_bert_config.json",
    "1_Pooling/config.json",
)
_REQUIRED = FILES[:3]
_FAMILIES = ("bert", "distilbert", "roberta", "xlm-roberta", "camembert", "mpnet")
_POSITIONS_AFTER_PADDING = ("roberta", "xlm-roberta", "camembert", "mpnet")
_RENAMES = (
    (r"^(bert|distilbert|roberta|mpnet)\.", ""),
    (r"^(encoder\.|transformer\.)(layer\.)?", ""),
    (r"\.gamma$", ".weight"),
    (r"\.beta$", ".bias"),
    (r"attention\.(?:self\.|attn\.)?([qkv])(?:uery|ey|alue|_lin)?\.", r"\1."),
    (r"attention\.(output\.dense|out_lin|attn\.o)\.", "mix."),
    (r"attention\.(output\.)?LayerNorm|sa_layer_norm", "mix_norm"),
    (r"intermediate\.dense|ffn\.lin1", "up"),
    (r"output\.dense|ffn\.lin2", "down"),
    (r"output\.LayerNorm|output_layer_norm", "down_norm"),
    (r"^embeddings\.LayerNorm", "input_norm"),
    (r"^embeddings\.(\w+)_embeddings\.weight", r"\1"),
    (r"^(pooler|classifier)\.dense|^pre_classifier", "pooler"),
    (r"^classifier\.out_proj", "classifier"),
)


@dataclass(frozen=True)
class Checkpoint:
    """Weights by name (`word`, `0.q.weight`, `0.down_norm.bias` ...) and the shape of the model."""

    weights: dict[str, NDArray[np.float32]]
    family: str
    heads: int
    epsilon: float
    max_tokens: int
    first_token_pooling: bool

    @property
    def layers(self) -> int:
        return sum(name.endswith(".down.weight") for name in self.weights)


def read_checkpoint(folder: Path, name: str) -> Checkpoint:
    if missing := [file for file in _REQUIRED if not (folder / file).is_file()]:
        raise ModelError(
            f"The model {name} lacks {' and '.join(missing)}. "
            "Give a BERT-like model that was saved with safetensors and a fast tokenizer."
        )
    try:
        return _read(folder, name)
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise ModelError(
            f"The model {name} cannot be read ({error!r}). Save or download it again, "
            "with float32 or float16 weights."
        ) from error


def _read(folder: Path, name: str) -> Checkpoint:
    config = _settings(folder / "config.json")
    family = config.get("model_type")
    if family not in _FAMILIES or config.get("hidden_act", "gelu") != "gelu":
        raise ModelError(
            f"The model {name} is of type {family}. Use one of: {', '.join(_FAMILIES)}."
        )
    weights = {
        _renamed(key): value.astype(np.float32, copy=False)
        for key, value in load_file(folder / "model.safetensors").items()
    }
    if family in _POSITIONS_AFTER_PADDING:
        weights["position"] = weights["position"][config["pad_token_id"] + 1 :]
    longest = _settings(folder / "sentence_bert_config.json").get("max_seq_length") or 512
    pooling = _settings(folder / "1_Pooling/config.json")
    return Checkpoint(
        weights=weights,
        family=family,
        heads=config.get("num_attention_heads") or config["n_heads"],
        epsilon=config.get("layer_norm_eps", 1e-12),
        max_tokens=min(longest, len(weights["position"])),
        first_token_pooling=bool(pooling.get("pooling_mode_cls_token"))
        or pooling.get("pooling_mode") == "cls",
    )


def _settings(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())) if path.is_file() else {}


def _renamed(key: str) -> str:
    for pattern, replacement in _RENAMES:
        key = re.sub(pattern, replacement, key)
    return key
