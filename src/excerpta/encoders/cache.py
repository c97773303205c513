"""Models in the form that loads fastest, kept on disk. Once there, they need no network."""

import hashlib
import json
import os
import re
import shutil
import tempfile
from pathlib import Path

from excerpta.errors import ModelError

LAYOUT = "v1"
"""Changes whenever the files below do, so that an older release's cache is never misread."""


def cache_folder() -> Path:
    if chosen := os.environ.get("EXCERPTA_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "excerpta"


def model_folder(name: str) -> Path | None:
    """The folder that `name` is, if it is one. No name, however odd, raises an error."""
    try:
        folder = Path(name).expanduser()
        return folder.resolve() if folder.is_dir() else None
    except (OSError, RuntimeError, ValueError):
        return None


def prepared(name: str, *, int8: bool) -> Path:
    """The cached folder for a model's name or folder, made on first use."""
    folder = model_folder(name)
    key = f"{folder.name}-{_fingerprint(folder)}" if folder else re.sub(r"[^\w.-]+", "--", name)
    target = cache_folder() / LAYOUT / ("int8" if int8 else "float32") / key[-150:].lstrip(".")
    if (target / "settings.json").is_file():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch) / "model"
            draft.mkdir()
            _convert(name, folder, draft, int8)
            _publish(draft, target)
    except OSError as error:
        raise ModelError(
            f"The model {name} cannot be stored in {target.parent} ({error.strerror or error}). "
            "Make room there, or set EXCERPTA_CACHE to another folder."
        ) from error
    return target


def _fingerprint(folder: Path) -> str:
    files = sorted(path for path in folder.iterdir() if path.is_file())
    facts = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _publish(draft: Path, target: Path) -> None:
    try:
        draft.rename(target)
    except OSError:
        if not (target / "settings.json").is_file():  # else another process was quicker
            raise


def _convert(name: str, folder: Path | None, draft: Path, int8: bool) -> None:
    import numpy as np

    from excerpta.encoders.checkpoint import read_checkpoint
    from excerpta.encoders.download import download
    from excerpta.encoders.graph import build_graph

    source = folder or download(name)
    checkpoint = read_checkpoint(source, name)
    weights = checkpoint.weights
    (draft / "layers.onnx").write_bytes(build_graph(checkpoint, int8=int8))
    shutil.copyfile(source / "tokenizer.json", draft / "tokenizer.json")
    arrays = {key: weights[key] for key in weights if key.startswith(("pooler", "classifier"))}
    arrays |= {"word": weights["word"], "word_mean": weights["word"].mean(axis=0)}
    arrays["position"] = weights["position"]
    arrays["token_type"] = weights.get("token_type", np.zeros_like(weights["word"][:1]))
    for key, array in arrays.items():
        np.save(draft / f"{key}.npy", array, allow_pickle=False)
    settings = {
        # A folder has no revision, so a digest of its vocabulary's vectors stands in.
        "revision": hashlib.sha256(weights["word"].tobytes()).hexdigest()[:40]
        if folder
        else source.name,
        "family": checkpoint.family,
        "max_tokens": checkpoint.max_tokens,
        "first_token_pooling": checkpoint.first_token_pooling,
    }
    (draft / "settings.json").write_text(json.dumps(settings), encoding="utf-8")
