"""The names and noun phrases of an English sentence, found from its function words alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from excerpta.document import Document, Sentence
from excerpta.selection.context import lexicon as lex

_TOKEN = re.compile(
    r"\{\w+\}|n't\b|'(?:s|re|ve|ll|d|m)\b"
    r"|(?:Mrs?|Ms|Dr|Prof|St|[A-Z])\.(?= [A-Z])"
    r"|[^\W_]+?(?=n't\b)|[^\W_]+(?:(?:-|'(?!(?:s|re|ve|ll|d|m)\b))[^\W_]+)*|\S"
)
_CLAUSE_MARKS = frozenset(',;:"“”—–-')
_MOST_TOKENS = 120
_MOST_KEPT = 500
_PROFESSION = ("ist", "ian", "er", "or", "man")


@dataclass(slots=True)
class Mention:
    """The tokens `first` to `last` of a sentence. The last is its head."""

    first: int
    last: int
    head: str
    order: int
    """How many mentions come before it."""
    lead: int
    """The token before it and its determiner."""
    determiner: str
    capitals: int
    """How many of its last words are capitalised."""
    kind: str
    """One of name, noun, and word (whose capital may be only the sentence's)."""
    nature: str
    """One of he, she, person, agent (a noun in -er, say), group, place, time, plural; or empty."""
    role: str
    """One of subject (the first), clause (a later subject), owner, oblique and object."""
    joined: bool
    """Whether "and" joins it to the mention before."""


class Parse:
    """A sentence's tokens, its mentions and its third-person pronouns."""

    def __init__(self, text: str) -> None:
        self.text = text.replace("’", "'")
        self.tokens: list[str] = _TOKEN.findall(self.text[: 12 * _MOST_TOKENS])[:_MOST_TOKENS]
        self.lower = [token.lower().rstrip(".") or "." for token in self.tokens]
        self.pronouns = [
            at
            for at, word in enumerate(self.lower)
            if word in lex.PRONOUNS and self.tokens[at] != "IT"
        ]
        self.groups = {lex.PRONOUNS[self.lower[at]] for at in self.pronouns}
        self.mentions: list[Mention] = []
        self._subject_seen = False
        for first, last in self._chunks():
            self.mentions.append(self._mention(first, last))

    def word(self, at: int) -> str:
        return self.lower[at] if 0 <= at < len(self.lower) else ""

    def offsets(self) -> list[int]:
        """Where each token begins in the text."""
        return [found.start() for found in _TOKEN.finditer(self.text)]

    def category(self, at: int) -> str:
        """A function word or a mark as itself; any other word as a rough part of speech."""
        word = self.word(at)
        if word in lex.FUNCTION_WORDS or not word[:1].isalnum():
            return word if word.isascii() else '"'
        if word in lex.SPEECH_VERBS:
            return "SAID"
        if self._is_verb(at):
            return "VERB"
        return "NUMBER" if word[0].isdigit() else "ING" if word.endswith("ing") else "WORD"

    def is_finite(self, at: int) -> bool:
        return self.word(at) in lex.AUXILIARIES or self.category(at) in ("SAID", "VERB")

    def _is_verb(self, at: int) -> bool:
        word, before = self.lower[at], self.word(at - 1)
        if before in lex.DETERMINERS and before not in ("this", "her", "all", "both"):
            return False
        if self.tokens[at][0].isupper():
            return not at and (word in lex.VERBS or word.endswith("ing")) and len(word) > 4
        return (
            word in lex.VERBS
            or (word.endswith("ed") and word not in lex.NOUNS_LIKE_VERBS)
            or (word.endswith("ly") and word not in lex.NOUNS_LIKE_ADVERBS)
            or (before in lex.SUBJECT_PRONOUNS and before != "it")
            or before in lex.MODALS
            or (before not in lex.FUNCTION_WORDS and before.isalpha() and self._takes_object(at))
            or (word.endswith("ing") and before in lex.AUXILIARIES)
        )

    def _takes_object(self, at: int) -> bool:
        return self.lower[at][-1] == "s" and self.word(at + 1) in ("the", "a", "an", "its")

    def _chunks(self) -> Iterator[tuple[int, int]]:
        """Runs of words that may be nouns. A run ends where a name of several words does."""
        start, capitals = None, 0
        for at, word in enumerate([*self.lower, "."]):
            capital = word != "." and self.tokens[at][0].isupper()
            nominal = word[0].isalpha() and word not in lex.FUNCTION_WORDS and not self._is_verb(at)
            if start is not None and (not nominal or (capitals > 1 and self._ends_name(at))):
                yield start, at - 1
                start = None
            if nominal and start is None:
                start = at
            capitals = capitals + 1 if capital and nominal else 0

    def _ends_name(self, at: int) -> bool:
        return self.tokens[at][0].islower() and self.lower[at] not in lex.NAME_PARTICLES

    def _mention(self, first: int, last: int) -> Mention:
        before = self.word(first - 1)
        determiner = before if before in lex.DETERMINERS or before == "'s" else ""
        lead = first - bool(determiner) - 1
        capitals = 0
        while capitals <= last - first and self.tokens[last - capitals][0].isupper():
            capitals += 1
        follows = bool(self.mentions) and self.mentions[-1].last == lead - 1
        return Mention(
            first,
            last,
            head=self.lower[last],
            order=len(self.mentions),
            lead=lead,
            determiner=determiner,
            capitals=capitals,
            kind="noun" if not capitals else "name" if last else "word",
            nature=self._nature(first, last, capitals, determiner),
            role=self._role(lead, last),
            joined=follows and self.word(lead) == "and",
        )

    def _nature(self, first: int, last: int, capitals: int, determiner: str) -> str:
        head, words = self.lower[last], set(self.lower[first : last + 1] if capitals else ())
        for nature, nouns in [("time", lex.TIMES), ("group", lex.GROUPS), ("place", lex.PLACES)]:
            if head in nouns:
                return nature
        name = self.lower[last - capitals + 1] if capitals and determiner != "the" else ""
        words.add(head)
        if name in lex.FEMALE_NAMES or not words.isdisjoint(lex.FEMALE):
            return "she"
        if name in lex.MALE_NAMES or not words.isdisjoint(lex.MALE):
            return "he"
        if not words.isdisjoint(lex.PEOPLE):
            return "person"
        if head in lex.IRREGULAR_PLURALS or (head[-1] == "s" and head[-2:-1] not in "sui"):
            return "plural"
        if not words.isdisjoint(lex.PLACES):
            return "place"
        return "agent" if not capitals and head.endswith(_PROFESSION) else ""

    def _role(self, lead: int, last: int) -> str:
        before, after = self.word(lead), self.word(last + 1)
        if after in ("'s", "'"):
            return "owner"
        finite = self.is_finite(last + 1)
        if before in lex.PREPOSITIONS and not (finite and before in ("after", "as", "before")):
            return "oblique"
        opens = lead < 0 or before in _CLAUSE_MARKS or before in lex.SUBORDINATORS
        if not (finite or opens or self.word(last + 2) == "said" or before == "said"):
            return "object"
        seen = self._subject_seen or any(
            word in ("he", "she", "i", "we", "they") for word in self.lower[: max(lead, 0)]
        )
        self._subject_seen = True
        return "clause" if seen else "subject"


_parses: WeakKeyDictionary[Document, dict[int, Parse]] = WeakKeyDictionary()


def parse(document: Document, sentence: Sentence) -> Parse:
    """The sentence's parse. Recent ones are kept, for no longer than their document lives."""
    known = _parses.setdefault(document, {})
    if (found := known.get(sentence.index)) is None:
        if len(known) >= _MOST_KEPT:
            known.clear()
        found = known[sentence.index] = Parse(sentence.text)
    return found
