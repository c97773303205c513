"""Topic concentration (Baumel et al., 2016): does a data set test relevance at all?"""

from collections.abc import Iterator, Sequence

import numpy as np

from excerpta import pipeline
from excerpta.corpus.pool import Pool
from excerpta.encoders import Encoders
from excerpta.errors import InputError
from excerpta.evaluation.concentration_result import (
    JUDGED_BY,
    LIMITS,
    MEASURES,
    QUERY_MODELS,
    RETRIEVAL_MODELS,
    Concentration,
)
from excerpta.evaluation.data_profile import profile_cluster, profile_question
from excerpta.evaluation.datasets import load_items
from excerpta.evaluation.items import Cluster, Item, by_cluster
from excerpta.evaluation.measures import Rouge
from excerpta.evaluation.signature import signature
from excerpta.evaluation.systems import Output
from excerpta.methods import build_method
from excerpta.metrics.bootstrap import estimate, paired_bootstrap
from excerpta.options import WORDS_PER_QUESTION, OptionArguments, Options
from excerpta.progress import track
from excerpta.summarizer import Place
from excerpta.topic import Focus

UNFILTERED = "klsum"


def concentration(
    data: Place, *, documents: Place | None = None, words: int = WORDS_PER_QUESTION
) -> Concentration:
    """Measure how much KLSum's summaries of `words` words gain when retrieval comes first.

    `data` is a JSON Lines file of questions, or a DUC folder, as for `evaluate`.
    """
    arguments: OptionArguments = {"words": words, "context": False, "always_answer": True}
    options = Options(**arguments)
    items = load_items(data, documents)
    if items[0].question is None:
        raise InputError(
            f'{data}: concentration is a matter of questions, and {items[0].id} has no "question".'
        )
    rouge = Rouge(items, None, None)
    pools = {cluster: Pool(cluster.documents) for cluster in by_cluster(items)}
    names = [UNFILTERED, *(_method(model, n) for model in RETRIEVAL_MODELS for n in LIMITS)]
    scores = {
        name: rouge.measure(list(_summaries(name, items, pools, options)))
        for name in track(names, "Curves")
    }

    def filtered(limit: int) -> np.ndarray:
        rows = [scores[_method(model, limit)][JUDGED_BY].rows for model in QUERY_MODELS]
        return np.asarray(np.mean(rows, axis=0))

    return Concentration(
        signature=signature(items, arguments, {"rouge": rouge.kind}),
        unfiltered={measure: estimate(scores[UNFILTERED][measure].rows) for measure in MEASURES},
        curves={
            measure: {
                model: [estimate(scores[_method(model, n)][measure].rows) for n in LIMITS]
                for model in RETRIEVAL_MODELS
            }
            for measure in MEASURES
        },
        gain=paired_bootstrap(filtered(LIMITS[0]), scores[UNFILTERED][JUDGED_BY].rows),
        fall=paired_bootstrap(filtered(LIMITS[0]), filtered(LIMITS[-1])),
        clusters=[profile_cluster(c.name, pools[c], own) for c, own in by_cluster(items).items()],
        questions=[profile_question(item, pools[item.cluster]) for item in items],
    )


def _method(model: str, limit: int) -> str:
    return f"two-stage-{model}:{limit}"


def _summaries(
    name: str, items: Sequence[Item], pools: dict[Cluster, Pool], options: Options
) -> Iterator[Output]:
    # The pipeline is run directly, so that all the methods share each cluster's terms.
    method = build_method(name, Encoders())
    for item in items:
        focus = Focus.question(item.question or "", item.references)
        yield Output.of(pipeline.run(method, [focus], pools[item.cluster], options))
