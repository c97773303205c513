"""Which column of a table, or field of a record, holds the text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

_TEXT_NAMES = frozenset(
    """text fulltext body content contents pagecontent article abstract comment comments review
    reviewtext response answer feedback message description transcript notes remarks verbatim
    kommentar commentaire comentario texte texto""".split()
)
_ID_NAMES = frozenset("id docid documentid recordid responseid".split())
_LETTER = re.compile(r"[^\W\d_]")
# Two characters of a script without spaces count as a word.
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{2}|(?<!\S)\W?[^\W\d_]")
_PROSE_WORDS = 4


def plain_name(name: str) -> str:
    """A column's name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold()) or name.strip()


def names_text(name: str) -> bool:
    return len(name) < 40 and plain_name(name) in _TEXT_NAMES


def names_id(name: str) -> bool:
    return len(name) < 40 and plain_name(name) in _ID_NAMES


def find_name(wanted: str, names: Iterable[str]) -> str | None:
    """The name that is `wanted` exactly, or else the first that is so but for its spelling."""
    names = list(names)
    alike = (name for name in names if plain_name(name) == plain_name(wanted))
    return wanted if wanted in names else next(alike, None)


def prose_words(cell: str) -> int:
    """The words of a cell, up to what it takes to know prose. Numbers are none."""
    return len(_WORD.findall(cell[:2000]))


def text_columns(columns: Mapping[str, Sequence[str]]) -> list[str]:
    """The columns that hold prose, the likeliest first."""
    weights: dict[str, float] = {}
    for name, cells in columns.items():
        # A category or a rating's wording repeats, and counts once.
        lengths = [prose_words(cell) for cell in set(cells) if not cell.startswith(("{", "["))]
        if names_text(name) and any(map(_LETTER.search, cells)):
            weights[name] = float("inf") if plain_name(name) == "text" else 3 * sum(lengths)
        elif max(lengths, default=0) >= _PROSE_WORDS:
            weights[name] = sum(lengths)
    return sorted(weights, key=lambda name: (-weights[name], name))


def listing(names: Iterable[str]) -> str:
    """Names for a message, which stays one short line however many and long they are."""
    shown = [repr(name[:40]) for name in names]
    return ", ".join(shown[:12]) + (", …" if len(shown) > 12 else "")
