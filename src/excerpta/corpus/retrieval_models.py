"""The retrieval models of Baumel et al. (2016). Each scores every row; more is more relevant."""

from collections.abc import Callable

import numpy as np

from excerpta.corpus.bags import Bags, distribution, with_values
from excerpta.corpus.pool import Floats
from excerpta.topic import Focus

RetrievalModel = Callable[[Focus, Bags], Floats]

OWN_SHARE = 0.6
"""A row's language model is this much its own distribution, and the rest the pool's."""
FEEDBACK_ROWS = 50
GOLD_SMOOTHING = 0.001
"""Added to the references' count of every term."""


def tfidf_cosine(focus: Focus, bags: Bags) -> Floats:
    """The cosine of each row's tf-idf vector with the query's."""
    query = bags.query(focus) * bags.idf
    return np.asarray(bags.tfidf @ query / (np.linalg.norm(query) or 1))


def lavrenko_croft(focus: Focus, bags: Bags) -> Floats:
    """Lavrenko and Croft's relevance model: P(w|R) is the sum of P(w|d) P(query|d) over the best d.

    The best row has the lowest KL(R || row).
    """
    likelihood = _log_likelihood(bags.query(focus), bags)
    best = np.argsort(-likelihood, kind="stable")[:FEEDBACK_ROWS]
    weights = distribution(np.exp(likelihood[best] - likelihood.max()))
    model = OWN_SHARE * (weights @ bags.shares[best]) + (1 - OWN_SHARE) * bags.background
    return _log_likelihood(model, bags)


def gold(focus: Focus, bags: Bags) -> Floats:
    """KL(row || references), negated. It reads the references, so it is an upper bound only."""
    wanted = distribution(bags.bag(focus.references) + GOLD_SMOOTHING)
    shares = bags.shares
    parts = with_values(shares, shares.data * np.log(shares.data / wanted[shares.indices]))
    return np.where(bags.sizes > 0, -parts.sum(axis=1), -np.inf)


def _log_likelihood(weights: Floats, bags: Bags) -> Floats:
    """The sum of weight(w) log P(w|row). Leaving out what all rows share keeps it sparse."""
    floor = (1 - OWN_SHARE) * bags.background[bags.shares.indices]
    return np.asarray(
        with_values(bags.shares, np.log1p(OWN_SHARE * bags.shares.data / floor)) @ weights
    )
