"""What `evaluate` and `concentration` share: their input, and a report as text or JSON."""

import json
from pathlib import Path
from typing import Any, BinaryIO, Protocol

import click

from excerpta.cli.flags import together

data_flags = together(
    click.argument("data", metavar="DATA"),
    click.option("--documents", metavar="PATH", help="The documents for questions that have none."),
)
report_flags = together(
    click.option(
        "--format",
        "format_name",
        type=click.Choice(["text", "json"]),
        help="Default: json if -o ends in .json, else text.",
    ),
    click.option(
        "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write to FILE."
    ),
)


class Report(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


def write_report(
    report: Report, format_name: str | None, output: Path | None, stream: BinaryIO
) -> None:
    if format_name == "json" or (not format_name and output and output.suffix.lower() == ".json"):
        text = json.dumps(report.to_dict())
    else:
        text = str(report)
    stream.write(f"{text}\n".encode(errors="replace"))
