"""Finding a sentence that says what another already says.

To drop a finding is worse than to say one twice. So a sentence that has another word *in place of*
one of its rival's is never a repeat: no list holds every pair of opposites, names or drugs.
"""

from collections import defaultdict
from heapq import nsmallest
from itertools import pairwise
from typing import Generic, TypeVar

from excerpta.selection.statement import Statement, Term

K = TypeVar("K")

_TERMS_PER_ADDITION = 8
"""A repeat may add one minor word for so many that it shares."""
_TERMS_PER_OMISSION = 4
_SHORTEST_CONTAINED = 3
_MOST_RIVALS = 40


class RepeatFinder(Generic[K]):
    """Remembers sentences under keys, and finds the one that a new sentence repeats."""

    def __init__(self) -> None:
        self._known: list[tuple[K, Statement]] = []
        self._by_wording: dict[tuple[str, ...], K] = {}
        self._by_term: defaultdict[str, set[int]] = defaultdict(set)
        self._statements: dict[str, Statement] = {}  # selectors ask about a sentence many times

    def add(self, key: K, text: str) -> None:
        statement = self._statement(text)
        self._by_wording.setdefault(statement.wording, key)
        for stem, _ in statement.terms:
            self._by_term[stem].add(len(self._known))
        self._known.append((key, statement))

    def find(self, text: str) -> K | None:
        """The key of a sentence that says all that `text` says, in much the same words."""
        if not self._known:
            return None
        new = self._statement(text)
        if new.wording in self._by_wording:
            return self._by_wording[new.wording]
        for place in nsmallest(_MOST_RIVALS, self._rivals(new)):
            key, known = self._known[place]
            if _is_clause_of(new, known) or _rewords(new, known):
                return key
        return None

    def _statement(self, text: str) -> Statement:
        if text not in self._statements:
            self._statements[text] = Statement(text)
        return self._statements[text]

    def _rivals(self, new: Statement) -> set[int]:
        """Those that have its decisive stems, and lack at most k of the others.

        However the others are dealt into k + 1 parts, such a rival has all of one part.
        """
        holders = {stem: self._by_term.get(stem, set()) for stem, _ in new.terms}
        if len(holders) < 2:
            return set()
        needed = sorted((holders.pop(stem) for stem in new.decisive), key=len)
        decisive = [set.intersection(*needed)] if needed[1:] else needed
        others = sorted(holders.values(), key=len)
        parts = len(new.terms) // _TERMS_PER_ADDITION + 1
        shares = [sorted(decisive + others[part::parts], key=len) for part in range(parts)]
        return set().union(*(set.intersection(*share) for share in shares if share))


def _is_clause_of(new: Statement, known: Statement) -> bool:
    """Whether `new` stands whole in `known`, and nothing around it takes it back."""
    part, whole = [stem for stem, _ in new.terms], [stem for stem, _ in known.terms]
    if len(part) < _SHORTEST_CONTAINED or _contrast(new, known):
        return False
    for start in known.breaks if known.english else [0]:
        end = start + len(part)
        if whole[start:end] == part and (end in known.breaks or known.english):
            # What a later clause denies is its own affair: "It is safe, but not cheap."
            reach = len(whole) if end not in known.breaks or "?" in whole else end
            around = [at for at in known.reversals if at < start or end <= at < reach]
            return not around and new.passive == known.passive
    return False


def _rewords(new: Statement, known: Statement) -> bool:
    added, omitted = new.terms.keys() - known.terms, known.terms.keys() - new.terms
    if (added and omitted) or _contrast(new, known):
        return False
    shared = [term for term in new.terms if term in known.terms]
    longer, extra = (new, added) if added else (known, omitted)
    if extra and (not longer.english or any(stem in longer.decisive for stem, _ in extra)):
        return False
    allowed = len(shared) // (_TERMS_PER_ADDITION if added else _TERMS_PER_OMISSION)
    if sum(not count for _, count in extra) > allowed:
        return False
    # "A sued B" says what "B was sued by A" says, and neither "B sued A" nor "A was sued by B".
    return _swapped(shared, new, known) == (new.passive != known.passive)


def _contrast(new: Statement, known: Statement) -> bool:
    pairs = zip(new.contrasts, known.contrasts, strict=True)
    return any(ours - theirs and theirs - ours for ours, theirs in pairs)


def _swapped(shared: list[Term], new: Statement, known: Statement) -> bool:
    """Whether two terms have changed places, which is more than a phrase's moving."""
    for one, other in pairwise(shared):
        alike = one[0][-1:].isdigit() == other[0][-1:].isdigit()
        decisive = {one[0], other[0]} <= new.decisive | known.decisive
        if alike and decisive and known.terms[one] == known.terms[other] + 1:
            return True
    # A moved phrase leaves two ascending runs of places. A swap around a third term needs three.
    highest = second = -1
    for place in (known.terms[term] for term in shared):
        if place > highest:
            highest = place
        elif place > second:
            second = place
        else:
            return True
    return False
