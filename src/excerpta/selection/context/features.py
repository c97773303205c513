"""What the pronoun model sees. After a change here, run scripts/train_pronouns.py again."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from excerpta.document import Document, Sentence
from excerpta.selection.context import lexicon as lex
from excerpta.selection.context.grammar import agrees, fit, may_be, may_follow
from excerpta.selection.context.mentions import Mention, Parse, parse
from excerpta.selection.context.nearby import earlier
from excerpta.text.citations import is_citation

_REACH = {"he": 16, "she": 16, "it": 4, "they": 5}
_ENOUGH_NAMES = 3
_QUOTES = frozenset('“”"')
_FEMININE = ("a", "ie", "ine", "elle")


class Candidate(NamedTuple):
    """A mention that a pronoun may stand for, with the features of the pair."""

    sentence: int
    mention: Mention
    features: list[str]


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
        if may_be(mention, group) and (mention.last < at or may_follow(own, at, mention)):
            features = _traits(own, mention) + standing(mention) + _within(own, at, mention)
            yield Candidate(sentence.index, mention, features)
    passed, chain, at_hand = 0, 0, f"outside,fit={fit(own, at)}"
    for distance, (index, other) in enumerate(window, start=1):
        shared = [
            at_hand,
            f"distance={_bucket(distance)}",
            f"log distance={distance.bit_length()},{distance - 1 - chain > 1}",
            f"unchained={min(distance - 1 - chain, 3)}",
            f"subjects passed={min(passed, 3)}",
            f"outside={own.lower[at]},{_bucket(at)}",
            f"has pronoun={group in other.groups}",
            f"ends={other.lower[-1] if other.lower and other.lower[-1] in '.?:' else ''}",
        ]
        fitting = [mention for mention in other.mentions if may_be(mention, group)]
        for mention in fitting:
            features = [
                f"far={min(distance, 3)},{mention.role}",
                f"far={min(distance, 3)},{mention.kind}",
                f"fit={agrees(mention, group)},{mention.role},{min(passed, 2)}",
                f"from the end={min(len(other.mentions) - mention.order, 4)}",
                f"rivals={_bucket(len(fitting))}",
            ]
            yield Candidate(
                index, mention, _traits(other, mention) + standing(mention) + shared + features
            )
        passed += any(m.role == "subject" and agrees(m, group) for m in fitting)
        chain += group in other.groups


def _window(document: Document, sentence: Sentence, group: str) -> list[tuple[int, Parse]]:
    """The sentences to search. A person is sought above a heading only if none is named below."""
    reach, personal = _REACH[group], group in ("he", "she")
    in_section = sum(1 for _ in earlier(document, sentence, reach))
    window, names = [], 0
    for steps, other in enumerate(earlier(document, sentence, reach, across_headings=personal)):
        if steps == in_section and names:
            break
        if is_citation(other.text):
            continue
        found = parse(document, other)
        if len(found.tokens) < 4 and not any(m.kind == "name" for m in found.mentions):
            continue  # "Right ."
        window.append((other.index, found))
        names += any(m.role == "subject" and agrees(m, group) for m in found.mentions)
        if names == _ENOUGH_NAMES:
            break
    return window


def _traits(own: Parse, mention: Mention) -> list[str]:
    """The features of a mention by itself."""
    kind, first, last = mention.kind, mention.first, mention.last
    before = own.category(mention.lead)
    article = "POSSESSIVE" if mention.determiner in lex.POSSESSIVES else mention.determiner
    found = [
        f"kind={kind},{min(mention.capitals, 3)}",
        f"nature={kind},{mention.nature}",
        f"article={kind},{article}",
        f"role={mention.role}",
        f"role={mention.role},{kind}",
        f"before={before}",
        f"before={kind},{before}",
        f"after={own.category(last + 1)}",
        f"order={min(mention.order, 4)}",
        f"ending={kind},{mention.head[-2:] if mention.head.isascii() else ''}",
    ]
    if own.tokens[last].isupper():
        found.append("acronym")
    if "(" in own.text and own.lower[:first].count("(") > own.lower[:first].count(")"):
        found.append("in brackets")
    if mention.joined:
        found.append(f"joined={own.mentions[mention.order - 1].kind},{kind}")
    if mention.capitals > 1 and own.lower[last - mention.capitals + 1].endswith(_FEMININE):
        found.append("feminine first name")
    return found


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
        f"own,agrees={agrees(mention, lex.PRONOUNS[own.lower[at]])},{mention.role}",
        f"own,fronted={own.lower[0] in lex.PREPOSITIONS},{mention.role}",
        f"own,quoted={not _QUOTES.isdisjoint(between)}",
    ]


def _bucket(count: int) -> int:
    """0, 1, 2 and 3 as they are; then 4 for 4-7, 5 for 8-15, and 6."""
    return count if count < 4 else min(count.bit_length() + 1, 6)
