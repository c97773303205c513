"""Running a cached model on ONNX Runtime."""

import json
import os
import threading
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from excerpta.encoders.cache import prepared
from excerpta.encoders.threads import thread_count
from excerpta.errors import ModelError
from excerpta.progress import track

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Vectors = NDArray[np.float32]
_SLOTS_PER_BATCH = 1024  # larger batches fall out of the CPU's cache and gain nothing
_CHARACTERS_PER_TOKEN = 12  # a generous bound, so that a huge text is not tokenized in vain


class Transformer:
    """A model's tokenizer, tables and layers. The layers load only if they are run."""

    def __init__(self, name: str, device: str, *, int8: bool) -> None:
        self.name, self._device = name, device
        self._folder = prepared(name, int8=int8)
        self._session: InferenceSession | None = None
        self._lock = threading.Lock()
        try:
            self.settings: dict[str, Any] = json.loads(
                (self._folder / "settings.json").read_bytes()
            )
            self.tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
            self.arrays: dict[str, Vectors] = {
                path.stem: np.asarray(np.load(path, mmap_mode="r"))
                for path in self._folder.glob("*.npy")
            }
        except Exception as error:  # tokenizers raises a bare Exception
            raise self._damaged(error) from error
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(self.settings["max_tokens"])

    def tokenize(self, text: str, pair: str | None = None, *, framed: bool = True) -> Encoding:
        longest = _CHARACTERS_PER_TOKEN * self.settings["max_tokens"]
        return self.tokenizer.encode(
            _valid(text[:longest]), pair and _valid(pair[:longest]), add_special_tokens=framed
        )

    def pooled(self, encodings: Sequence[Encoding], *, first_token: bool) -> Vectors:
        """For each text, its first token's last state or the mean of all: (texts, width)."""
        pooled = np.zeros((len(encodings), self.arrays["word"].shape[1]), dtype=np.float32)
        for batch in track(list(_batches([len(e) for e in encodings])), "Encoding"):
            pooled[batch] = self._run([encodings[i] for i in batch], first_token)
        return pooled

    def _run(self, encodings: Sequence[Encoding], first_token: bool) -> Vectors:
        lengths = np.array([len(encoding) for encoding in encodings], dtype=np.int64)
        starts = np.cumsum(lengths) - lengths
        slots = np.arange(lengths.max(), dtype=np.int64)
        mask = slots < lengths[:, None]
        ids = np.fromiter(chain.from_iterable(e.ids for e in encodings), np.int64)
        types = np.fromiter(chain.from_iterable(e.type_ids for e in encodings), np.int64)
        embedded = (
            self.arrays["word"][ids]
            + self.arrays["position"][np.nonzero(mask)[1]]
            + self.arrays["token_type"].take(types, axis=0, mode="clip")
        )
        inputs = {
            "embedded": embedded[None],
            "padded": (starts[:, None] + slots) * mask,
            "mask": mask.astype(np.int32),
            "packed": np.flatnonzero(mask).astype(np.int64)[None],
            "kept": (starts if first_token else np.arange(len(ids), dtype=np.int64))[None],
        }
        states: Vectors = self._layers().run(None, inputs)[0][0]
        if first_token:
            return states
        return np.asarray(np.add.reduceat(states, starts) / lengths[:, None], dtype=np.float32)

    def _layers(self) -> "InferenceSession":
        with self._lock:
            if self._session is None:
                self._session = self._start()
            return self._session

    def _start(self) -> "InferenceSession":
        # Its Linux and macOS builds send telemetry unless this is set before the import.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        provider = f"{self._device.upper()}ExecutionProvider"
        if provider not in onnxruntime.get_available_providers():
            raise ModelError(
                f"This ONNX Runtime cannot run on {self._device}. Replace the package onnxruntime "
                "with onnxruntime-gpu, or use --device cpu."
            )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = thread_count()
        # The graph is fused already, and idle threads that spin starve everything else.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # no two batches have the same shape
        try:
            return onnxruntime.InferenceSession(self._folder / "layers.onnx", options, [provider])
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise self._damaged(error) from error

    def _damaged(self, error: Exception) -> ModelError:
        return ModelError(
            f"The cached model {self.name} cannot be loaded ({str(error)[:120]}). "
            f"Delete {self._folder} and run again."
        )


def _valid(text: str) -> str:
    """Without halves of surrogate pairs, which the tokenizer refuses."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Indices in batches of similar length."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > _SLOTS_PER_BATCH:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
