"""English words that point back: "however", "this finding", a bare surname."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from excerpta.document import BODY, Document, Sentence
from excerpta.selection.context import lexicon as lex
from excerpta.selection.context.mentions import Mention, Parse, parse
from excerpta.selection.context.nearby import earlier, statement_before
from excerpta.text.citations import is_citation
from excerpta.text.words import count_words, stem

_OPENING = r"""\W{0,6}(?:\d{1,3}\W{1,3}|\w\)\ )?"""
_CONTRAST = re.compile(
    rf"""{_OPENING}(?:
      However(?!\ (?:much|many|long|hard|far|small|large|good|\w+ly)\b) | Nevertheless | Nonetheless
      | Conversely | Instead(?!\ of) | (?:In|By)\ (?:contrast|comparison)(?!\ (?:to|with))
      | On\ the\ (?:other\ hand|contrary) | (?:Even\ so|Still|Rather|Otherwise)\ ?,
    )(?!\w)""",
    re.VERBOSE | re.IGNORECASE,
)
_LATE_HOWEVER = re.compile(
    rf"{_OPENING}(?:(?!provided)[\w'’-]+ ?){{1,7}}+, however ?[,.](?!\w)", re.IGNORECASE
)
_LONGEST_RETORT = 12
"""In words. A longer sentence with "however" inside it makes its own point."""
_BUT = re.compile(rf"{_OPENING}(?:But|Yet)\b")
_FOLLOWS = re.compile(
    rf"""{_OPENING}(?:
      Therefore | Thus(?!\ far) | Hence | Consequently | As\ a\ (?:result|consequence)(?!\ of)
      | For\ (?:example|instance) | In\ other\ words | That\ is\ ?, | As\ such
      | In\ (?:doing\ so|turn) | (?:In|For|To)\ that\ (?:case|event|reason|end)
      | The\ (?:former(?=\ (?:is|was|has)\b)|latter)
    )(?!\w)""",
    re.VERBOSE,
)
_DEMONSTRATIVE = re.compile(r"\b(?:[Tt]h(?:is|ese)|That|Those|Such)\b")
_REACH_OF_NOUN = 4
_LATEST_DEMONSTRATIVE = 12
"""Further into a sentence, "this" mostly points to something that the sentence itself has said."""
_NOT_GIVEN_NAMES = lex.PLACES | lex.GROUPS | lex.TIMES
_CAPITALISED = re.compile(r"\b[A-ZÀ-Þ]")
# In characters.
_NEARBY = 10_000
_REACH_OF_NAME = 150_000

_MOST_LOOKUPS = 5
_START = attrgetter("start")


def connected(document: Document, sentence: Sentence) -> int | None:
    """The statement that "however" opposes, or that "therefore" follows from."""
    # In speech, "but" is how people begin.
    spoken = sentence.location.speaker is not None
    contrast = _CONTRAST.match(sentence.text) or (_BUT.match(sentence.text) and not spoken)
    retort = _LATE_HOWEVER.match(sentence.text) and count_words(sentence.text) <= _LONGEST_RETORT
    if not (contrast or retort or _FOLLOWS.match(sentence.text)):
        return None
    other = statement_before(document, sentence)
    return other.index if other and (contrast or other.paragraph == sentence.paragraph) else None


def pointed_at(document: Document, sentence: Sentence) -> int | None:
    """What "this" or "these results" points to. "This Agreement" points to the document itself."""
    if not _DEMONSTRATIVE.search(sentence.text):
        return None
    own = parse(document, sentence)
    start = next((at for at, word in enumerate(own.lower) if len(word) > 1 and word.isalpha()), 0)
    for at in range(start, min(start + _LATEST_DEMONSTRATIVE, len(own.tokens))):
        if not _DEMONSTRATIVE.fullmatch(own.tokens[at]):
            continue
        phrase = next((m for m in own.mentions if at < m.first <= at + 1 + _counts(own, at)), None)
        if phrase is None:
            other = statement_before(document, sentence) if _stands_alone(own, start, at) else None
            return other.index if other else None
        if _points_outside(own, at, phrase):
            return _with_noun(document, sentence, phrase)
    return None


def _counts(own: Parse, at: int) -> bool:
    return own.category(at + 1) == "NUMBER"


def _stands_alone(own: Parse, start: int, at: int) -> bool:
    """Whether a demonstrative without a noun is the first thing that its sentence speaks of."""
    after = own.word(at + 1)
    if after in ("who", "which", "that", "of", "with", "as") or own.lower[at] == "those":
        return False
    if own.lower[at] == "that" and not (own.is_finite(at + 1) or after == "'s"):
        return False  # "That the court erred is plain."
    return not any(start <= mention.last < at for mention in own.mentions)


def _points_outside(own: Parse, at: int, phrase: Mention) -> bool:
    words = own.lower[phrase.first : phrase.last + 1]
    defined_term = own.tokens[phrase.first][0].isupper()
    if defined_term or not lex.AT_HAND.isdisjoint(words) or own.lower[-1] == ":":
        return False
    distal = own.lower[at] in ("that", "those", "such")
    if distal and own.word(phrase.last + 1) in ("as", "of", "that", "which", "who"):
        return False  # "those parts which ..." says itself which
    stems = set(map(stem, words))
    before = own.lower[:at]
    clause_before = any(word in lex.SUBORDINATORS or word in ("and", ";") for word in before)
    return not (stems.intersection(map(stem, before)) or (clause_before and at > 5))


def _with_noun(document: Document, sentence: Sentence, phrase: Mention) -> int | None:
    """The nearest sentence that has the phrase's noun, or else the statement before."""
    for other in earlier(document, sentence, _REACH_OF_NOUN):
        theirs = parse(document, other)
        for mention in theirs.mentions:
            pointing = theirs.word(mention.first - 1) in ("this", "these", "such")
            if mention.head == phrase.head and not pointing:
                return other.index
    before = statement_before(document, sentence)
    return before.index if before else None


def introduction(document: Document, sentence: Sentence) -> int | None:
    """The sentence that gives in full the name of someone whom this one calls by a surname."""
    if not _CAPITALISED.search(sentence.text, 1) and _opens_with_function_word(sentence):
        return None
    own = parse(document, sentence)
    bare = next((mention for mention in own.mentions if _is_bare_name(own, mention)), None)
    if bare is None:
        return None
    titled_or_speaks = bare.first < bare.last or _speaks(own, bare)
    for other in _first_with(document, own.tokens[bare.last], before=sentence):
        if (
            not other.text.rstrip("\"'”’)]").endswith(".")
            or " v. " in other.text
            or is_citation(other.text)
        ):
            continue  # a caption or a citation introduces nobody
        theirs = parse(document, other)
        for full in theirs.mentions:
            if full.head == bare.head and _is_full_name(theirs, full):
                person = titled_or_speaks or full.nature in ("he", "she", "person")
                return other.index if person or _is_no_term(document, other, theirs, full) else None
    return None


def _opens_with_function_word(sentence: Sentence) -> bool:
    return sentence.text.partition(" ")[0].lower() in lex.FUNCTION_WORDS


def _speaks(own: Parse, mention: Mention) -> bool:
    return "said" in (own.word(mention.last + 1), own.word(mention.first - 1))


def _is_bare_name(own: Parse, mention: Mention) -> bool:
    """Whether a mention that the sentence is about is one capitalised word, or a title and one."""
    acts = own.is_finite(mention.last + 1) or own.word(mention.last + 1) == "also"
    leads = (mention.role == "subject" and acts) or (mention.role == "owner" and not mention.first)
    return (
        mention.kind != "noun"
        and (leads or _speaks(own, mention))
        and all(word in lex.TITLES for word in own.lower[mention.first : mention.last])
        and mention.head not in lex.PEOPLE
        and mention.nature not in ("group", "place", "time")
        and own.word(mention.first - 1) not in lex.DETERMINERS
        and not any(_is_full_name(own, m) for m in own.mentions if m.head == mention.head)
    )


def _is_full_name(own: Parse, mention: Mention) -> bool:
    given = mention.last - 1 - (own.word(mention.last - 1) in lex.NAME_PARTICLES)
    if given < mention.first or own.tokens[mention.last].isupper():
        return False
    if given == mention.first and own.word(given - 1) in lex.DETERMINERS:
        return False
    word = own.lower[given]
    return own.tokens[given].istitle() and word not in lex.TITLES and word not in _NOT_GIVEN_NAMES


def _is_no_term(document: Document, sentence: Sentence, own: Parse, name: Mention) -> bool:
    """Unlike a person's name, a term such as "Confidential Information" has everyday words."""
    around = document.text[max(sentence.start - _NEARBY, 0) : sentence.end + _NEARBY]
    return not (
        name.nature == "plural"
        or name.head.endswith(("tion", "ment", "ity", "ance", "ence", "ism"))
        or any(f" {word} " in around for word in own.lower[name.last - 1 : name.last + 1])
    )


def _first_with(document: Document, word: str, *, before: Sentence) -> Iterator[Sentence]:
    """The first few body sentences that hold `word`: a person is introduced when first named."""
    start = max(before.start - _REACH_OF_NAME, 0)
    for _ in range(_MOST_LOOKUPS):
        if (at := document.text.find(word, start, before.start)) < 0:
            return
        other = document.sentences[max(bisect_right(document.sentences, at, key=_START) - 1, 0)]
        if other.kind == BODY and other.index < before.index:
            yield other
        start = max(other.end, at + 1)
