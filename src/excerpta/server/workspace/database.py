"""The workspace's database. It lives in memory until the user asks for it to be saved."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from excerpta.errors import InputError

FILE = "workspace.sqlite"
MODEL = "model"
VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Xcpt")


class Database:
    """Threads may share one. A change is on the disk by the time its transaction ends."""

    def __init__(self, folder: Path) -> None:
        """Open the workspace in `folder` if there is one. Nothing is written otherwise."""
        self.folder = folder.absolute()
        self._file = self.folder / FILE
        self._lock = threading.RLock()
        with self._explained():
            self.saving = self._file.exists()
            self._connection = _connect(self._file if self.saving else ":memory:")
            self._check_or_create()

    def start_saving(self) -> None:
        """Move what is in memory to the folder, and go on there."""
        with self._lock, self._explained():
            if self.saving:
                return
            if (self.folder / MODEL).exists():
                raise InputError(
                    f"{self.folder / MODEL}: would be replaced by the page's own model. "
                    "Move it, or give another --workspace."
                )
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.touch(mode=0o600, exist_ok=False)  # another server's work must not be lost
            try:
                with closing(_connect(self._file)) as copy:
                    self._connection.backup(copy)
            except sqlite3.Error:
                self._file.unlink()
                raise
            self._connection.close()
            self._connection, self.saving = _connect(self._file), True

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._connection:
            yield self._connection

    def query(self, statement: str, *values: object) -> list[Any]:
        """The rows of one statement, which is a transaction of its own."""
        with self.transaction() as connection:
            return connection.execute(statement, values).fetchall()

    def setting(self, name: str) -> Any:
        rows = self.query("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def set(self, name: str, value: object) -> None:
        self.query("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def _check_or_create(self) -> None:
        if not self.query("SELECT name FROM sqlite_master"):
            schema = Path(__file__).with_name("schema.sql").read_text("utf-8")
            marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {VERSION};"
            self._connection.executescript(f"BEGIN; {schema} {marks} COMMIT;")
        if self.query("PRAGMA application_id") != [(_APPLICATION_ID,)]:
            raise InputError(f"{self._file}: is another program's. Give another --workspace.")
        if (version := self.query("PRAGMA user_version")[0][0]) > VERSION:
            raise InputError(
                f"{self._file}: was written by a newer Excerpta (format {version}); this one reads "
                f"format {VERSION}. Upgrade Excerpta, or give another --workspace."
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"{self.folder}: cannot be used as a workspace "
                f"({getattr(error, 'strerror', None) or error}). "
                "Start `excerpta serve` with another --workspace."
            ) from error


def _connect(place: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(place, check_same_thread=False)
    # A rollback journal, not a write-ahead log: deleted text would linger in a log.
    connection.executescript(
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA journal_mode = DELETE;"
        "PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY;"
    )
    return connection
