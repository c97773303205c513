"""Joining lines: "reim-" and "bursement" lose their hyphen, and "long-" and "term" keep it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from excerpta.text.language import detect_language
from excerpta.text.words import UNSPACED_RUN, stem

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*(?=-$)")
_COMPOUND_HEADS = frozenset(
    """
    all anti cross first five four full half high ill large long low non one open part quasi real
    second self short six small so state ten third three twenty two well
    """.split()
)
# Words in their own right that are far more often the beginning or the end of a longer one.
_FIRST_SYLLABLES = frozenset(
    """
    a an any as at be by can con counter de dis down every ex fore for further he here how in inter
    its me no not of off on or out over per pre pro re some sub them there through to un under up
    us we what when where with
    """.split()
)
_LAST_SYLLABLES = frozenset(
    "able age ages ally ers est ful ies ing ings less ment ments ness ted ter tial tion".split()
)
_OPEN_ADDRESS = re.compile(r"(?:://|www\.)(?:\S*[._=-])?$")
_SUSPENDED = ("and ", "or ", "und ", "oder ")  # "pre- and post-war"


class LineJoiner:
    """Judges each broken word by how the same document spells it elsewhere."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._words = Counter[str]()
        for above, line in pairwise(["", *lines]):
            words = _WORD.findall(line.lower())
            self._words.update(words[above.endswith("-") : len(words) - line.endswith("-")])
        self._stems = {stem(word) for word in self._words}
        broken = [parts for pair in pairwise(lines) if (parts := _parts(*pair))]
        closed = sum("".join(parts) in self._words for parts in broken)
        self._english = detect_language(" ".join(lines[:: len(lines) // 100 + 1])) == "en"
        # A word processor breaks lines only at hyphens that were typed.
        self._hyphenates = closed > 0.15 * len(broken) or len(lines) < 200

    def before(self, above: str, line: str) -> str:
        """`above` as it stands before `line` in running text: with a space, or without a hyphen."""
        if UNSPACED_RUN.match(above[-1]) and UNSPACED_RUN.match(line[0]):
            return above
        if _OPEN_ADDRESS.search(above[-80:]) and (line[0].islower() or above.endswith("www.")):
            return above
        if (
            above[-1] not in "-–—/"
            or above.rstrip("-–—/")[-1:] in ("", " ")
            or line.startswith(_SUSPENDED)
        ):
            return above + " "
        parts = _parts(above, line)
        return above[:-1] if parts and self._is_one_word(*parts) else above

    def _is_one_word(self, head: str, tail: str) -> bool:
        closed, hyphenated = self._words[head + tail], self._words[f"{head}-{tail}"]
        if closed or hyphenated:
            return closed > hyphenated
        first, second = head.rpartition("-")[2], tail.partition("-")[0]
        if stem(first + second) in self._stems or second in _LAST_SYLLABLES:
            return True
        if not self._hyphenates or len(first) == 1:
            return False
        if not self._english:
            return True
        if first in _COMPOUND_HEADS:
            return len(second) < 4 and second not in self._words
        known = all(part in self._words for part in (first, second))
        if "-" in head or "-" in tail:
            return not known and first not in self._words
        return not known or first in _FIRST_SYLLABLES or len(second) < 3


def _parts(above: str, line: str) -> tuple[str, str] | None:
    """The two parts, in lower case, of a word that may have been broken between the lines."""
    if not above.endswith("-"):
        return None
    head, tail = _HEAD.search(above[-40:]), _WORD.match(line)
    if not head or not tail or head[0].isupper() != tail[0][0].isupper():
        return None
    return head[0].lower(), tail[0].lower()
