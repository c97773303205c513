"""Ids that tell documents apart, since results cite them."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from hashlib import blake2b

from excerpta.document import Document, Failure


def with_distinct_ids(items: Iterable[Document | Failure]) -> Iterator[Document | Failure]:
    """`items`, where a second document with the id "a" becomes "a (2)" and has a warning."""
    # A nameless database spills to a temporary file, so memory stays flat. It holds only digests.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE ids (digest BLOB PRIMARY KEY, uses INTEGER) WITHOUT ROWID")
        for item in items:
            if isinstance(item, Failure):
                yield item
                continue
            name = item.id
            while (uses := _count_use(seen, name)) > 1:
                name = f"{name} ({uses})"
            if name == item.id:
                yield item
            else:
                warning = (
                    f"An earlier document also has the id {item.id!r}, so this one is renamed."
                )
                yield replace(item, id=name, warnings=(*item.warnings, warning))


def _count_use(seen: sqlite3.Connection, name: str) -> int:
    digest = blake2b(name.encode(errors="replace"), digest_size=12).digest()
    (uses,) = seen.execute("SELECT uses FROM ids WHERE digest = ?", (digest,)).fetchone() or (0,)
    seen.execute("REPLACE INTO ids VALUES (?, ?)", (digest, uses + 1))
    return int(uses) + 1
