"""What a PATH holds. This is `reading` with index folders added, which that layer cannot know."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from excerpta.corpus.index import Index, Place, index_at, open_index, read_file, walk
from excerpta.document import Document, Failure
from excerpta.errors import InputError
from excerpta.reading.ids import with_distinct_ids


def read(path: Place, *, column: str | None = None) -> Iterator[Document]:
    """The documents of a file, a folder or an index, one at a time. One that fails raises.

    `column` names the column of a table, or the field of a record, that holds the text.
    """
    for item in read_all([path], column=column):
        if isinstance(item, Failure):
            raise InputError(item.message)
        yield item


def read_all(paths: Iterable[Place], *, column: str | None = None) -> Iterator[Document | Failure]:
    """The documents of all `paths`, with a `Failure` for each that cannot be read."""
    return _read(walk(paths), column)


def open_all(
    paths: Iterable[Place], *, column: str | None = None, without: Path | None = None
) -> Iterator[Document | Failure | Index]:
    """The same, but indexes are only checked, not read. They come last."""
    indexes: dict[Path, Index] = {}

    def files() -> Iterator[str | Failure]:
        for file in walk(paths, without):
            if isinstance(file, Failure) or (index := index_at(file)) is None:
                yield file
                continue
            try:
                with open_index(index):
                    indexes[index.folder.resolve()] = index
            except InputError as error:
                yield Failure(str(index.folder), str(error))

    yield from _read(files(), column)
    yield from indexes.values()


def _read(files: Iterable[str | Failure], column: str | None) -> Iterator[Document | Failure]:
    return with_distinct_ids(
        item
        for file in files
        for item in ([file] if isinstance(file, Failure) else read_file(file, column))
    )
