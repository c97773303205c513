"""`excerpta sentences`."""

from pathlib import Path

import click

from excerpta.cli import flags
from excerpta.cli.console import complain
from excerpta.cli.output import open_output
from excerpta.document import BODY, Document, Failure
from excerpta.progress import track
from excerpta.writing.json import encode
from excerpta.writing.wording import printable


@click.command(
    "sentences",
    epilog="""\b
Examples:
  excerpta sentences lease.docx
  excerpta sentences survey.xlsx --column Comment
  excerpta sentences opinions/ --format jsonl -o sentences.jsonl""",
)
@flags.input_flags
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "jsonl"]),
    help="Default: jsonl if -o ends in .jsonl, else text.",
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write to FILE."
)
def command(
    paths: tuple[str, ...], column: str | None, format_name: str | None, output: Path | None
) -> int:
    """Show what was read, and how it was split. No model is loaded.

    A PATH is a file, a folder, or - for standard input. The numbers are the sentence indices of
    results and labels. A sentence with its kind in brackets, such as a heading, is never quoted.
    """
    from excerpta.corpus.paths import read_all

    by_name = output is not None and output.suffix.lower() == ".jsonl"
    as_json = format_name == "jsonl" if format_name else by_name
    status = 0
    with open_output(output, paths) as stream:
        for source in track(read_all(paths, column=column), "Reading"):
            if isinstance(source, Failure):
                status = 1
                complain(source.message)
            else:
                for warning in source.warnings:
                    complain(f"warning: {source.id}: {warning}")
            stream.write(_json_line(source) if as_json else _listing(source))
    return status


def _json_line(source: Document | Failure) -> bytes:
    from excerpta.selection.context import needs

    result: dict[str, object] = {
        "version": 1,
        "document": source.id,
        "text": "",
        "metadata": {},
        "warnings": [],
        "error": None,
        "sentences": [],
    }
    if isinstance(source, Failure):
        result["error"] = source.message
    else:
        result.update(text=source.text, metadata=dict(source.metadata), warnings=source.warnings)
        result["sentences"] = [
            {
                "text": sentence.text,
                "start": sentence.start,
                "end": sentence.end,
                "location": sentence.location.to_dict(),
                "kind": sentence.kind,
                "needs": needs(source, sentence.index) if sentence.kind == BODY else (),
            }
            for sentence in source.sentences
        ]
    return encode(result) + b"\n"


def _listing(source: Document | Failure) -> bytes:
    if isinstance(source, Failure):
        return b""
    lines, cited = [printable(source.id)], ""
    for sentence in source.sentences:
        place = ", ".join(
            f"{name} {value}" if isinstance(value, int) else value
            for name, value in sentence.location.to_dict().items()
            if name != "section"
        )
        if place != cited:
            lines.append(f"       -- {printable(place)}")
            cited = place
        kind = "" if sentence.kind == BODY else f"[{sentence.kind}] "
        lines.append(f"{sentence.index:5}  {kind}{printable(sentence.text)}")
    return "\n".join([*lines, "", ""]).encode(errors="replace")
