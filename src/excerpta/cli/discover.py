"""`excerpta discover`."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import click

from excerpta.atomic import atomic_file
from excerpta.cli import flags
from excerpta.cli.console import complain
from excerpta.cli.learn import read_whole
from excerpta.cli.output import is_file, open_output
from excerpta.document import BODY, Document
from excerpta.errors import InputError, UsageError
from excerpta.learning.learners import ASSIGNMENTS
from excerpta.topic import choose_topics
from excerpta.writing.json import encode
from excerpta.writing.wording import printable

SHOWN = 3
WIDTH = 160


@click.group(
    "discover",
    epilog="""\b
Examples:
  excerpta discover domains mixed.jsonl --count 4 -o domains
  excerpta discover topics pairs.jsonl -o topics.toml""",
)
def command() -> None:
    """Find the domains of a mixed corpus, and the topics of one domain."""


@command.command(
    "domains",
    short_help="Split a mixed corpus by what its documents are about.",
    epilog="""\b
Examples:
  excerpta discover domains mixed.jsonl --count 4 -o domains
  excerpta discover domains news.jsonl --keyword earthquake --keyword magnitude -o quakes""",
)
@flags.input_flags
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="Domains (default: 5).")
@click.option(
    "--keyword",
    "keywords",
    multiple=True,
    metavar="WORD",
    help="Keep the documents that have it; repeat to ask for several.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Write the records to domain-1.jsonl, domain-2.jsonl ... in this new folder.",
)
def _domains(
    paths: tuple[str, ...], column: str | None, output: Path | None, **settings: Any
) -> int:
    """Split a corpus into domains by tf-idf k-means, or filter it by keywords."""
    from excerpta.learning.discovery import discover_domains

    if output:
        _check_unused(output)
    documents = read_whole(paths, column)
    if empty := sum(not document.text.strip() for document in documents):
        complain(f"warning: {empty} of the {len(documents)} records are empty and in no domain.")
    domains = discover_domains(documents, **settings)
    for number, domain in enumerate(domains, start=1):
        if output:
            _write_records(output / f"domain-{number}.jsonl", domain.documents)
        typical = (f"{d.id}: {d.text[: 2 * WIDTH]}" for d in domain.documents)
        _show(f"domain-{number} ({len(domain.documents)} documents)", domain.terms, typical)
    return 0


@command.command(
    "topics",
    short_help="Propose topics, and write them as a topic file.",
    epilog="""\b
Examples:
  excerpta discover topics pairs.jsonl --count 5 -o topics.toml
  excerpta discover topics pairs.jsonl -t "damage: what was destroyed" -t "aid: who helps"
  excerpta discover topics headnotes.jsonl --assign position --count 4""",
)
@flags.input_flags
@flags.topic_flags
@click.option(
    "--count", type=click.IntRange(min=1), metavar="N", help="Topics beside the bin (default: 6)."
)
@click.option(
    "--assign",
    type=click.Choice(ASSIGNMENTS),
    default="meaning",
    help="Group by sentence vectors (the default), by tf-idf k-means, or by place in the summary.",
)
@click.option(
    "--summaries/--documents",
    default=True,
    help="Whose sentences to group. Default: the summaries', if there are any.",
)
@click.option("--encoder", metavar="NAME|DIR", help="Another sentence encoder.")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write a topic file."
)
def _topics(
    paths: tuple[str, ...],
    column: str | None,
    topics: tuple[str, ...],
    topic_set: str | None,
    output: Path | None,
    **settings: Any,
) -> int:
    """Propose topics, each with its top terms and typical sentences.

    Topics given with -t or --topics are the seeds: they are filled in, and none is made up.
    """
    from excerpta.learning.discovery import discover_topics
    from excerpta.topic_file import dump_topics, load_topics

    known = load_topics(topic_set) if topic_set else []
    seeds = choose_topics(topics, known) if topics else known
    proposals = discover_topics(read_whole(paths, column), seeds=seeds, **settings)
    if output:
        with open_output(output, [*paths, topic_set, *flags.model_folders(settings)]) as stream:
            stream.write(dump_topics(proposal.topic for proposal in proposals).encode())
    if output and not is_file(output):  # the topic file has gone to standard output
        return 0
    for proposal in proposals:
        note = ", ignored" if proposal.topic.ignore else ""
        title = f"{proposal.topic.name} ({proposal.share:.0%} of the sentences{note})"
        _show(title, proposal.terms, proposal.sentences)
    if output:
        complain(f"Wrote {output}. Name and describe its topics, then give it to `excerpta learn`.")
    return 0


def _show(title: str, terms: Iterable[str], typical: Iterable[str]) -> None:
    examples = (f"  - {printable(text)}" for text in islice(typical, SHOWN))
    with open_output(None) as stream:
        for line in (printable(title), f"  terms: {', '.join(terms)}", *examples, ""):
            stream.write(f"{line[:WIDTH]}{'…' if len(line) > WIDTH else ''}\n".encode())


def _check_unused(folder: Path) -> None:
    if str(folder) == "-":
        raise UsageError("The domains are files, and cannot go to standard output. Give -o a name.")
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise UsageError(f"{folder} is in use. Give -o a new or empty folder.")
    except OSError as error:
        raise InputError(f"{folder}: cannot be used ({error.strerror}). Give another.") from error


def _write_records(path: Path, documents: Iterable[Document]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path.parent}: cannot be made ({error.strerror}).") from error
    with atomic_file(path) as stream:
        for document in documents:
            stream.write(encode(_record(document)) + b"\n")


def _record(document: Document) -> dict[str, Any]:
    """A record that came with sentences leaves with them, so that its labels' indices hold."""
    from excerpta.reading import from_text

    record = {"id": document.id, **document.metadata}
    spans = _spans(document)
    if all(s.kind == BODY or not s.text for s in document.sentences):
        if "\n".join(spans) == document.text:
            return record | {"sentences": spans}
        was_listed = not any(s.paragraph for s in document.sentences)
        if was_listed and spans != _spans(from_text(document.text, document.id)):
            return record | {"text": document.text, "sentences": spans}
    return record | {"text": document.text}


def _spans(document: Document) -> list[str]:
    return [document.text[s.start : s.end] for s in document.sentences]
