"""A learned model on disk: `model.json`, and the safetensors file that it names.

The manifest is replaced last and in one step, so the folder holds either the earlier model or the
whole new one. Both files are data: loading them runs no code.
"""

import hashlib
import json
import os
import re
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from excerpta import __version__
from excerpta.atomic import atomic_file
from excerpta.errors import ExcerptaError, InputError, ModelError
from excerpta.scoring.scorer import Scorer
from excerpta.topic import Topic

if TYPE_CHECKING:
    from excerpta.encoders import Encoders

FORMAT = "excerpta-model"
VERSION = 1
MANIFEST = "model.json"
CHECKPOINTS = "unfinished"
"""The subfolder in which a long run keeps what it needs in order to resume."""
_WEIGHTS = re.compile(r"weights-[0-9a-f]{8}\.safetensors")
_CHECKPOINT = re.compile(r"[0-9a-f]{16}\.(safetensors|tmp)|\.tmp\w{6}")  # or safetensors' draft
_SCORERS = {
    "default": "excerpta.scoring.learned",
    "linear": "excerpta.scoring.linear",
    "bert": "excerpta.scoring.bert",
    "bertsum": "excerpta.scoring.bertsum",
}
"""For each learner, the module whose `load(model, encoders)` gives its scorer."""


@dataclass(frozen=True, kw_only=True)
class StoredModel:
    """Everything that a learner's scorer needs."""

    learner: str
    topics: tuple[Topic, ...]
    """None at all for a model of general summaries."""
    calibrated: bool = False
    """Scores from 0.5 up are on the topic, so the model can say "not covered"."""
    encoder: str | None = None
    revision: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Small JSON values. They stand in the manifest."""
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict, repr=False)
    texts: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Long strings, such as a vocabulary. They stand in the safetensors header."""


class LoadedModel(NamedTuple):
    topics: tuple[Topic, ...]
    scorer: Scorer
    calibrated: bool


def load_model(folder: Path, encoders: "Encoders") -> LoadedModel:
    """The model in `folder`, ready to score."""
    model = read_model(folder)
    try:
        scorer = import_module(_SCORERS[model.learner]).load(model, encoders)
    except ExcerptaError:
        raise
    except (LookupError, RuntimeError, TypeError, ValueError) as error:
        raise _damaged(folder, f"its weights do not fit its manifest: {error}") from error
    return LoadedModel(model.topics, scorer, model.calibrated)


def read_model(folder: Path) -> StoredModel:
    """The contents of `folder`, checked."""
    manifest = _read_manifest(folder)
    try:
        weights = folder / manifest["weights"]["file"]
        if weights.parent != folder or not _WEIGHTS.fullmatch(weights.name):
            raise _damaged(folder, f"{MANIFEST} names no weights file of its own")
        if _digest(weights) != manifest["weights"]["sha256"]:
            raise _damaged(folder, f"{weights.name} is cut short or changed")
        with safe_open(weights, framework="numpy") as stored:
            return StoredModel(
                learner=manifest["learner"],
                topics=tuple(Topic(**topic) for topic in manifest["topics"]),
                calibrated=bool(manifest["calibrated"]),
                encoder=manifest["encoder"]["name"],
                revision=manifest["encoder"]["revision"],
                settings=dict(manifest["settings"]),
                arrays={name: stored.get_tensor(name) for name in stored.keys()},  # noqa: SIM118
                texts=stored.metadata() or {},
            )
    except OSError as error:
        raise _damaged(folder, f"its weights cannot be read: {error.strerror}") from error
    except (AttributeError, KeyError, TypeError, ValueError, SafetensorError) as error:
        raise _damaged(folder, f"{MANIFEST} lacks a field or has a wrong one: {error}") from error


def check_destination(folder: Path) -> None:
    """Fail before the work, not after it, if a model cannot or must not be written to `folder`."""
    try:
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not existing.is_dir():
            raise InputError(f"{existing}: is a file, but a model is a folder. Give another name.")
        if not os.access(existing, os.W_OK | os.X_OK):
            raise InputError(f"{existing}: is not writable. Give another folder for the model.")
        names = [path.name for path in folder.iterdir()] if folder.exists() else []
        if MANIFEST in names and FORMAT.encode() in (folder / MANIFEST).read_bytes():
            return
    except OSError as error:
        raise _unwritable(folder, error) from error
    damaged_model = any(map(_WEIGHTS.fullmatch, names))
    if not damaged_model and any(n != CHECKPOINTS and not n.startswith(".") for n in names):
        raise InputError(f"{folder}: holds other files than a model's. Give a new or empty folder.")


def save_model(model: StoredModel, folder: Path, scores: Mapping[str, Any]) -> None:
    """Write `model` to `folder`, in the place of any model that is there."""
    weights = folder / f"weights-{secrets.token_hex(4)}.safetensors"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            _write_weights(model, weights)
            manifest = json.dumps(_manifest(model, weights, scores), indent=2, ensure_ascii=False)
            with atomic_file(folder / MANIFEST) as stream:
                stream.write(manifest.encode(errors="backslashreplace") + b"\n")
        except BaseException:
            weights.unlink(missing_ok=True)
            raise
        shutil.copymode(folder / MANIFEST, weights)  # safetensors writes for the owner alone
        for path in folder.iterdir():
            if path != weights and _WEIGHTS.fullmatch(path.name):
                path.unlink(missing_ok=True)
    except (OSError, SafetensorError) as error:
        raise _unwritable(folder, error) from error
    _remove_checkpoints(folder / CHECKPOINTS)


def _remove_checkpoints(folder: Path) -> None:
    """Only our own files go: the user may have a folder of that name."""
    with suppress(OSError):
        for path in folder.iterdir():
            if _CHECKPOINT.fullmatch(path.name):
                path.unlink()
        folder.rmdir()


def _write_weights(model: StoredModel, path: Path) -> None:
    arrays = {name: np.require(array, requirements="C") for name, array in model.arrays.items()}
    save_file(arrays, path, dict(model.texts) or None)
    with path.open("r+b") as stream:
        os.fsync(stream.fileno())


def _manifest(model: StoredModel, weights: Path, scores: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "written_by": f"excerpta {__version__}",
        "learner": model.learner,
        "calibrated": model.calibrated,
        "encoder": {"name": model.encoder, "revision": model.revision},
        "weights": {"file": weights.name, "sha256": _digest(weights)},
        "settings": dict(model.settings),
        "scores": dict(scores),
        "topics": [asdict(topic) for topic in model.topics],
    }


def _read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError) as error:
        if (folder / CHECKPOINTS).is_dir():
            raise ModelError(
                f"{folder}: its learning was interrupted. Run the same `excerpta learn` to resume."
            ) from error
        fault = f"is no folder with a {MANIFEST}" if folder.exists() else "does not exist"
        raise ModelError(
            f"{folder}: {fault}. Give the folder that `excerpta learn` wrote."
        ) from error
    except OSError as error:
        raise ModelError(f"{folder}: cannot be read ({error.strerror}).") from error
    except (ValueError, RecursionError) as error:
        raise _damaged(folder, f"{MANIFEST} is not valid JSON") from error
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise ModelError(
            f"{folder}: is no model of Excerpta's. Give the folder that `excerpta learn` wrote."
        )
    version, learner = manifest.get("version"), manifest.get("learner")
    if not isinstance(version, int) or not isinstance(learner, str):
        raise _damaged(folder, f"{MANIFEST} names no version or no learner")
    if version > VERSION or learner not in _SCORERS:
        raise ModelError(
            f"{folder}: was written by a newer Excerpta (format {version}, learner {learner!r}); "
            f"this one reads format {VERSION}. Upgrade Excerpta, or learn the model again."
        )
    return manifest


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _damaged(folder: Path, fault: str) -> ModelError:
    return ModelError(f"{folder}: the model is damaged ({fault}). Copy or learn it again.")


def _unwritable(folder: Path, error: Exception) -> InputError:
    return InputError(
        f"{folder}: cannot be written ({getattr(error, 'strerror', None) or error}). "
        "Check that it is writable and that the disk has room."
    )
