"""Texts that lay down rules: how to tell one, and the set phrases of its standard clauses."""

import re

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.scoring.cascade.roles import CLAUSES, roles_of
from excerpta.topic import Focus

_PRESCRIBES = re.compile(r"\b(?:shall|must|may|agrees?|will not|hereby)\b")


def prescriptiveness(pool: Pool) -> float:
    """From 0 for a story or a report to 1 for a text that mostly lays down rules. English only."""
    return float(np.interp(_share_of_rules(pool), (0.15, 0.3), (0, 1)))


def clause_cues(focus: Focus, pool: Pool) -> Floats:
    """Above 0 where a sentence is phrased as the clause that `focus` names, and else below.

    All 0 for any other topic, and outside a contract, where "term" or "disputes" mean other things.
    """
    clauses, purity = roles_of(focus, CLAUSES)
    if not purity or pool.language != "en":
        return np.zeros(len(pool))
    # A contract in plain language has fewer "shall"s, but much the same phrases.
    weight = purity * np.interp(_share_of_rules(pool), (0.08, 0.16), (0, 1))
    if not weight:
        return np.zeros(len(pool))
    return np.asarray(weight * np.max([clause.logits(pool) for clause in clauses], axis=0))


def _share_of_rules(pool: Pool) -> float:
    rules = pool.cached(_PRESCRIBES, lambda: sum(bool(_PRESCRIBES.search(t)) for t in pool.texts))
    return rules / len(pool)
