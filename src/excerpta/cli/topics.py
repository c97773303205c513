"""`excerpta topics`."""

from pathlib import Path

import click

from excerpta.cli.output import open_output
from excerpta.errors import UsageError
from excerpta.topic_file import built_in_sets, load_topics


@click.command(
    "topics",
    epilog="""\b
Examples:
  excerpta topics
  excerpta topics court-opinion -o my-topics.toml
  excerpta summarize opinion.pdf --topics my-topics.toml""",
)
@click.argument("name", metavar="[SET]", required=False)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write to FILE."
)
def command(name: str | None, output: Path | None) -> int:
    """List the built-in topic sets, or print one as a topic file for editing."""
    sets = built_in_sets()
    if name is None:
        text = "\n".join(_entry(*item) for item in sets.items())
    elif name in sets:
        text = sets[name].read_text(encoding="utf-8")
    else:
        raise UsageError(f"There is no built-in topic set {name!r}. Known: {', '.join(sets)}.")
    with open_output(output) as stream:
        stream.write(text.encode())
    return 0


def _entry(name: str, path: Path) -> str:
    about = path.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
    topics = ", ".join(topic.name for topic in load_topics(path) if not topic.ignore)
    return f"{name}\n  {about}\n  Topics: {topics}\n"
