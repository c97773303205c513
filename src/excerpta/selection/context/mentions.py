"""The names and noun phrases of an English sentence, found from its function words alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from excerpta.document import Document, Sentence
from excerpta.selection.context import lexicon as lex

_TOKEN = re.compile(
    r"n't\b|'(?:s|re|ve|ll|d|m)\b"
    r"|(?:Mrs?|Ms|Dr|Prof|St|[A-Z])\.(?= [A-Z])"
    r"|[^\W_]+?(?=n't\b)|[^\W_]+(?:(?:-|'(?!(?:s|re|ve|ll|d|m)\b))[^\W_]+)*|\S"
)
_CLAUSE_MARKS = frozenset(',;:"“”—–-')
_MOST_TOKENS = 150
_PROFESSION = ("ist", "ian", "er", "or", "man")


@dataclass(slots=True)
class Mention:
    """The tokens `first` to `last` of a sentence. The last is its head."""

    first: int
    last: int
    head: str
    kind: str
    """"name", "word" (a capital that may be only the sentence's) or "noun"."""
    nature: str
    """"he", "she", "person", "group", "place", "time", "plural" or "" if there is no telling."""
    role: str
    """"subject" (the first one), "clause" (a later subject), "owner", "oblique" or "object"."""
    traits: list[str]
    scores: dict[str, float] = field(default_factory=dict)
    """The traits' weight for each group of pronouns, once it is worked out."""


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
            or (word.endswith("ing") and before in lex.AUXILIARIES)
        )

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
        head, determiner = self.lower[last], self.word(first - 1)
        if determiner not in lex.DETERMINERS and determiner != "'s":
            determiner = ""
        opening = first - bool(determiner) - 1
        capitals = 0
        while capitals <= last - first and self.tokens[last - capitals][0].isupper():
            capitals += 1
        kind = "noun" if not capitals else "name" if last else "word"
        nature = self._nature(first, last, capitals, determiner)
        role = self._role(opening, last)
        article = "POSSESSIVE" if determiner in lex.POSSESSIVES else determiner
        traits = [
            f"kind={kind},{min(capitals, 3)}",
            f"nature={kind},{nature}",
            f"article={kind},{article}",
            f"role={role}",
            f"role={role},{kind}",
            f"before={self.category(opening)}",
            f"before={kind},{self.category(opening)}",
            f"after={self.category(last + 1)}",
            f"order={min(len(self.mentions), 4)}",
            f"ending={kind},{head[-2:] if head.isascii() else ''}",
        ]
        if capitals and self.tokens[last].isupper():
            traits.append("acronym")
        if self.lower[:first].count("(") > self.lower[:first].count(")"):
            traits.append("in brackets")
        if self.word(opening) == "and" and self.mentions and self.mentions[-1].last == opening - 1:
            traits.append(f"joined={self.mentions[-1].kind},{kind}")
        if capitals > 1 and self.lower[last - capitals + 1].endswith(("a", "ie", "ine", "elle")):
            traits.append("feminine first name")
        return Mention(first, last, head, kind, nature, role, traits)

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

    def _role(self, opening: int, last: int) -> str:
        before, after = self.word(opening), self.word(last + 1)
        if after in ("'s", "'"):
            return "owner"
        finite = after in lex.AUXILIARIES or self.category(last + 1) in ("SAID", "VERB")
        if before in lex.PREPOSITIONS and not (finite and before in ("after", "as", "before")):
            return "oblique"
        opens = opening < 0 or before in _CLAUSE_MARKS or before in lex.SUBORDINATORS
        if not (finite or opens or self.word(last + 2) == "said" or before == "said"):
            return "object"
        seen = self._subject_seen or any(
            word in ("he", "she", "i", "we", "they") for word in self.lower[: max(opening, 0)]
        )
        self._subject_seen = True
        return "clause" if seen else "subject"


_parses: WeakKeyDictionary[Document, dict[int, Parse]] = WeakKeyDictionary()


def parse(document: Document, sentence: Sentence) -> Parse:
    """The sentence's parse, which is kept for as long as its document lives."""
    known = _parses.setdefault(document, {})
    if sentence.index not in known:
        known[sentence.index] = Parse(sentence.text)
    return known[sentence.index]
