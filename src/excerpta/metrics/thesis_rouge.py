"""The ROUGE of Gupta (2020): that of PyPI's `rouge` 0.3.2.

It keeps case and punctuation, does not stem, and counts each distinct n-gram once. Its figures are
lower than ROUGE-1.5.5's, so the two must never be compared.
"""

from collections.abc import Sequence
from itertools import pairwise


def thesis_rouge(summary: str, reference: str) -> dict[str, float]:
    """F1 from 0 to 1, under the keys `rouge1`, `rouge2` and `rougeL`. Empty text scores 0."""
    ours, theirs = tokens(summary), tokens(reference)
    return {
        "rouge1": set_f1(set(ours), set(theirs)),
        "rouge2": set_f1(set(pairwise(ours)), set(pairwise(theirs))),
        "rougeL": _rouge_l(summary, reference),
    }


def tokens(text: str) -> list[str]:
    """What white space and full stops divide."""
    return [token for piece in _pieces(text) for token in piece]


def set_f1(ours: set[object], theirs: set[object]) -> float:
    shared = len(ours & theirs)
    return 2 * shared / (len(ours) + len(theirs)) if shared else 0.0


def _pieces(text: str) -> list[list[str]]:
    # Every full stop ends a "sentence", and a blank one, as in ". . .", counts as an empty token.
    return [piece.split() or [""] for piece in text.split(".") if piece]


def _rouge_l(summary: str, reference: str) -> float:
    """Summary-level LCS over distinct words, with Lin's F for beta = precision / recall."""
    ours = _pieces(summary)
    shared = {
        word
        for theirs in _pieces(reference)
        for piece in ours
        for word in _common_subsequence(theirs, piece)
    }
    if not shared:
        return 0.0
    precision = len(shared) / len(set(tokens(summary)))
    recall = len(shared) / len(set(tokens(reference)))
    weight = (precision / recall) ** 2
    return (1 + weight) * recall * precision / (recall + weight * precision)


def _common_subsequence(first: Sequence[str], second: Sequence[str]) -> list[str]:
    """The words of a longest common subsequence, last first. Ties fall as in `rouge` 0.3.2."""
    table = [[0] * (len(second) + 1)]
    for word in first:
        above, row = table[-1], [0]
        for j, other in enumerate(second):
            row.append(above[j] + 1 if word == other else max(above[j + 1], row[j]))
        table.append(row)
    found, i, j = [], len(first), len(second)
    while i and j:
        if first[i - 1] == second[j - 1]:
            found.append(first[i - 1])
            i, j = i - 1, j - 1
        elif table[i - 1][j] > table[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return found
