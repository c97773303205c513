"""Summaries become text, Markdown, JSON, a spreadsheet or a page."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from excerpta.errors import UsageError

if TYPE_CHECKING:
    from excerpta.summary import Summary

# A format's module has `write_FORMAT(summaries, stream)`, and is imported only when it is used.
_MODULES = {
    "text": "text",
    "markdown": "markdown",
    "json": "json",
    "jsonl": "json",
    "csv": "csv",
    "xlsx": "xlsx",
    "html": "html",
}
FORMATS = tuple(_MODULES)
_EXTENSIONS = {name: name for name in FORMATS} | {
    "md": "markdown",
    "ndjson": "jsonl",
    "htm": "html",
}
# Text under one of these names would be a file that its program refuses or misreads.
_NEAREST = {
    **dict.fromkeys(["xls", "xlsm", "ods", "numbers"], "xlsx"),
    **dict.fromkeys(["pdf", "doc", "docx", "odt", "rtf"], "html"),
    **dict.fromkeys(["xml", "yaml", "yml", "parquet", "gz", "zip"], "jsonl"),
    "tsv": "csv",
}


def format_for(path: Path | None) -> str:
    """The format that a file's extension stands for; text if there is no file or no telling."""
    extension = path.suffix.lower()[1:] if path else ""
    if extension in _NEAREST:
        raise UsageError(
            f"{path}: Excerpta does not write .{extension} files. "
            f"End the name in .{_NEAREST[extension]}, or choose a format with --format."
        )
    return _EXTENSIONS.get(extension, "text")


def write(
    summaries: Iterable["Summary"], format_name: str, stream: BinaryIO, *, color: bool = False
) -> None:
    """Write each summary as it comes. `color` is for text on a terminal."""
    if format_name not in _MODULES:
        raise UsageError(f"There is no format {format_name!r}. Known: {', '.join(FORMATS)}.")
    writer = getattr(import_module(f"{__name__}.{_MODULES[format_name]}"), f"write_{format_name}")
    writer(summaries, stream, **({"color": color} if format_name == "text" else {}))
