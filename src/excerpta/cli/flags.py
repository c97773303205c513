"""Flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, TypeVar

import click

from excerpta.methods import PRESETS
from excerpta.options import OptionArguments, Options
from excerpta.writing import FORMATS

F = TypeVar("F", bound=Callable[..., Any])


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several click decorators as one, in the order given."""

    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _sentence_limit(value: str) -> int | Literal["all"]:
    if value.lower() == "all":
        return "all"
    try:
        return int(value)
    except ValueError:
        raise ValueError(f'{value!r} is neither a whole number nor "all".') from None


input_flags = together(
    click.argument("paths", metavar="PATH...", nargs=-1, required=True),
    click.option("--column", metavar="NAME", help="The column or field that holds the text."),
)
topic_flags = together(
    click.option(
        "-t",
        "--topic",
        "topics",
        multiple=True,
        metavar='"NAME[: DESCRIPTION]"',
        help="A topic or a question; repeat for more. With --topics or --model, a name picks one.",
    ),
    click.option("--topics", "topic_set", metavar="FILE|SET", help="A topic file or built-in set."),
)
length_flags = together(
    click.option(
        "--sentences", type=_sentence_limit, metavar="N|all", help="Sentences for each topic."
    ),
    click.option("--words", type=int, metavar="N", help="A hard cap on the whole result."),
    click.option("--ratio", type=float, metavar="R", help="The same cap, as a share of the text."),
    click.option(
        "--context",
        type=click.Choice(["auto", "off"]),
        default="auto",
        help="Bring along the sentences that an excerpt needs to be understood (default: auto).",
    ),
    click.option(
        "--always-answer", is_flag=True, help='Quote the best there is; never "not covered".'
    ),
)
method_flag = click.option(
    "--method",
    metavar="NAME",
    help=f"One of: {', '.join(PRESETS)}. A two-stage method takes :N for the words it keeps.",
)
encoder_flags = together(
    click.option("--encoder", metavar="NAME|DIR", help="Another sentence encoder."),
    click.option("--reranker", metavar="NAME|DIR", help="Another cross-encoder."),
    click.option(
        "--device", type=click.Choice(["cpu", "cuda"]), default="cpu", help="Where the models run."
    ),
)
output_flags = together(
    click.option(
        "--format",
        "format_name",
        type=click.Choice(list(FORMATS)),
        help="Default: by the extension of -o, else text.",
    ),
    click.option(
        "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write to FILE."
    ),
)


def model_folders(flags: dict[str, Any]) -> list[str | None]:
    """What --model, --encoder and --reranker name: inputs too, if they are folders."""
    return [flags.get(name) for name in ("model", "encoder", "reranker")]


def pop_options(flags: dict[str, Any]) -> OptionArguments:
    """Take `length_flags` out of a command's arguments, checked before any work starts."""
    options: OptionArguments = {
        "sentences": flags.pop("sentences"),
        "words": flags.pop("words"),
        "ratio": flags.pop("ratio"),
        "context": flags.pop("context") == "auto",
        "always_answer": flags.pop("always_answer"),
        "scores": flags.pop("scores", False),
    }
    Options(**options)
    return options
