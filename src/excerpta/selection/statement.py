"""A sentence reduced to what it states, so that two wordings can be compared."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from excerpta.text.words import UNSPACED_RUN, stem, words

Term = tuple[str, int]
"""A stem, and how often it has already occurred in its sentence."""

_TOKEN = re.compile(
    r"(?<![\w.])[-−+]?\.?\d+(?:[-–/:.,]\d+)*"  # a number, with its sign and its parts
    r"|[%$€£¥<>≤≥=+?]|[,;:()\"“”—–，；、]"
    r"|[^\s%$€£¥<>≤≥=+?,;:()\"“”—–，；、/-]+"
)
_PAUSES = frozenset(',;:()"“”—–，；、')
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\bcan(?:not|'t)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"'ll\b", " will"),
        (r"'(?:s|re|ve|d|m)\b", ""),
        (r"\bper ?cent\b", "%"),
        (r"(?<=\d),(?=\d{3}\b)", ""),
        (rf"\b({_MONTHS}) (\d\d?)(?:st|nd|rd|th)?\b", r"\2 \1"),
        (UNSPACED_RUN.pattern, r" \g<0> "),
    ]
]
_PASSIVE = re.compile(r"\b(?:is|are|was|were|be|been|being) (?:\w+ly |not )?\w+ by\b")
_ENGLISH = frozenset("the and that with are this from have has were which your".split())
_CLAUSE_OPENERS = frozenset("and but that said says because while so".split())

_FILLER = frozenset(
    """a about according actually addition additionally also am an announced any are as at be been
    being but by certain confirmed currently do does during each every example examples furthermore
    has have having however in indeed instance into is it its just moreover now of official
    officials on other own really reported said say says several simply so some stated still such
    that the there therefore these this those thus various very which who with""".split()
)
# A sentence may drop or gain one of these, but not trade it for another of its kind.
_CONTRASTS = [
    {word: choice for choice in kind.split() for word in choice.split("/")}
    for kind in [
        "will/would was/were/did/had",
        "and or",
        "to for",
        "all/each/every/any some/several/certain",
        "he/him/his she/her they/them/their i/me/my we/us/our you/your",
    ]
]
_SKIPPED = _FILLER.union(*_CONTRASTS)
_NEGATIONS = frozenset("neither never no nobody non none nor not nothing without".split())
_REVERSALS = _NEGATIONS | frozenset(
    """allegedly almost barely denied denies deny doubt doubts except fail failed fails false
    falsely few hardly if lack lacked lacks little myth rarely refuse refused refuses reject
    rejected rejects seldom stop stopped stops unable unless unlikely until untrue whether wrong
    wrongly ?""".split()
)
_DECISIVE = _REVERSALS | frozenset(
    """above after against anti before below billion down eighth fifth first former fourth half
    higher hundred last least less lower may million more most must ninth off only out over second
    seventh should sixth tenth third thousand twice under up % $ € £ ¥ < > ≤ ≥ = +""".split()
)
_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()
_TENS = "thirty forty fifty sixty seventy eighty ninety".split()
_SAME_MEANING = """
    about/approximately/roughly allow/permit almost/nearly before/prior big/large
    buy/bought/purchase child/children choose/chose/chosen/select close/shut company/firm
    doctor/physician earthquake/quake end/finish enough/sufficient fall/fell/fallen find/found
    get/obtain/receive give/gave/given help/assist home/house illness/disease injured/hurt/wounded
    main/chief make/made may/might/can/could medicine/medication must/shall need/require
    people/person/individual quickly/rapidly reduce/decrease repair/mend rise/rose/risen show/shown
    start/begin/began/begun strike/struck/hit take/took/taken usual/normal/typical worker/employee
"""
_SYNONYMS = {
    **{stem(word): str(value) for value, word in enumerate(_NUMBERS)},
    **{stem(word): str(30 + 10 * place) for place, word in enumerate(_TENS)},
    **{stem(w): group.split("/")[0] for group in _SAME_MEANING.split() for w in group.split("/")},
}


class Statement:
    """A sentence's terms in order. The lists of words are English; other words all count."""

    def __init__(self, text: str) -> None:
        text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("\u00ad", "-")
        for pattern, replacement in _SPELLINGS:
            text = pattern.sub(replacement, text)
        tokens = list(_tokens(text))
        self.wording = tuple(word for word, _ in tokens if word not in _PAUSES) or (text,)
        """Equal for sentences that differ only in case, spacing and punctuation."""
        self.english = not _ENGLISH.isdisjoint(self.wording)
        self.passive = bool(_PASSIVE.search(text))
        self.contrasts = [{kind[w] for w in self.wording if w in kind} for kind in _CONTRASTS]
        self.terms: dict[Term, int] = {}
        """Each term's place. A negation is part of the term after it."""
        self.decisive: set[str] = set()
        """Stems that make a finding another one: names, numbers, negations, limits."""
        self.reversals: list[int] = []
        """The places of terms that may deny what is said near them, or make it conditional."""
        self.breaks = {0}
        """The places where a clause may begin."""
        self._read(tokens)

    def _read(self, tokens: list[tuple[str, bool]]) -> None:
        counts: Counter[str] = Counter()
        negated = False
        for at, (word, is_name) in enumerate([*tokens, ("", False)]):
            if word in _PAUSES or word in _CLAUSE_OPENERS:
                self.breaks.add(len(self.terms))
            plain = word if is_name else _SYNONYMS.get(stem(word), word)
            skipped = plain in _SKIPPED and not is_name and not (word == "to" and counts["from"])
            if word in _PAUSES or skipped or not (word or negated):
                continue
            if word in _NEGATIONS and not negated:
                negated = True
                continue
            term = "not " * negated + stem(plain)
            if negated or plain in _REVERSALS:
                self.reversals.append(len(self.terms))
            if negated or is_name or not at or plain in _DECISIVE or not plain.isalpha():
                self.decisive.add(term)
            self.terms[term, counts[term]] = len(self.terms)
            counts[term] += 1
            negated = False
        self.breaks.add(len(self.terms))


def _tokens(text: str) -> Iterator[tuple[str, bool]]:
    """Lower-case words, numbers, signs and pauses, each with whether it looks like a name."""
    shouted = text.isupper()
    for at, token in enumerate(_TOKEN.findall(text)):
        if len(token) == 1 and not token.isalnum() and token not in ".!'。":
            yield token, False
        elif token[-1].isdigit() and not token[0].isalpha():
            yield token.replace("−", "-").replace("–", "-"), False
        else:
            named = at > 0 and token[0].isupper() and token != "I" and not shouted
            for word in words(token):
                # "Plan A", "US" and "May" are names, but "The" after a colon is not.
                yield word, named and (word not in _SKIPPED or token.isupper())
