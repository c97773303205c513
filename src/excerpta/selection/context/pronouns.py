"""Which sentence names what a pronoun stands for.

A log-linear model ranks the mentions around a pronoun against "nothing" (as in "it is raining").
scripts/train_pronouns.py fits it on GUM and GAP, and writes pronouns.json.
"""

import json
import math
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import repeat

from excerpta.document import Document, Sentence
from excerpta.selection.context import lexicon as lex
from excerpta.selection.context.features import candidates, features_of_nothing
from excerpta.selection.context.grammar import fit, worth_resolving
from excerpta.selection.context.mentions import parse

Weights = Mapping[str, Mapping[str, float]]
"""For each group of pronouns, each feature's weight."""

DANGLING = {"none": 0.12, "other": 0.25, "subject": 0.55}
"""How likely it must be that only an earlier sentence names the referent, for each `fit`."""
TOSS_UP = 0.1
"""How likely a second reading must be for its sentence to come as well."""
_PRONOUN = re.compile(rf"\b(?:{'|'.join(lex.PRONOUNS)})\b", re.IGNORECASE)


def named_in(document: Document, sentence: Sentence, weights: Weights | None = None) -> list[int]:
    """The earlier sentences that name what the pronouns of `sentence` stand for, surest first."""
    if not _PRONOUN.search(sentence.text):
        return []
    own = parse(document, sentence)
    rankings = []
    for at in worth_resolving(own):
        if (at_hand := fit(own, at)) != "bound":
            ranking = _rank(document, sentence, at, weights or _trained())
            if ranking.outside >= DANGLING[at_hand]:
                rankings.append(ranking)
    rankings.sort(key=lambda ranking: -ranking.outside)
    found: list[int] = []
    for ranking in rankings:
        best, gain = ranking.best_beside(found)
        if gain > ranking.accounted_for(found):
            found.append(best)
    for ranking in rankings:
        best, _ = ranking.best_beside(found)
        if ranking.likeliest_in(best, found) >= TOSS_UP:
            found.append(best)
    return found


def _rank(document: Document, sentence: Sentence, at: int, model: Weights) -> "_Ranking":
    own = parse(document, sentence)
    group = lex.PRONOUNS[own.lower[at]]
    weights = model[group]
    total = math.exp(_score(features_of_nothing(own, at), weights))
    inside = {mention.head for mention in own.mentions if mention.first < at}
    outside = []
    for index, mention, features in candidates(document, sentence, at):
        odds = math.exp(_score(features, weights))
        total += odds
        if index != sentence.index and mention.head not in inside:
            outside.append((index, mention.head, odds))
    return _Ranking([(index, head, odds / total) for index, head, odds in outside])


class _Ranking:
    """How likely each earlier mention is. Mentions with the same head are taken for one thing."""

    def __init__(self, chances: list[tuple[int, str, float]]) -> None:
        self._by_head: defaultdict[str, float] = defaultdict(float)
        self._by_sentence: defaultdict[int, dict[str, float]] = defaultdict(dict)
        for index, head, chance in chances:
            self._by_head[head] += chance
            self._by_sentence[index][head] = self._by_sentence[index].get(head, 0) + chance
        self.outside = sum(self._by_head.values())
        """The probability that the referent is named before the pronoun's sentence, not in it."""

    def accounted_for(self, chosen: list[int]) -> float:
        """The part of that probability which the `chosen` sentences hold."""
        return sum(self._by_head[head] for head in self._heads(chosen))

    def likeliest_in(self, index: int, chosen: list[int]) -> float:
        """The chance of the likeliest thing that sentence `index` names and `chosen` do not."""
        return max(
            map(self._by_head.__getitem__, self._heads([index]) - self._heads(chosen)), default=0
        )

    def best_beside(self, chosen: list[int]) -> tuple[int, float]:
        """The sentence that accounts for most of the rest, and for how much."""
        named = self._heads(chosen)
        # Of two sentences that name the same thing, the one with the likelier mention wins.
        gains = {
            index: sum(0.9 * self._by_head[h] + 0.1 * heads[h] for h in heads if h not in named)
            for index, heads in self._by_sentence.items()
        }
        return max(gains.items(), key=lambda pair: pair[1])

    def _heads(self, indices: list[int]) -> set[str]:
        return {head for index in indices for head in self._by_sentence.get(index, ())}


def _score(features: list[str], weights: Mapping[str, float]) -> float:
    return sum(map(weights.get, features, repeat(0.0)))


@cache
def _trained() -> Weights:
    stored = json.loads((files(__package__) / "pronouns.json").read_text(encoding="utf-8"))
    weights: Weights = stored["weights"]
    return weights
