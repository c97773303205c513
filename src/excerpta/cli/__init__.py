"""The `excerpta` command. Each subcommand parses, calls the library and writes."""

import os
import sys
from importlib import import_module

import click

from excerpta import __version__
from excerpta.cli.console import complain, reporting
from excerpta.cli.streams import flush_or_drop, stand_in_for_closed
from excerpta.errors import ExcerptaError, UsageError

# A command's module is imported only when it runs, so its line in the help stands here.
COMMANDS = {
    "summarize": "Summarize each document, by topic or in general.",
    "ask": "Answer a question from all the documents together.",
    "sentences": "Show what was read, and how it was split.",
    "topics": "List the built-in topic sets, or print one for editing.",
    "discover": "Find the domains and topics of a corpus.",
    "learn": "Learn topics from summaries or marked sentences.",
    "index": "Store documents for fast questions.",
    "evaluate": "Compare methods on documents with references.",
    "concentration": "Measure whether a data set tests relevance at all.",
    "serve": "Serve the web page and the HTTP API.",
    "fetch": "Download the models ahead of time.",
}
INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"excerpta.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  excerpta summarize lease.pdf -t rent -t "pets: whether animals are allowed"
  excerpta summarize opinions/ --topics court-opinion -o review.xlsx
  excerpta ask "What triggers asthma?" papers/ --words 150""",
)
@click.version_option(__version__, message="excerpta %(version)s")
def _excerpta() -> None:
    """Summaries by topic and answers to questions, in the documents' own sentences."""


def run(arguments: list[str]) -> int:
    """Run the command and return its exit status: 0, 1 if an input failed, 2 on wrong usage."""
    try:
        with reporting():
            status = _excerpta.main(arguments, prog_name="excerpta", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        hint = f" See '{context.command_path} --help'." if context else ""
        complain(error.format_message() + hint)
        return error.exit_code
    except ExcerptaError as error:
        complain(str(error))
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:  # such as the help, sent to a full disk
        complain(f"The system refused to read or write: {error}.")
        return 1
    except click.Abort:
        return INTERRUPTED
    return status or 0


def main() -> None:
    # BLAS threads only spin beside ONNX Runtime's, and our own matrices are small.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    stand_in_for_closed()
    status = run(sys.argv[1:])
    flush_or_drop()
    if status == INTERRUPTED:  # Python would wait for the documents that other threads have in hand
        os._exit(status)
    sys.exit(status)
