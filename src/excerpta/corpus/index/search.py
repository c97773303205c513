"""The first stage: the parts that are worth loading for a question, up to a fixed amount."""

import sqlite3
from collections.abc import Iterator
from itertools import chain, pairwise

from excerpta.corpus.index.database import DamageError
from excerpta.text.words import terms

CANDIDATE_WORDS = 40_000
"""How much text an index hands to the method, whatever its size."""
WHOLE_DOCUMENT_WORDS = 2_000
"""A document up to this length is handed over whole. Of a longer one, only the matching parts."""
_MOST_DOCUMENTS = 2_000
_MOST_TERMS = 32
_RANKED_PARTS = 30_000


def candidates(database: sqlite3.Connection, question: str) -> dict[int, list[int]]:
    """Documents, each with the parts to load, in order."""
    (last,) = database.execute("SELECT coalesce(max(id), 0) FROM parts").fetchone()
    # What the matches leave of the amount goes to the rest. So a small index is read whole, and
    # a question that shares no word with its answer fares as it would on the files.
    rest = (part for (part,) in database.execute("SELECT id FROM parts"))
    chosen: dict[int, set[int]] = {}
    room = CANDIDATE_WORDS
    for part in chain(_matches(database, question, last), rest):
        found = database.execute(
            "SELECT d.id, d.words FROM parts p JOIN documents d ON d.id = document WHERE p.id = ?",
            (part,),
        ).fetchone()
        if found is None:
            raise DamageError("a part has no document")
        document, length = found
        # The part before holds the context of this one's first sentences.
        span = (0, last) if length <= WHOLE_DOCUMENT_WORDS else (part - 1, part)
        taken = chosen.setdefault(document, set())
        for other, words in database.execute(
            "SELECT id, words FROM parts WHERE document = ? AND id BETWEEN ? AND ?",
            (document, *span),
        ):
            room -= words * (other not in taken)
            taken.add(other)
        if room <= 0 or len(chosen) >= _MOST_DOCUMENTS:
            break
    return {document: sorted(parts) for document, parts in chosen.items()}


def _matches(database: sqlite3.Connection, question: str, size: int) -> Iterator[int]:
    """Parts by falling BM25."""
    if not (phrases := _phrases(database, question)):
        return
    within, narrowings = "", []
    if size > _RANKED_PARTS:
        # FTS5 would rank every match. This ranks all the parts that have a rare word, and of
        # those with a common word, a pair of words or all of them, as many as there is time for.
        pairs = map(" AND ".join, pairwise(phrases))
        narrowings = list(dict.fromkeys([*phrases, *pairs, " AND ".join(phrases)]))
        some = (
            "SELECT * FROM (SELECT rowid FROM search WHERE search MATCH ? "
            f"LIMIT {_RANKED_PARTS // len(phrases)})"
        )
        within = f"AND +rowid IN ({' UNION ALL '.join([some] * len(narrowings))})"
    rows = database.execute(
        f"SELECT rowid FROM search WHERE search MATCH ? {within} "
        f"ORDER BY bm25(search), rowid LIMIT {_MOST_DOCUMENTS}",
        [" OR ".join(phrases), *narrowings],
    )
    yield from (part for (part,) in rows.fetchall())


def _phrases(database: sqlite3.Connection, question: str) -> list[str]:
    """For each word of the question, an expression that finds it in any of the index's languages.

    Stems are quoted, so nothing in a question is ever taken for query syntax.
    """
    stemmed = [terms(question, code) for (code,) in database.execute("SELECT code FROM languages")]
    phrases = dict.fromkeys(
        "(" + " OR ".join('"' + stem.replace('"', '""') + '"' for stem in sorted(set(stems))) + ")"
        for stems in zip(*stemmed, strict=True)
    )
    if len(phrases) <= _MOST_TERMS:
        return list(phrases)
    counting = "SELECT count(*) FROM (SELECT 1 FROM search WHERE search MATCH ? LIMIT 1000)"
    counts = {phrase: database.execute(counting, (phrase,)).fetchone()[0] for phrase in phrases}
    rarest = sorted(filter(counts.__getitem__, counts), key=counts.__getitem__)[:_MOST_TERMS]
    return [phrase for phrase in phrases if phrase in rarest]
