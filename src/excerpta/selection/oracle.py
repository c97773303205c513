"""The oracle of Gupta (2020, 5.1): the sentences that best match a reference summary."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.document import collapse
from excerpta.errors import InputError
from excerpta.metrics.thesis_rouge import set_f1, tokens
from excerpta.selection.selector import Room
from excerpta.text.words import UNSPACED_RUN, count_words, words
from excerpta.topic import Focus

BEAM_WIDTH = 15
CANDIDATES = 400
"""In a longer text, the search sees about this many sentences: the closest to the reference's."""
LONGEST_LINE = 60
"""A reference's line of more words is taken for a paragraph."""


class _Grams(NamedTuple):
    """Sets of words and of word pairs, as bits, so that a union is one operation."""

    words: int = 0
    pairs: int = 0

    def __or__(self, other: "_Grams") -> "_Grams":
        return _Grams(self.words | other.words, self.pairs | other.pairs)

    def match(self, other: "_Grams") -> float:
        """Half the sum of ROUGE-1 and ROUGE-2 F1."""
        return sum(
            (ours & theirs).bit_count() / (ours.bit_count() + theirs.bit_count() or 1)
            for ours, theirs in zip(self, other, strict=True)
        )


def beam_search(
    sentences: Sequence[str],
    reference: Sequence[str],
    size: int | None = None,
    budget: float = math.inf,
) -> list[int]:
    """The indices of `size` sentences (by default, the reference's number) within `budget` words.

    Step i adds a sentence to each of the 15 best candidates, and scores the result against the
    reference's first i sentences. For another `size`, that prefix grows in proportion.
    """
    size = min(size or len(reference), len(sentences))
    candidates = _shortlist(sentences, reference, max(CANDIDATES, size))
    bits: tuple[dict[object, int], dict[object, int]] = ({}, {})
    targets = [_grams(text, *bits) for text in reference]
    grams = {i: _grams(sentences[i], *bits) for i in candidates}
    costs = {i: count_words(sentences[i]) for i in candidates}
    beam = {frozenset[int](): _Grams()}
    for step in range(1, size + 1):
        target = _Grams()
        for part in targets[: math.ceil(step * len(targets) / size)]:
            target |= part
        longer = {}
        for chosen, said in beam.items():
            left = budget - sum(costs[i] for i in chosen)
            for i in candidates:
                if i not in chosen and costs[i] <= left:
                    longer[chosen | {i}] = said | grams[i]
        if not longer:
            break
        matches = {chosen: target.match(said) for chosen, said in longer.items()}
        beam = {c: longer[c] for c in heapq.nlargest(BEAM_WIDTH, matches, matches.__getitem__)}
    return sorted(next(iter(beam)))


def align(sentences: Sequence[str], reference: Sequence[str]) -> dict[int, int]:
    """For a reference sentence's index, its partner's: the pairs' ROUGE-1 F1 sums to the most.

    The thesis tries every permutation; linear assignment finds the same at any length.
    """
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(_rouge1(reference, sentences), maximize=True)
    return dict(zip(rows.tolist(), columns.tolist(), strict=True))


def reference_sentences(reference: str, language: str = "en") -> list[str]:
    """A summary's sentences: its lines, if it has several and they are short enough to be such."""
    from excerpta.text.sentences import split_sentences

    lines = [line for line in map(collapse, reference.splitlines()) if line]
    wrapped = any(a[-1].isalpha() and b[0].islower() and " " in b for a, b in pairwise(lines))
    if wrapped and lines[-1].endswith("."):
        lines = [" ".join(lines)]
    found = []
    for line in lines:
        if len(lines) > 1 and count_words(line) <= LONGEST_LINE:
            found.append(line)
        else:
            found += [line[start:end] for start, end in split_sentences(line, language)]
    return found


class Oracle:
    """Scorer and selector in one. It reads the references, so it is an upper bound only."""

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        """Each sentence's best ROUGE-1 F1 with a sentence of the reference."""
        closest: Floats = _rouge1(_reference(focus, pool), pool.texts).max(axis=0)
        return closest

    def select(self, focus: Focus, pool: Pool, scores: Floats, room: Room, /) -> Iterator[int]:
        size = room.sentences
        if math.isfinite(room.words):
            size = math.ceil(room.words / max(float(np.median(pool.lengths)), 1))
        for position in beam_search(pool.texts, _reference(focus, pool), size, room.words):
            if room.admits(position):
                yield position


def _reference(focus: Focus, pool: Pool) -> list[str]:
    found = [s for text in focus.references for s in reference_sentences(text, pool.language)]
    if not found:
        raise InputError(
            f"{pool.document_at(0).id}: the oracle needs a reference summary. "
            'Give each record a "summary" field, or choose another method.'
        )
    return found


def _tokens(text: str) -> list[str]:
    return words(text) if UNSPACED_RUN.search(text) else tokens(text)


def _grams(text: str, word_bits: dict[object, int], pair_bits: dict[object, int]) -> _Grams:
    found = _tokens(text)
    return _Grams(
        sum({1 << word_bits.setdefault(word, len(word_bits)) for word in found}),
        sum({1 << pair_bits.setdefault(pair, len(pair_bits)) for pair in pairwise(found)}),
    )


def _rouge1(first: Sequence[str], second: Sequence[str]) -> Floats:
    """Shape (len(first), len(second))."""
    rows, columns = ([set[object](_tokens(text)) for text in texts] for texts in (first, second))
    return np.array([[set_f1(a, b) for b in columns] for a in rows]).reshape(
        len(rows), len(columns)
    )


def _shortlist(sentences: Sequence[str], reference: Sequence[str], count: int) -> list[int]:
    if len(sentences) <= count:
        return list(range(len(sentences)))
    closest_first = np.argsort(-_rouge1(reference, sentences), axis=1, kind="stable")
    return sorted(list(dict.fromkeys(closest_first.T.ravel().tolist()))[:count])
