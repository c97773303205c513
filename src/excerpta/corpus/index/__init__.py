"""The stored index: documents as they were read, and a first stage that finds them by word."""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from excerpta.corpus.index import database
from excerpta.corpus.index.snapshot import Snapshot
from excerpta.corpus.index.update import Changes, Update
from excerpta.document import Document, Failure
from excerpta.errors import InputError, UsageError
from excerpta.reading import read_all
from excerpta.reading.folders import files_in

_log = logging.getLogger(__name__)
Place = str | os.PathLike[str]


class Index:
    """A folder of stored documents. Give it to `ask` in place of them, or loop over it.

    It holds nothing open, so threads may share one, and each call sees the latest update.
    """

    def __init__(self, folder: Place) -> None:
        self.folder = Path(folder)

    def __repr__(self) -> str:
        return f"Index({str(self.folder)!r})"

    def update(self, paths: Place | Iterable[Place], *, column: str | None = None) -> Changes:
        """Store what is new or changed in files and folders, and drop the files that have gone.

        The first update creates the index. `column` is as in `read`.
        """
        wanted = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
        if not all(isinstance(path, str | os.PathLike) for path in wanted):
            raise UsageError("An index is built from paths: of files, folders or other indexes.")
        if any(os.path.realpath(path) == os.path.realpath(self.folder) for path in wanted):
            raise UsageError(f"{self.folder} is also an input. Give the index a folder of its own.")
        with database.writing(self.folder) as connection:
            update = Update(connection, self.folder, lambda file: read_file(file, column), column)
            return update.apply(walk(wanted, without=self.folder / database.FILE_NAME))

    def __iter__(self) -> Iterator[Document]:
        with open_index(self) as snapshot:
            yield from snapshot.documents()

    def __len__(self) -> int:
        with database.reading(self.folder) as connection:
            return Snapshot(connection, self.folder).count()


@contextmanager
def open_index(index: Index) -> Iterator[Snapshot]:
    """The index as it stands now. It raises if that is missing, empty, damaged or too new."""
    with database.reading(index.folder) as connection:
        snapshot = Snapshot(connection, index.folder)
        if snapshot.is_empty():
            raise database.empty(index.folder)
        yield snapshot


def index_at(file: str) -> Index | None:
    """The index that a file from `walk` stands for, if it stands for one."""
    return Index(Path(file).parent) if Path(file).name == database.FILE_NAME else None


def read_file(file: str, column: str | None) -> Iterator[Document | Failure]:
    """The documents of a file from `walk`."""
    if (index := index_at(file)) is None:
        yield from read_all([file], column=column)
        return
    try:
        yield from index
    except InputError as error:
        yield Failure(file, str(error))


def walk(paths: Iterable[Place], without: Path | None = None) -> Iterator[str | Failure]:
    """The files that `paths` stand for, an index being its one file.

    `without` is the run's own output, which must not be taken for an input in a folder.
    """
    for path in (os.fspath(place) for place in paths):
        if path == "-" or not os.path.isdir(path):  # noqa: PTH112 (never raises)
            yield path
            continue
        for file in files_in(path):
            if isinstance(file, Failure) or _is_input(Path(file), Path(path), without):
                yield file


def _is_input(file: Path, folder: Path, output: Path | None) -> bool:
    if output and file.name == output.name and file.resolve() == output.resolve():
        return False
    if file.name != database.FILE_NAME:
        return file.name not in database.SIDE_FILES
    if file.parent == folder:
        return True
    try:
        with open_index(Index(file.parent)) as snapshot:
            if not snapshot.has_files_in(folder):
                return True
    except InputError:
        return True  # reading it will say what is wrong
    _log.info("skipped %s: an index of files that are read anyway.", file.parent)
    return False
