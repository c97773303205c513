"""Which sentence names what a pronoun stands for.

A log-linear model ranks the mentions around a pronoun against "nothing" (as in "it is raining").
scripts/train_pronouns.py fits it on GUM and GAP, and writes pronouns.json.
"""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from excerpta.document import Document, Sentence
from excerpta.selection.context import lexicon as lex
from excerpta.selection.context.earlier import earlier
from excerpta.selection.context.mentions import Mention, Parse, parse

Weights = Mapping[str, Mapping[str, float]]
"""For each group of pronouns, each feature's weight."""

DANGLING = 0.2
"""How likely it must be that a pronoun's referent is named only in an earlier sentence."""
TOSS_UP = 0.2
"""How likely a second reading must be for its sentence to come as well."""
_REACH = {"he": 16, "she": 16, "it": 4, "they": 5}
_ENOUGH_NAMES = 4
_QUOTES = frozenset('“”"')
_PRONOUN = re.compile(rf"\b(?:{'|'.join(lex.PRONOUNS)})\b", re.IGNORECASE)
_EMPTY_IT = re.compile(
    r"""it\ (?:
      (?:(?:'s|is|was|be|been|becomes?|became|seems?|remains?|would|will|may|might|could|can|should
          |must|shall|has|had|'d|'ll|not|n't|also|now|still|thus|therefore|\w+ly)\ )+
      (?:(?:very|more|most|so|too|quite|less|well|a|an|no|of|\w+ly)\ )*
      (?:\w+(?:-\w+)?\ (?:and\ \w+\ )?(?:that|whether|how|why|if)\b
        | (?:\w+(?:ible|able|ant|ent|ful|ial|ary|ive|al)|hard|easy|easier|best|better|difficult|time
            |safe|fair|good|nice|common|wise|rare|idea|appropriate|unusual|right)
          \ (?:for\ (?:\w+\ ){1,4})?to\b
        | worth\b | the\ first\ time | up\ to\ (?:you|the) )
      | (?:\w+ly\ )?(?:seems?|seemed|appears?|appeared|follows|turns\ out|turned\ out|looks\ like)
        \ (?:that|as|like|to\ me|from)\b
      | (?:\w+\ )?(?:takes?|took)\ (?:\w+\ ){1,5}to\b
      | (?:\w+er|more\ \w+|hard|easy|difficult|\w*possible|clear|necessary)\ (?:to|for|that)\b
      | comes\ to\b | (?:is|was)\ (?:raining|snowing) )""",
    re.VERBOSE,
)


class Candidate(NamedTuple):
    """A mention that a pronoun may stand for, with the features of the pair."""

    sentence: int
    mention: Mention
    features: list[str]


def named_in(document: Document, sentence: Sentence, weights: Weights | None = None) -> list[int]:
    """The earlier sentences that name what the pronouns of `sentence` stand for, surest first."""
    if not _PRONOUN.search(sentence.text):
        return []
    rankings = [
        _rank(document, sentence, at, weights or _trained())
        for at in worth_resolving(parse(document, sentence))
    ]
    rankings = sorted((r for r in rankings if r.outside >= DANGLING), key=lambda r: -r.outside)
    found: list[int] = []
    for ranking in rankings:
        best, gain = ranking.best_beside(found)
        if gain > ranking.outside - ranking.left_by(found) or gain >= TOSS_UP:
            found.append(best)
    for ranking in rankings:
        best, gain = ranking.best_beside(found)
        if gain >= TOSS_UP:
            found.append(best)
    return found


def worth_resolving(own: Parse) -> list[int]:
    """The first pronoun of each group, since later ones mostly follow it; never an empty "it"."""
    firsts: dict[str, int] = {}
    for at in own.pronouns:
        empty = own.lower[at] == "it" and _EMPTY_IT.match(" ".join(own.lower[at : at + 12]))
        either = {own.word(at + 1), own.word(at - 1)} & {"or", "/"} and {"he", "she"} <= own.groups
        if not (empty or either):  # "he or she" is nobody in particular
            firsts.setdefault(lex.PRONOUNS[own.lower[at]], at)
    return list(firsts.values())


def _rank(document: Document, sentence: Sentence, at: int, model: Weights) -> "_Ranking":
    own = parse(document, sentence)
    group = lex.PRONOUNS[own.lower[at]]
    weights = model[group]
    total = math.exp(_score(features_of_nothing(own, at), weights))
    outside = []
    for index, mention, features in candidates(document, sentence, at):
        if group not in mention.scores:
            mention.scores[group] = _score(mention.traits, weights)
        odds = math.exp(mention.scores[group] + _score(features, weights))
        total += odds
        if index != sentence.index:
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

    def left_by(self, chosen: list[int]) -> float:
        """The part of that probability which the `chosen` sentences do not account for."""
        return self.outside - sum(self._by_head[head] for head in self._heads(chosen))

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
    return sum([weights.get(feature, 0.0) for feature in features])


@cache
def _trained() -> Weights:
    stored = json.loads((files(__package__) / "pronouns.json").read_text(encoding="utf-8"))
    weights: Weights = stored["weights"]
    return weights


def features_of_nothing(own: Parse, at: int) -> list[str]:
    """What speaks for a pronoun's standing for no mention at all."""
    ahead = own.lower[at + 2 : at + 8]
    return [
        f"nothing={own.lower[at]}",
        f"nothing,at={_bucket(at)}",
        f"nothing,before={own.category(at - 1)}",
        f"nothing,after={own.category(at + 1)}",
        f"nothing,then={own.category(at + 2)}",
        *(f"nothing,ahead={word}" for word in ("to", "that", "who") if word in ahead),
        *(["nothing,spoken"] if {"i", "you"}.intersection(own.lower) else []),
    ]


def candidates(document: Document, sentence: Sentence, at: int) -> Iterator[Candidate]:
    """The mentions in the pronoun's own sentence, and in those before it."""
    own = parse(document, sentence)
    group = lex.PRONOUNS[own.lower[at]]
    window = _window(document, sentence, group)
    seen = Counter(m.head for _, p in [(0, own), *window] for m in p.mentions)
    subjects = Counter(m.head for _, p in window for m in p.mentions if m.role == "subject")
    natures = {m.head: m.nature for _, p in window for m in p.mentions if m.last > m.first}
    opening = {word for first in document.sentences[:2] for word in parse(document, first).lower}

    # A subject that a pronoun comes soon after is likely to be of that pronoun's kind.
    followed: defaultdict[str, set[str]] = defaultdict(set)
    for (_, other), (_, after) in zip(window[1:], window, strict=False):
        for mention in other.mentions:
            if mention.role == "subject":
                followed[mention.head] |= other.groups | after.groups
    rival = {"he": "she", "she": "he"}.get(group, "he")

    def standing(mention: Mention) -> list[str]:
        head, named = mention.head, mention.kind != "noun"
        return [
            f"seen={named},{_bucket(seen[head])}",
            f"subject={named},{_bucket(subjects[head])}",
            f"opening={named},{head in opening}",
            f"known as={named},{natures.get(head) or mention.nature}",
            f"followed={named},{group in followed[head]},{rival in followed[head]}",
        ]

    for mention in own.mentions:
        if _may_be(mention, group) and (mention.last < at or _may_follow(own, at, mention)):
            yield Candidate(sentence.index, mention, standing(mention) + _within(own, at, mention))
    passed, chain = 0, 0
    for distance, (index, other) in enumerate(window, start=1):
        shared = [
            f"distance={_bucket(distance)}",
            f"log distance={distance.bit_length()},{distance - 1 - chain > 1}",
            f"unchained={min(distance - 1 - chain, 3)}",
            f"subjects passed={min(passed, 3)}",
            f"outside={own.lower[at]},{_bucket(at)}",
            f"has pronoun={group in other.groups}",
            f"ends={other.lower[-1] if other.lower and other.lower[-1] in '.?:' else ''}",
        ]
        fitting = [mention for mention in other.mentions if _may_be(mention, group)]
        for mention in fitting:
            features = [
                f"far={min(distance, 3)},{mention.role}",
                f"far={min(distance, 3)},{mention.kind}",
                f"fit={_agrees(mention, group)},{mention.role},{min(passed, 2)}",
                f"from the end={min(len(other.mentions) - other.mentions.index(mention), 4)}",
                f"rivals={_bucket(len(fitting))}",
            ]
            yield Candidate(index, mention, standing(mention) + shared + features)
        passed += any(m.role == "subject" and _agrees(m, group) for m in fitting)
        chain += group in other.groups


def _window(document: Document, sentence: Sentence, group: str) -> list[tuple[int, Parse]]:
    personal = group in ("he", "she")
    window, names = [], 0
    for other in earlier(document, sentence, _REACH[group], across_headings=personal):
        window.append((other.index, found := parse(document, other)))
        names += any(m.role == "subject" and _agrees(m, group) for m in found.mentions)
        if names == _ENOUGH_NAMES:
            break
    return window


def _may_be(mention: Mention, group: str) -> bool:
    if group in ("he", "she"):
        human = mention.nature in (group, "person", "agent")
        return human or (mention.kind != "noun" and mention.nature not in ("time", "group"))
    return mention.nature not in ("he", "she") or group == "they"


def _agrees(mention: Mention, group: str) -> bool:
    if group in ("he", "she"):
        return mention.nature in (group, "person") or (
            mention.kind != "noun" and not mention.nature
        )
    return (mention.nature == "plural") == (group == "they")


def _may_follow(own: Parse, at: int, mention: Mention) -> bool:
    """Whether the pronoun may point ahead, as in "Despite his origins, Varga left"."""
    fronted = own.lower[0] not in ("he", "she", "it", "they") and own.word(at - 1) != ","
    after_comma = "," in own.lower[max(mention.first - 2, at) : mention.first]
    return fronted and after_comma and mention.role in ("subject", "clause")


def _within(own: Parse, at: int, mention: Mention) -> list[str]:
    form = "its" if own.lower[at] in lex.POSSESSIVES else own.lower[at]
    if mention.first > at:
        first = own.lower[0]
        opens = first in lex.PREPOSITIONS or first in lex.SUBORDINATORS
        return [f"ahead={form}", f"ahead={mention.role},{opens}", f"ahead={mention.kind}"]
    between = own.lower[mention.last + 1 : at]
    new_clause = any(word in lex.SUBORDINATORS or word in (",", "and", ";") for word in between)
    return [
        f"own={form},{mention.role}",
        f"own={form},clause={new_clause}",
        f"own={mention.kind}",
        f"own,gap={_bucket(len(between))}",
        f"own,before={own.category(at - 1)}",
        f"own,agrees={_agrees(mention, lex.PRONOUNS[own.lower[at]])},{mention.role}",
        f"own,fronted={own.lower[0] in lex.PREPOSITIONS},{mention.role}",
        f"own,quoted={not _QUOTES.isdisjoint(between)}",
    ]


def _bucket(count: int) -> int:
    """0, 1, 2 and 3 as they are; then 4 for 4-7, 5 for 8-15, and 6."""
    return count if count < 4 else min(count.bit_length() + 1, 6)
