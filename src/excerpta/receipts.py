"""How results that were written among the user's documents are told from them.

A receipt is a hidden file beside the output, with its SHA-256. So an output that someone has edited
is their document, and a receipt that is lost does no more than make us careful.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

SUFFIX = ".excerpta"


def leave_receipt(output: Path) -> None:
    with suppress(OSError):
        _receipt(output).write_bytes(_digest(output))


def is_own_output(file: Path) -> bool:
    """Whether `file` is just as Excerpta wrote it."""
    try:
        receipt = _receipt(file)
        return receipt.is_file() and receipt.read_bytes() == _digest(file)
    except OSError:
        return False


def _receipt(file: Path) -> Path:
    file = file.resolve() if file.is_symlink() else file
    return file.with_name(f".{file.name}{SUFFIX}")


def _digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest().encode()
