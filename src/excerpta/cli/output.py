"""Where results go: stdout or a file."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import BinaryIO

from excerpta.atomic import atomic_file
from excerpta.cli.console import complain
from excerpta.cli.overwriting import Inputs, protect_inputs
from excerpta.errors import InputError, UsageError
from excerpta.receipts import leave_receipt
from excerpta.summary import Summary
from excerpta.writing import format_for, write

_STDOUT = ("-", "/dev/stdout")


@contextmanager
def open_output(output: Path | None, inputs: Inputs = ()) -> Iterator[BinaryIO]:
    """`output`, written atomically, or stdout."""
    if output is None or str(output) in _STDOUT:
        if sys.stdout is None:
            raise InputError(
                "Standard output is closed, so the results cannot be written. Send it to a file."
            )
        try:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            raise
        except OSError as error:
            raise InputError(
                f"The results cannot be written: {error.strerror or error}."
            ) from error
        return
    is_among_inputs = protect_inputs(output, inputs)
    with atomic_file(output) as stream:
        yield stream
    if is_among_inputs and is_file(output):
        leave_receipt(output)


def chosen_format(format_name: str | None, output: Path | None) -> str:
    """The format to write, checked before any work starts."""
    format_name = format_name or format_for(output)
    if format_name == "xlsx" and _is_terminal(output):
        raise UsageError("A spreadsheet cannot be shown in a terminal. Add -o review.xlsx.")
    return format_name


def is_file(output: Path) -> bool:
    """Whether `output` is or will be a regular file, unlike stdout, a pipe or a device."""
    return str(output) not in _STDOUT and (os.path.isfile(output) or not os.path.exists(output))  # noqa: PTH110, PTH113


def _is_terminal(output: Path | None) -> bool:
    is_stdout = output is None or str(output) in _STDOUT
    return is_stdout and sys.stdout is not None and sys.stdout.isatty()


def deliver(
    summaries: Iterable[Summary],
    format_name: str | None,
    output: Path | None,
    inputs: Inputs,
) -> int:
    """Write results as they come, tell of warnings and failures, and return the exit status."""
    format_name = chosen_format(format_name, output)
    color = _is_terminal(output) and not os.environ.get("NO_COLOR")
    failures = 0

    def announced() -> Iterator[Summary]:
        nonlocal failures
        for summary in summaries:
            for warning in summary.warnings:
                complain(f"warning: {summary.document or summary.question}: {warning}")
            if summary.error:
                failures += 1
                complain(summary.error)
            yield summary

    # Ray prints its news of dead workers to stdout, which is for results alone.
    with open_output(output, inputs) as stream, redirect_stdout(sys.stderr):
        write(announced(), format_name, stream, color=color)
    return 1 if failures else 0
