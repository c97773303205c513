"""The index's one SQLite file: its tables, its version, and what its failures mean."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from excerpta.errors import InputError

FILE_NAME = "excerpta-index"
SIDE_FILES = {f"{FILE_NAME}-{kind}" for kind in ("wal", "shm", "journal")}
FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Xcrp")
_PATIENCE_SECONDS = 5

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS sources (
    id INTEGER PRIMARY KEY,
    key BLOB NOT NULL UNIQUE,  -- see files.py
    name TEXT NOT NULL,
    size INTEGER, times TEXT, digest BLOB,  -- null for a stream
    read_as TEXT  -- how it was read; null if that failed somewhere, so that it is tried again
);
CREATE TABLE IF NOT EXISTS documents (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    words INTEGER NOT NULL,
    digest BLOB NOT NULL,
    details BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS documents_in_order ON documents (source, place);
CREATE UNIQUE INDEX IF NOT EXISTS documents_by_name ON documents (name, source);
CREATE TABLE IF NOT EXISTS parts (  -- a document's parts have consecutive ids
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL,
    words INTEGER NOT NULL,
    terms BLOB NOT NULL,  -- `search` keeps no copy, and needs them in order to forget a part
    content BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS parts_by_document ON parts (document);
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5(terms, content='', tokenize=ascii);
CREATE TABLE IF NOT EXISTS languages (code TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS unfinished (since TEXT);  -- has a row while an update is half saved
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class DamageError(Exception):
    """A stored value is not what was written."""


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """A snapshot: an update that runs meanwhile neither waits for it nor shows in it."""
    with _explained(folder, "read"):
        if not (folder / FILE_NAME).is_file():
            raise InputError(
                f"{folder}: is not an index. Build one with `excerpta index PATH -o {folder}`."
            )
        with closing(_reader(folder)) as database:
            database.execute("BEGIN")
            if not _has_schema(database, folder):
                raise empty(folder)
            yield database


@contextmanager
def writing(folder: Path) -> Iterator[sqlite3.Connection]:
    """A transaction, in an index that is created if need be. An error rolls it back."""
    with _explained(folder, "written"):
        is_new, had_folder = not (folder / FILE_NAME).exists(), folder.exists()
        if is_new and had_folder and (not folder.is_dir() or _has_files(folder)):
            raise InputError(f"{folder}: exists, and is not an index. Name a new or empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        with closing(_connect(folder, "mode=rwc")) as database:
            if not _has_schema(database, folder):
                database.execute("PRAGMA journal_mode = WAL")
                database.executescript(_SCHEMA)
            if (verdict := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise DamageError(verdict.splitlines()[-1])
            database.execute("PRAGMA secure_delete = ON")  # dropped text must not linger
            database.execute("BEGIN IMMEDIATE")
            yield database
            database.execute("COMMIT")
            is_needed = not is_new or database.execute("SELECT 1 FROM documents").fetchone()
        if not is_needed:  # a mistyped PATH leaves nothing behind
            (folder / FILE_NAME).unlink()
            with suppress(OSError):
                if not had_folder:
                    folder.rmdir()


def empty(folder: Path) -> InputError:
    return InputError(
        f"{folder}: the index holds no documents. If its first run was interrupted or is still "
        "going, let `excerpta index` finish."
    )


def _has_files(folder: Path) -> bool:
    return any(not entry.name.startswith(".") for entry in folder.iterdir())


def _connect(folder: Path, mode: str) -> sqlite3.Connection:
    address = f"{(folder / FILE_NAME).absolute().as_uri()}?{mode}"
    return sqlite3.connect(
        address, uri=True, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )


def _reader(folder: Path) -> sqlite3.Connection:
    database = _connect(folder, "mode=rw")  # so that the last one out tidies the log away
    try:
        database.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        database.close()
        # Readers share a small file, for which a read-only or full disk has no place. Without a
        # log, nothing is being written there and the main file is all there is.
        log = 0
        with suppress(FileNotFoundError):
            log = (folder / f"{FILE_NAME}-wal").stat().st_size
        if log or not isinstance(error, sqlite3.OperationalError):
            raise
        return _connect(folder, "mode=ro&immutable=1")
    return database


def _has_schema(database: sqlite3.Connection, folder: Path) -> bool:
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not tables:
        return False
    if application != _APPLICATION_ID or version < 1:
        raise DamageError("it was not written by Excerpta")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{folder}: the index is from a newer Excerpta (format {version}; this one reads "
            f"{FORMAT_VERSION}). Upgrade Excerpta, or build the index again in another folder."
        )
    return True


@contextmanager
def _explained(folder: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, DamageError) as error:
        code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
        cause = getattr(error, "strerror", None) or error
        if code in ("BUSY", "LOCKED"):
            problem = "is being updated by another run. Try again when that has finished."
        elif isinstance(error, OSError) or code in "FULL IOERR READONLY CANTOPEN PERM".split():
            problem = (
                f"cannot be {verb} ({cause}). What it held is unharmed. "
                "Check that its disk has room and that you have access, and run again."
            )
        elif "no such module" in str(error):
            problem = "needs SQLite with FTS5, which this Python lacks. Use another Python."
        else:
            problem = f"is damaged ({cause}). Delete the folder and run `excerpta index` again."
        raise InputError(f"{folder}: the index {problem}") from error
