"""Roles such as "the method" or "the ruling", found by the cue phrases in `roles.toml`."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.scoring.cascade.matching import subject_words
from excerpta.scoring.cascade.opinions import opinions_in
from excerpta.text.words import stem, stems
from excerpta.topic import Focus

ROLES, CLAUSES = "roles.toml", "clauses.toml"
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
                around += weight * opinions_in(pool).later
            elif cue.startswith("@after "):
                around[1:] += weight * _matches(cue.removeprefix("@after "), pool)[:-1]
            elif cue.startswith("@near "):
                around += weight * _share_nearby(_matches(cue.removeprefix("@near "), pool))
            else:
                cued += weight * _matches(cue, pool)
        cued[1:] += self.carry * np.maximum(cued[:-1], 0)
        sections = [sentence.location.section or "" for sentence in pool]
        headed = {s: bool(re.search(self.heading, s, re.IGNORECASE)) for s in set(sections)}
        logits = self.bias + cued + self.heading_weight * np.array([headed[s] for s in sections])
        if self.minority_weight:
            logits += self.minority_weight * opinions_in(pool).minority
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


@cache
def all_roles(file: str = ROLES) -> tuple[Role, ...]:
    table = tomllib.loads(files(__package__).joinpath(file).read_text(encoding="utf-8"))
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


def roles_of(focus: Focus, file: str = ROLES) -> tuple[list[Role], float]:
    """The roles that a focus names best, and how far it asks for nothing else: from 0 to 1.

    "The outcome" names several roles wholly; "the method of payment" names one, but asks for more.
    """
    asked = [stem(word) for word in subject_words(focus.query)]
    own_name = set(stems(focus.name))
    shares = {
        role: sum(word in role.words for word in asked) / len(asked)
        for role in all_roles(file)
        if role.names.intersection(asked)
    }
    fits = {role: share + 0.15 * bool(role.names & own_name) for role, share in shares.items()}
    best = [role for role, fit in fits.items() if fit > max(fits.values()) - 0.05]
    share = max((shares[role] for role in best), default=0)
    return best, float(np.clip((share - 0.5) / 0.25, 0, 1))
