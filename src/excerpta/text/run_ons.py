"""Pieces of quotable length from text without sentence ends, such as automatic captions."""

import re

from excerpta.text.paragraphs import Span, trim
from excerpta.text.words import count_words

_MOST_WORDS = 1000  # not even a contract's sentence is longer
_MOST_WORDS_UNPUNCTUATED = 150
_MOST_WORDS_UNFINISHED = 60  # without punctuation, and without a mark at the end either
_WORDS_PER_MARK = 40
_PIECE_WORDS = (10, 22, 40)  # least, best, most
_CHARACTERS_PER_WORD = 12  # at most, so that a blob without spaces is cut too

_PUNCTUATION = re.compile("[,;:，、；،]")
_GAP = re.compile(r"\s+(?=(\w*))")
# How likely speech is to start afresh with a word.
_OPENS = {
    **dict.fromkeys("okay ok anyway alright however meanwhile".split(), 4.0),
    **dict.fromkeys("so but now um uh also aber mais pero".split(), 3.0),
    **dict.fromkeys("then and well right next finally yeah dann und".split(), 2.0),
    **dict.fromkeys("i we he she they there because if when ich wir".split(), 1.5),
}
_NEVER_CLOSES = frozenset(
    "a an the of to in on at for with from by my our your their is are was were that which".split()
)


def cut_run_on(text: str, start: int, end: int) -> list[Span]:
    """The span itself if it can pass for a sentence, and otherwise its pieces."""
    if end - start <= 2 * _MOST_WORDS_UNFINISHED:
        return [(start, end)]
    span = text[start:end]
    finished = not span[-1].isalnum()
    if finished and len(span) <= 2 * _MOST_WORDS_UNPUNCTUATED:
        return [(start, end)]
    words = max(count_words(span), len(span) // _CHARACTERS_PER_WORD)
    most = _MOST_WORDS_UNPUNCTUATED if finished else _MOST_WORDS_UNFINISHED
    if words <= most or (
        words <= _MOST_WORDS and len(_PUNCTUATION.findall(span)) * _WORDS_PER_MARK >= words
    ):
        return [(start, end)]
    least, best, longest = (round(count * len(span) / words) for count in _PIECE_WORDS)
    pieces = []
    while end - start > longest:
        gaps = _GAP.finditer(text, start + least, min(start + longest, end - least))
        ranked = [
            (_strength(text, gap) - abs(gap.start() - start - best) / best, gap.start())
            for gap in gaps
        ]
        cut = max(ranked)[1] if ranked else start + best
        pieces.append(trim(text, start, cut))
        start = trim(text, cut, end)[0]
    return [*pieces, (start, end)]


def _strength(text: str, gap: re.Match[str]) -> float:
    """How good a place for a cut this white space is."""
    behind = text[max(gap.start() - 12, 0) : gap.start()].lower().split()
    last = behind[-1] if behind else " "
    if last in _NEVER_CLOSES or last in _OPENS:
        return -2.0
    marks = 5.0 if last[-1] in ";.?!" else 2.0 if last[-1] in ",:" else 0.0
    return _OPENS.get(gap[1].lower(), 0.0) + marks + ("\n" in gap[0])
