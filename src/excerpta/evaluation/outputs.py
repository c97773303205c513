"""Another system's summaries, read from a JSON Lines file and matched with the items."""

from collections import deque
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from excerpta.errors import InputError
from excerpta.evaluation.datasets import as_lines, marked_sentences, record_id
from excerpta.evaluation.items import Item
from excerpta.evaluation.systems import Output
from excerpta.hints import some_of
from excerpta.reading.records import read_json_lines
from excerpta.text.sentences import split_sentences
from excerpta.topic import GENERAL, Topic


def read_outputs(
    path: str | PathLike[str], items: Sequence[Item], topics: Sequence[Topic]
) -> list[Output]:
    """An output for each item: from `id` with `summary` or `labels`, or from our own results."""
    by_id = {item.id: item for item in items}
    by_question: dict[str | None, deque[str]] = {}
    for item in items:
        by_question.setdefault(item.question, deque()).append(item.id)
    outputs: dict[str, Output] = {}
    for number, record in read_json_lines(path):
        place = f"{path}, line {number}"
        name = record_id(record, record_id({"id": record.get("document")}, ""))
        if not name and isinstance(question := record.get("question"), str):
            waiting = by_question.get(question.strip())  # a repeated question is matched in order
            name = waiting.popleft() if waiting else question
        if name not in by_id:
            raise InputError(
                f"{place}: {f'{name!r} is no' if name else 'has no'} id of the data set, whose "
                f"ids are {some_of(list(by_id))}."
            )
        if name in outputs:
            raise InputError(f"{place}: is a second output for {name}. Keep one.")
        outputs[name] = _output(record, by_id[name], place)
    if missing := [name for name in by_id if name not in outputs]:
        raise InputError(
            f"{path}: has no output for {some_of(missing)}. Where the system gave none, write "
            '"summary": "", which scores 0.'
        )
    answered = {topic for output in outputs.values() for topic in output.picked or ()}
    if answered - {GENERAL} and (absent := [t.name for t in topics if t.name not in answered]):
        raise InputError(
            f"{path}: has no result for the topic {absent[0]!r}, only for "
            f"{some_of(sorted(answered))}. Score it on its own topics."
        )
    return [outputs[name] for name in by_id]


def _output(record: Mapping[str, Any], item: Item, place: str) -> Output:
    if "excerpts" in record:
        return _own_result(record, place)
    picked = None
    if record.get("labels") is not None and item.question is None:
        try:
            picked = marked_sentences(record["labels"], item.document)
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
    if record.get("summary") is None:
        if picked is None:
            raise InputError(f'{place}: has no "summary" for {item.id}. Give it one.')
        indices = sorted(set[int]().union(*picked.values()))
        return Output([item.document.sentences[index].text for index in indices], picked)
    lines = as_lines(record["summary"], place, "summary").split("\n")
    if len(lines) == 1 and isinstance(record["summary"], str):
        spans = split_sentences(lines[0], item.document.language)
        lines = [lines[0][start:end] for start, end in spans]
    return Output([line for line in lines if line.strip()], picked)


def _own_result(record: Mapping[str, Any], place: str) -> Output:
    if record.get("error"):
        raise InputError(f"{place}: is a failed result ({record['error']}). Make it again.")
    try:
        excerpts = record["excerpts"]
        picked = {
            topic: frozenset(int(e["sentence"]) for e in excerpts if topic in e["topics"])
            for topic in record.get("topics") or [GENERAL]
        }
        return Output([excerpt["text"].strip() for excerpt in excerpts], picked)
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise InputError(
            f"{place}: its excerpts are not as `--format jsonl` writes them."
        ) from error
