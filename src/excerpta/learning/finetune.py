"""The training loop of the torch learners. An interrupted run goes on where it stopped."""

import hashlib
import json
import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from excerpta.errors import InputError
from excerpta.learning.lesson import Lesson, folds
from excerpta.progress import track
from excerpta.scoring.network import Network

BERT_BASE = "google-bert/bert-base-uncased"
SECONDS_BETWEEN_CHECKPOINTS = 600
HOLD_OUT_ONE_IN = 10
CHECK = "a tenth of the documents was held out"
logger = logging.getLogger(__name__)


def hold_out(indices: Sequence[int]) -> tuple[list[int], list[int]]:
    """The examples to learn from and to check on. Cross-validation would cost five trainings."""
    held = folds(indices, HOLD_OUT_ONE_IN)[0] if len(indices) >= HOLD_OUT_ONE_IN else []
    return sorted(set(indices) - set(held)), held


def checkpoint_for(lesson: Lesson, *identity: object) -> Path:
    """A file that only a run with the same data and settings will find."""
    digest = hashlib.sha256(json.dumps(identity).encode()).hexdigest()
    return lesson.checkpoints / f"{digest[:16]}.safetensors"


def finetune(
    network: Network,
    loss_at: Callable[[int], torch.Tensor],
    rates: Sequence[float],
    *,
    weight_decay: float,
    checkpoint: Path,
    label: str,
) -> None:
    """Take an AdamW step at each of `rates`. Steps are seeded, so resuming changes nothing."""
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=weight_decay, fused=True)
    done = first = _resume(checkpoint, network, optimizer)
    if done:
        logger.info("%s: resuming after step %d of %d.", label, done, len(rates))
    network.train()
    mixed = _has_bfloat16(network.device)
    saved_at = time.monotonic()
    try:
        for step in track(range(done, len(rates)), label):
            torch.manual_seed(step)
            optimizer.zero_grad()
            optimizer.param_groups[0]["lr"] = rates[step]
            with torch.autocast(network.device.type, torch.bfloat16, enabled=mixed):
                loss = loss_at(step)
            loss.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            done = step + 1
            if time.monotonic() - saved_at > SECONDS_BETWEEN_CHECKPOINTS:
                _save(checkpoint, network, optimizer, done)
                saved_at = time.monotonic()
    except KeyboardInterrupt:
        _save(checkpoint, network, optimizer, done)
        logger.info("%s: stopped after step %d. Run the same again to resume.", label, done)
        raise
    network.zero_grad()
    network.eval()
    if done > first:
        optimizer.state.clear()
        _save(checkpoint, network, optimizer, done)


def _has_bfloat16(device: torch.device) -> bool:
    """In hardware it halves a step's time. Emulated, it would be far slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    if not hasattr(torch.cpu, "get_capabilities"):  # an older release
        return False
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _save(path: Path, network: Network, optimizer: torch.optim.Optimizer, step: int) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"{index}/{name}": value for name, value in state.items()}
    draft = path.with_suffix(".tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_file({k: v.contiguous() for k, v in tensors.items()}, draft, {"step": str(step)})
        draft.replace(path)
    except (OSError, SafetensorError) as error:
        raise InputError(f"{path}: cannot be written ({error}). Make room on the disk.") from error


def _resume(path: Path, network: Network, optimizer: torch.optim.Optimizer) -> int:
    """Load the checkpoint, if there is one, and return the number of steps behind it."""
    if not path.exists():
        return 0
    groups: dict[str, dict[str, Any]] = {}
    try:
        with safe_open(path, framework="pt") as stored:
            step = int(stored.metadata()["step"])
            for key in stored.keys():  # noqa: SIM118
                group, name = key.split("/")
                groups.setdefault(group, {})[name] = stored.get_tensor(key)
    except (OSError, SafetensorError):
        logger.warning("%s is damaged, so its training starts again.", path)
        return 0
    network.load_state_dict(groups.pop("network"))
    state = {int(index): tensors for index, tensors in groups.items()}
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return step
