"""Which parts of a judgment speak for the court, and which are one judge's own opinion."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.document import BODY, Sentence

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


@dataclass(frozen=True)
class Opinions:
    """For each sentence, 1 or 0: in whose opinion it stands."""

    minority: Floats
    later: Floats
    """After the first opinion of the majority."""


def opinions_in(pool: Pool) -> Opinions:
    def find() -> Opinions:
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
        return Opinions(np.minimum(minority, 1), later)

    return pool.cached(Opinions, find)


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
