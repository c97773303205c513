"""A data set on disk becomes items. Nothing is skipped: a record that cannot be scored raises."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from excerpta.corpus.paths import read
from excerpta.corpus.pool import Pool
from excerpta.document import BODY, Document, collapse
from excerpta.errors import InputError, UsageError
from excerpta.evaluation.duc import read_duc
from excerpta.evaluation.items import Cluster, Item, Marks
from excerpta.hints import some_of
from excerpta.learning.labels import read_labels
from excerpta.progress import track
from excerpta.reading import from_record
from excerpta.reading.records import read_json_lines
from excerpta.topic import Focus

logger = logging.getLogger(__name__)
Record = Mapping[str, Any]


def load_items(
    data: str | PathLike[str], documents: str | PathLike[str] | None = None
) -> list[Item]:
    """The items of a JSON Lines file or a DUC folder. `documents` are for questions with none."""
    if not isinstance(data, str | PathLike) or not isinstance(documents, str | PathLike | None):
        raise UsageError("A data set and its documents are paths. Write records as JSON Lines.")
    path = Path(data)
    clusters = _Clusters(path.parent, documents)
    is_folder = _exists(path) and path.is_dir()
    items = read_duc(path) if is_folder else list(_read_file(path, clusters))
    if not items:
        raise InputError(f"{path}: holds no record, so there is nothing to evaluate.")
    if documents is not None and not clusters.shared_are_used:
        raise UsageError(f"No question in {path} lacks documents, so leave {documents} out.")
    _check(items, path)
    return items


def places_read(data: str, documents: str | None) -> list[str | Path | None]:
    """The files and folders that `load_items` may read, the records' clusters among them."""
    path = Path(data)
    # A pipe can be read only once.
    records = read_json_lines(path) if _exists(path) and path.is_file() else ()
    names = {str(record.get("cluster", "")) for _, record in records} - {""}
    return [
        path,
        documents,
        *(at for name in sorted(names) for at in _places_of(name, path.parent)),
    ]


def marked_sentences(labels: object, document: Document) -> dict[str, frozenset[int]]:
    """A record's `labels`, as indices of the document's sentences."""
    pool = Pool([document])
    found = read_labels(labels, pool, list(labels) if isinstance(labels, Mapping) else [])
    return {topic: frozenset(pool[at].index for at in marked) for topic, marked in found.items()}


def as_lines(value: object, name: str, field: str) -> str:
    """A summary that is given as a string or as a list of sentences."""
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        return "\n".join(map(collapse, value))
    if not isinstance(value, str):
        raise InputError(f"{name}: its {field} is neither a string nor a list of sentences.")
    return value


def record_id(record: Record, default: str) -> str:
    given = record.get("id")
    return default if given is None or not str(given).strip() else str(given)


class _Clusters:
    """Finds a question's documents, and reads each file once."""

    def __init__(self, folder: Path, shared: str | PathLike[str] | None) -> None:
        self._folder, self._shared = folder, shared
        self._read: dict[Path, Cluster] = {}
        self.shared_are_used = False

    def of(self, record: Record, name: str) -> Cluster:
        if (given := record.get("documents")) is not None:
            if not isinstance(given, list) or not all(isinstance(d, str | dict) for d in given):
                raise InputError(f'{name}: "documents" must be a list of texts or of records.')
            records = (entry if isinstance(entry, dict) else {"text": entry} for entry in given)
            listed = (from_record(entry, f"{name}/{n}") for n, entry in enumerate(records, start=1))
            return Cluster(name, tuple(listed))
        if "text" in record or "sentences" in record:
            return Cluster(name, (from_record(record, name),))
        if self._shared is not None:
            self.shared_are_used = True
            return self._at(Path(self._shared))
        if not str(cluster := record.get("cluster", "")).strip() or cluster is None:
            raise InputError(
                f'{name}: the question has no documents. Give it a "cluster", "documents" or a '
                '"text", or name them for all questions with --documents.'
            )
        for path in _places_of(str(cluster), self._folder):
            if path in self._read or _exists(path):
                return self._at(path)
        raise InputError(
            f"{name}: its cluster is missing. Put a file {cluster}.jsonl or a folder {cluster} "
            f"in {self._folder}."
        )

    def _at(self, path: Path) -> Cluster:
        if path not in self._read:
            self._read[path] = Cluster(path.name.removesuffix(".jsonl"), tuple(read(path)))
        return self._read[path]


def _places_of(cluster: str, folder: Path) -> tuple[Path, Path]:
    return folder / f"{cluster}.jsonl", folder / cluster


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # a name that is too long, say
        return False


def _read_file(path: Path, clusters: _Clusters) -> Iterator[Item]:
    for number, record in track(read_json_lines(path), "Reading"):
        name = record_id(record, f"{path}, line {number}")
        if (queries := _first(record, "queries", "questions")) is not None:
            if not (
                queries and isinstance(queries, list) and all(type(q) is dict for q in queries)
            ):
                raise InputError(
                    f'{name}: write its questions as [{{"question": "...", "reference": "..."}}].'
                )
            cluster = clusters.of(record, name)
            for place, query in enumerate(queries, start=1):
                yield _question(query, record_id(query, f"{name}/{place}"), cluster)
        elif "query" in record or "question" in record:
            yield _question(record, name, clusters.of(record, name))
        elif "text" in record or "sentences" in record:
            document = from_record(record, name)
            cluster = Cluster(name, (document,))
            _check_text(cluster, name)
            references, marks = _references(record, name), _marks(record, document)
            yield Item(id=name, cluster=cluster, references=references, marks=marks)
        else:
            raise InputError(
                f'{name}: has no "text", "sentences" or "question", only '
                f"{', '.join(record) or 'braces'}. Rename the field that holds it."
            )


def _first(record: Record, *fields: str) -> Any:
    return next((record[field] for field in fields if record.get(field) is not None), None)


def _question(record: Record, name: str, cluster: Cluster) -> Item:
    question = _first(record, "question", "query")
    if not isinstance(question, str) or not question.strip():
        raise InputError(f"{name}: its question is empty or not a string. Write it, or remove it.")
    try:
        Focus.question(question)
    except UsageError as error:
        raise InputError(f"{name}: {error}") from error
    if not (references := _references(record, name)):
        raise InputError(f'{name}: the question has no reference. Give it "references": ["..."].')
    return Item(id=name, cluster=cluster, question=question.strip(), references=references)


def _references(record: Record, name: str) -> tuple[str, ...]:
    if (several := record.get("references")) is not None:
        given = several if isinstance(several, list) else [several]
    elif (one := _first(record, "summary", "reference")) is not None:
        given = [one]
    else:
        return ()
    references = tuple(as_lines(reference, name, "reference summary") for reference in given)
    if not references or not all(reference.strip() for reference in references):
        raise InputError(f"{name}: has an empty reference summary. Write it, or remove the record.")
    return references


def _marks(record: Record, document: Document) -> Marks:
    if (labels := record.get("labels")) is not None:
        return {topic: [marked] for topic, marked in marked_sentences(labels, document).items()}
    annotations, size = record.get("annotations") or {}, len(document.sentences)

    def is_row(row: object) -> bool:
        return isinstance(row, list) and len(row) == size and all(isinstance(v, int) for v in row)

    if not isinstance(annotations, dict) or not all(
        rows and isinstance(rows, list) and all(map(is_row, rows)) for rows in annotations.values()
    ):
        raise InputError(
            f'{document.id}: "annotations" must give each topic a list for each person, with a '
            f"whole number for each of the {size} sentences (0 if it is not marked)."
        )
    return {
        topic: [frozenset(index for index, rank in enumerate(row) if rank) for row in rows]
        for topic, rows in annotations.items()
    }


def _check_text(cluster: Cluster, name: str) -> None:
    if not any(s.kind == BODY for document in cluster.documents for s in document.sentences):
        raise InputError(f"{name}: has no sentence to quote. Give it its text, or remove it.")


def _check(items: Sequence[Item], path: Path) -> None:
    if repeated := [name for name, n in Counter(item.id for item in items).items() if n > 1]:
        raise InputError(f"{path}: several records have the id {some_of(repeated)}. Rename them.")
    if not any(item.references or item.marks for item in items):
        raise InputError(
            f'{path}: no record has a "summary", "references" or "labels" to compare with '
            f"(the first is {items[0].id})."
        )
    for what, lacking in (
        ("question", [item.id for item in items if item.question is None]),
        ("reference summary", [item.id for item in items if not item.references]),
        ("labels", [item.id for item in items if not item.marks]),
    ):
        if 0 < len(lacking) < len(items):
            raise InputError(
                f"{path}: no {what} in {some_of(lacking)}, unlike the other records. "
                "Complete them, or move them to a file of their own."
            )
    for cluster, item in {item.cluster: item for item in items}.items():
        _check_text(cluster, item.id)
        for document in cluster.documents:
            for warning in document.warnings:
                logger.warning("warning: %s: %s", document.id, warning)
