"""Roles such as "the method" or "the ruling", found by the cue phrases in `roles.toml`."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.scoring.cascade.matching import subject_words
from excerpta.text.words import stem, stems
from excerpta.topic import Focus

_MINORITY = re.compile(r"\bdissent|\bconcurr(?:ing|ence)", re.IGNORECASE)
_OPENS_MINORITY = re.compile(
    r"(?:\b(?:judge|justice|lord|lady)\b[^.]{0,60}|\bC?\.? ?J\.)[,(] ?(?:dissenting|concurring)\b"
    r"[^.]{0,40}\.?$(?<!\)\.)",  # but not a citation of one: "(Wren, J., dissenting)."
    re.IGNORECASE,
)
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
        texts = [text[:_LONGEST].lower() for text in pool.texts]
        cued = np.zeros(len(pool))
        for pattern, weight in self.cues:
            search = re.compile(rf"(?<!\w)(?:{pattern})").search
            cued += weight * np.array([search(text) is not None for text in texts])
        cued[1:] += self.carry * np.maximum(cued[:-1], 0)
        sections = [sentence.location.section or "" for sentence in pool]
        headed = {s: bool(re.search(self.heading, s, re.IGNORECASE)) for s in set(sections)}
        logits = self.bias + cued + self.heading_weight * np.array([headed[s] for s in sections])
        if self.minority_weight:
            logits += self.minority_weight * _in_minority(pool)
        logits -= self.shortness * np.maximum(1 - pool.lengths / 10, 0)
        return np.asarray(logits + self.late * pool.places)


def _in_minority(pool: Pool) -> Floats:
    inside = np.array([bool(_MINORITY.search(s.location.section or "")) for s in pool], dtype=float)
    for span in pool.ranges:
        # Near the top, such a line only lists who wrote what.
        later = span[len(span) // 4 :]
        opening = next((at for at in later if _OPENS_MINORITY.search(pool.texts[at][:200])), None)
        if opening is not None:
            inside[opening : span.stop] = 1
    return inside


@cache
def all_roles() -> tuple[Role, ...]:
    table = tomllib.loads(files(__package__).joinpath("roles.toml").read_text(encoding="utf-8"))
    common = table.pop("common")
    return tuple(
        Role(
            **entry
            | {
                "name": name,
                "names": frozenset(stems(entry["names"])),
                "words": frozenset(stems(f"{entry['names']} {entry['words']} {common}")),
                "cues": tuple(map(tuple, entry["cues"])),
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
