"""ROUGE-1, -2, -L and -SU4 as ROUGE-1.5.5 computes them with `-m -2 4 -u -f A -p 0.5`."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from excerpta.metrics.porter import rouge_stem

Tokenizer = Callable[[str], list[str]]
_Lines = list[list[str]]
_WORD = re.compile("[A-Za-z0-9]+")
_MOST_SKIPPED = 4


class Score(NamedTuple):
    """Each from 0 to 1."""

    recall: float
    precision: float
    f1: float


def english_tokens(text: str) -> list[str]:
    """ROUGE-1.5.5's tokens: stemmed runs of ASCII letters and digits, stop words included."""
    return [rouge_stem(word.lower()) for word in _WORD.findall(text)]


def rouge(
    summary: str, references: Sequence[str], tokenize: Tokenizer = english_tokens
) -> dict[str, Score]:
    """The scores under "1", "2", "L" and "SU4". Matches are pooled over the references.

    A line counts as a sentence, which matters to ROUGE-L alone.
    """
    ours, *theirs = (
        [tokenize(line) for line in text.split("\n")] for text in (summary, *references)
    )
    size = sum(map(len, ours))
    return {
        "1": _overlap(ours, theirs, Counter),
        "2": _overlap(ours, theirs, lambda tokens: Counter(pairwise(tokens))),
        "L": _score(
            hits=sum(_union_lcs(ours, reference) for reference in theirs),
            given=size * len(theirs),
            wanted=sum(len(line) for reference in theirs for line in reference),
        ),
        "SU4": _overlap(ours, theirs, _skip_bigrams),
    }


def truncate(text: str, words: int) -> str:
    """The first `words` words, line breaks kept: ROUGE-1.5.5's `-l`."""
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    return text[: ends[words - 1]] if len(ends) > words else text


def _score(hits: int, given: int, wanted: int) -> Score:
    if not hits:
        return Score(0.0, 0.0, 0.0)
    return Score(hits / wanted, hits / given, 2 * hits / (given + wanted))


def _overlap(
    summary: _Lines, references: list[_Lines], count: Callable[[list[str]], Counter[Hashable]]
) -> Score:
    ours, *theirs = (count(list(chain(*lines))) for lines in (summary, *references))
    return _score(
        hits=sum((ours & reference).total() for reference in theirs),
        given=ours.total() * len(theirs),
        wanted=sum(reference.total() for reference in theirs),
    )


def _skip_bigrams(tokens: list[str]) -> Counter[Hashable]:
    grams = Counter[Hashable](tokens[:-1])  # ROUGE-1.5.5 misses the last unigram
    for distance in range(1, _MOST_SKIPPED + 2):
        grams.update(zip(tokens, tokens[distance:], strict=False))
    return grams


def _union_lcs(summary: _Lines, reference: _Lines) -> int:
    """The reference's words that lie on a longest common subsequence of some pair of sentences."""
    matched = Counter[str]()
    for wanted in reference:
        matched.update(wanted[at] for at in {at for line in summary for at in _lcs(wanted, line)})
    return (matched & Counter(chain(*summary))).total()


def _lcs(wanted: list[str], given: list[str]) -> Iterator[int]:
    """The places in `wanted` of a longest common subsequence, with ROUGE-1.5.5's choice among ties.

    A row of the usual table is one integer, with a 0 bit wherever the row's value rises.
    """
    places: dict[str, int] = {}
    for at, word in enumerate(given):
        places[word] = places.get(word, 0) | 1 << at
    ones = (1 << len(given)) - 1
    rows = [ones]
    for word in wanted:
        matches = rows[-1] & places.get(word, 0)
        rows.append(((rows[-1] + matches) | (rows[-1] - matches)) & ones)

    def length(i: int, j: int) -> int:
        return j - (rows[i] & ((1 << j) - 1)).bit_count()

    i, j = len(wanted), len(given)
    while left := length(i, j):
        if wanted[i - 1] == given[j - 1]:
            i, j = i - 1, j - 1
            yield i
        elif length(i - 1, j) == left:
            i -= 1
        else:
            j -= 1
