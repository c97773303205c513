"""Writing that leaves either the earlier file or the whole new one."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Literal

from excerpta.errors import InputError

_OWNER_ONLY = stat.S_IRUSR | stat.S_IWUSR


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes `path`'s place only when the block ends without an error."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
        try:
            with open_to_replace(target, draft, "xb") as stream:
                take_permissions(draft, target)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error.strerror or error}). "
            "Check that its folder exists, is writable and has room."
        ) from error


def open_to_replace(target: Path, draft: Path, mode: Literal["xb", "a+b"]) -> BinaryIO:
    """Open `draft`. If it is new and `target` exists, it is private until `take_permissions`."""
    bits = _OWNER_ONLY if target.exists() else 0o666
    return open(draft, mode, opener=lambda name, flags: os.open(name, flags, bits))


def take_permissions(draft: Path, target: Path, *, writable: bool = False) -> None:
    """Let those read `draft` who may read `target`, if that exists, and nobody else."""
    with suppress(OSError):  # some file systems have no permissions
        wanted = target.stat()
        bits = stat.S_IMODE(wanted.st_mode) | (_OWNER_ONLY if writable else 0)
        if draft.stat().st_gid != wanted.st_gid:
            try:
                os.chown(draft, -1, wanted.st_gid)
            except OSError:  # the group's rights must not pass to another group
                bits &= ~stat.S_IRWXG | (bits & stat.S_IRWXO) << 3
        draft.chmod(bits)
