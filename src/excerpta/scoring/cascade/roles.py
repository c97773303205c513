"""Roles such as "the method" or "the ruling", found by the cue phrases in `roles.toml`."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.document import BODY, Sentence
from excerpta.scoring.cascade.matching import subject_words
from excerpta.text.words import stem, stems
from excerpta.topic import Focus

_MINORITY = re.compile(r"\bdissent|\bconcurr(?:ing|ence)", re.IGNORECASE)
_OPENS_MINORITY = re.compile(
    r"(?:\b(?:judge|justice|lord|lady)\b[^.]{0,100}|\bC?\.? ?J\.)"
    r"(?:[,(] ?(?:dissenting|concurring)\b[^.]{0,40}| dissenting)"
    r"\.?$(?<!\)\.)",  # but not a citation of one: "(Wren, J., dissenting)."
    re.IGNORECASE,
)
_I_DISSENT = r"\bI (?:must |therefore |respectfully )*dissent\b"
_WRITES_APART = re.compile(
    rf"(?:[^“\"]{{0,60}}, )?(?:{_I_DISSENT}|I concur in the (?:judgment|result)\b)"
)
_TITLE = r"(?:lord|lady|baroness|sir|dame|mrs?\.? justice)"
# As British courts head an opinion: "LORD WREN (with whom Lady Ash agrees)", "Lady Justice Ash:".
_AUTHOR = re.compile(
    rf"(?=[A-Z]{{2}})(?i:{_TITLE}) [A-Z][A-Z'’-]+\b[A-Z ,'’-]*(?:$|[:(])"
    rf"|(?i:{_TITLE})(?: [A-Z][\w'’-]+){{1,4}} ?(?:$|:$|\((?:with whom|dissenting))"
    r"|(?:[A-Z][A-Z'’-]+ ){1,2}L?J:?$"
)
_JUDGE = re.compile(rf"\b{_TITLE} |\bL?J\b", re.IGNORECASE)
_VOTES = [  # the firmest wording first
    re.compile(pattern)
    for pattern in (
        r"\b(?:I|[Ww]e),? (?:\w+,? ){0,2}would,? (?:(?!not )\w+,? ){0,2}(allow|dismiss) "
        r"(?:\S+ ){0,4}(?<!cross.)appeal",
        r"^(?!.*\b(?:submit|argue|contend|[Ii]f\b|whether)).*(?<!cross.)\bappeals? "
        r"(?:should|must) (?:\w+ )?be (allow|dismiss)",
        r"\bI would (?:\w+ )?have (allow|dismiss)ed (?:\S+ ){1,3}appeal",
    )
]
_OUTVOTED = re.compile(
    rf"{_I_DISSENT}|\bI (?:am|find myself) in (?:a|the) minority|\(dissenting\)\W*$"
)
_UNNAMED_LEAD_VOTES = 3  # a leading opinion with no heading may speak for judges who wrote nothing
_CLOSING = 10  # sentences; an opinion ends with the main appeal, then the lesser ones
_FIRST_FADES = 5.0  # the sum of earlier logits at which "@first" has fallen to about a third
_LONGEST = 600  # characters; cues stand early in a sentence, and some patterns look far ahead


@dataclass(frozen=True, kw_only=True)
class Role:
    name: str
    names: frozenset[str]
    words: frozenset[str]
    cues: tuple[tuple[str, float], ...]
    bias: float
    late: float = 0
    carry: float = 0
    shortness: float = 1.5
    heading: str = "(?!)"
    heading_weight: float = 0
    minority_weight: float = 0
    """Added in a dissent or concurrence, which does not speak for the court."""

    def logits(self, pool: Pool) -> Floats:
        """How clearly each sentence has this role; above 0 means more likely than not."""
        return pool.cached(self, lambda: self._logits(pool))

    def _logits(self, pool: Pool) -> Floats:
        cued, around = np.zeros(len(pool)), np.zeros(len(pool))
        first_weight = 0.0
        for cue, weight in self.cues:
            if cue == "@first":
                first_weight = weight
            elif cue == "@later_opinion":
                around += weight * _opinions(pool).later
            elif cue.startswith("@near "):
                around += weight * _share_nearby(_matches(cue.removeprefix("@near "), pool))
            else:
                cued += weight * _matches(cue, pool)
        cued[1:] += self.carry * np.maximum(cued[:-1], 0)
        sections = [sentence.location.section or "" for sentence in pool]
        headed = {s: bool(re.search(self.heading, s, re.IGNORECASE)) for s in set(sections)}
        logits = self.bias + cued + self.heading_weight * np.array([headed[s] for s in sections])
        if self.minority_weight:
            logits += self.minority_weight * _opinions(pool).minority
        logits -= self.shortness * np.maximum(1 - pool.lengths / 10, 0)
        logits += around + self.late * pool.places
        if first_weight:
            logits += first_weight * _firstness(logits, pool)
        return np.asarray(logits)


def _matches(pattern: str, pool: Pool) -> Floats:
    """1 for each sentence that has the pattern. Roles that share a pattern search for it once."""

    def search_all() -> Floats:
        texts = pool.cached(_matches, lambda: [text[:_LONGEST].lower() for text in pool.texts])
        search = re.compile(rf"(?<!\w)(?:{pattern})").search
        return np.array([search(text) is not None for text in texts], dtype=float)

    return pool.cached((_matches, pattern), search_all)


def _share_nearby(matches: Floats) -> Floats:
    """Of the two sentences before each one and the two after it."""
    padded = np.pad(matches, 2)
    return np.asarray((padded[:-4] + padded[1:-3] + padded[3:-1] + padded[4:]) / 4)


def _firstness(logits: Floats, pool: Pool) -> Floats:
    """Up to 1 for a document's first sentence with the role, then less; 0 for one without it."""
    clarity = np.maximum(logits, 0)
    before = np.cumsum(clarity) - clarity
    before -= before[np.arange(len(pool)) - pool.depths]
    return np.asarray(np.minimum(clarity, 1) * np.exp(-before / _FIRST_FADES))


@dataclass(frozen=True)
class _Opinions:
    """For each sentence, 1 or 0: in whose opinion it stands."""

    minority: Floats
    later: Floats
    """After the first opinion of the majority."""


def _opinions(pool: Pool) -> _Opinions:
    def find() -> _Opinions:
        sections = [sentence.location.section or "" for sentence in pool]
        apart = {section: _heads_minority(section) for section in set(sections)}
        minority = np.array([apart[section] for section in sections], dtype=float)
        later = np.zeros(len(pool))
        for span in pool.ranges:
            opinions = _by_author(pool.document_at(span.start).sentences)
            indices = np.array([pool[position].index for position in span])
            starts = _minority_starts(opinions)
            lead = opinions[starts.index(None) if None in starts else 0]
            later[span] = indices > lead[-1].index
            for opinion, start in zip(opinions, starts, strict=True):
                if start is not None:
                    minority[span] += (indices >= start) & (indices <= opinion[-1].index)
        return _Opinions(np.minimum(minority, 1), later)

    return pool.cached(_opinions, find)


def _heads_minority(section: str) -> bool:
    # One judge's heading may be read as nested in another's, so only the last of them counts.
    headings = section.split(" / ")
    own = max((at for at, heading in enumerate(headings) if _AUTHOR.match(heading)), default=0)
    return any(map(_MINORITY.search, headings[own:]))


def _by_author(sentences: Sequence[Sentence]) -> list[Sequence[Sentence]]:
    """A judgment cut at each line that names the next opinion's author."""
    cuts = [at for at, sentence in enumerate(sentences) if _AUTHOR.match(sentence.text)]
    # A cover page lists the judges in the same form, so a name must be followed by prose.
    parts = [sentences[a:b] for a, b in pairwise([0, *cuts, len(sentences)])]
    return [part for part in parts if any(map(_is_prose, part))] or [sentences]


def _is_prose(sentence: Sentence) -> bool:
    return sentence.kind == BODY and sentence.text.rstrip("\"”’')").endswith(".")


def _minority_starts(opinions: list[Sequence[Sentence]]) -> list[int | None]:
    """For each opinion, the index of the sentence from which it does not speak for the court."""
    outvoted = _outvoted(opinions) if len(opinions) > 1 else [False]
    return [
        opinion[0].index if lost else _labelled_start(opinion)
        for opinion, lost in zip(opinions, outvoted, strict=True)
    ]


def _outvoted(opinions: list[Sequence[Sentence]]) -> list[bool]:
    """British dissents often carry no label, so the judges' votes are counted."""
    votes = [_vote(opinion) for opinion in opinions]
    admits = [any(_OUTVOTED.search(sentence.text) for sentence in opinion) for opinion in opinions]
    tally: Counter[str] = Counter()
    for opinion, vote, admitted in zip(opinions, votes, admits, strict=True):
        if vote and not admitted:
            named = _AUTHOR.match(opinion[0].text)
            tally[vote] += len(_JUDGE.findall(opinion[0].text)) if named else _UNNAMED_LEAD_VOTES
    carried = max(tally, key=tally.__getitem__, default=None)  # in a tie, the earlier opinion's
    return [
        vote != carried if vote else admitted for vote, admitted in zip(votes, admits, strict=True)
    ]


def _labelled_start(sentences: Sequence[Sentence]) -> int | None:
    # Near the top, such a line only lists who wrote what.
    for sentence in sentences[len(sentences) // 4 :]:
        text = sentence.text[:200]
        if sentence.kind == BODY and (_OPENS_MINORITY.search(text) or _WRITES_APART.match(text)):
            return sentence.index
    return None


def _vote(opinion: Sequence[Sentence]) -> str | None:
    """Whether its author would "allow" or "dismiss" the appeal."""
    mentions = [sentence for sentence in opinion if "appeal" in sentence.text]
    for wording in _VOTES:
        votes = [(s.index, match[1]) for s in mentions if (match := wording.search(s.text))]
        if votes:
            return next(vote for index, vote in votes if index > votes[-1][0] - _CLOSING)
    return None


@cache
def all_roles() -> tuple[Role, ...]:
    table = tomllib.loads(files(__package__).joinpath("roles.toml").read_text(encoding="utf-8"))
    common, phrases = table.pop("common"), table.pop("phrases")

    def spelled_out(cue: str) -> str:
        return re.sub(r"<(\w+)>", lambda name: f"(?:{phrases[name[1]]})", cue)

    return tuple(
        Role(
            **entry
            | {
                "name": name,
                "names": frozenset(stems(entry["names"])),
                "words": frozenset(stems(f"{entry['names']} {entry['words']} {common}")),
                "cues": tuple((spelled_out(cue), weight) for cue, weight in entry["cues"]),
            }
        )
        for name, entry in table.items()
    )


def roles_of(focus: Focus) -> tuple[list[Role], float]:
    """The roles that a focus names best, and how far it asks for nothing else: from 0 to 1.

    "The outcome" names several roles wholly; "the method of payment" names one, but asks for more.
    """
    asked = [stem(word) for word in subject_words(focus.query)]
    own_name = set(stems(focus.name))
    shares = {
        role: sum(word in role.words for word in asked) / len(asked)
        for role in all_roles()
        if role.names.intersection(asked)
    }
    fits = {role: share + 0.15 * bool(role.names & own_name) for role, share in shares.items()}
    best = [role for role, fit in fits.items() if fit > max(fits.values()) - 0.05]
    share = max((shares[role] for role in best), default=0)
    return best, float(np.clip((share - 0.5) / 0.25, 0, 1))
