"""The presets: each is a retriever, a scorer and a selector. Help, docs and tests read this."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from excerpta.errors import UsageError
from excerpta.hints import did_you_mean

if TYPE_CHECKING:  # the parts import NumPy, which `--help` must not wait for
    from excerpta.corpus.pool import Retriever
    from excerpta.encoders import Encoders
    from excerpta.scoring.scorer import Scorer
    from excerpta.selection.selector import Selector

DEFAULT_METHOD = "default"
PASSAGE_WORDS = 750
"""What a two-stage method keeps, unless its name says otherwise: `two-stage-tfidf:1500`."""


@dataclass(frozen=True, kw_only=True)
class Method:
    """The parts that the pipeline runs, and how it treats their results."""

    scorer: "Scorer"
    selector: "Selector"
    retriever: "Retriever | None" = None
    calibrated: bool = False
    """Scores from 0.5 up are on the topic. Otherwise any score above 0 is."""
    drop_repeats: bool = False
    sets_length: bool = False
    """Without a budget, the selector decides when to stop."""


@dataclass(frozen=True)
class Preset:
    """A method's line in the help, and how to build it. Models load when they are first used."""

    description: str
    build: "Callable[[Encoders], Method]"
    with_words: Callable[[int], Method] | None = None
    """How to build `name:N`, if the method takes an N."""
    upper_bound: bool = False
    """It reads the reference summaries, so it shows what is in reach and is of no other use."""


def _cascade(encoders: "Encoders", *, quick: bool = False) -> Method:
    from excerpta.scoring.cascade import Cascade
    from excerpta.selection.cover import WeightedCover

    return Method(
        scorer=Cascade(encoders, quick=quick),
        selector=WeightedCover(),
        calibrated=True,
        drop_repeats=True,
    )


def _lead(_: "Encoders") -> Method:
    from excerpta.scoring.lead import Lead
    from excerpta.selection.selector import BestFirst

    return Method(scorer=Lead(), selector=BestFirst())


def _keyword(_: "Encoders") -> Method:
    from excerpta.scoring.keyword import Keyword
    from excerpta.selection.selector import BestFirst

    return Method(scorer=Keyword(), selector=BestFirst())


def _oracle(_: "Encoders") -> Method:
    from excerpta.selection.oracle import Oracle

    return Method(scorer=Oracle(), selector=Oracle(), sets_length=True)


def _lexrank(_: "Encoders") -> Method:
    from excerpta.scoring.lexrank import LexRank
    from excerpta.selection.selector import BestFirst

    return Method(scorer=LexRank(), selector=BestFirst(), drop_repeats=True)


def _textrank(_: "Encoders") -> Method:
    from excerpta.scoring.textrank import TextRank
    from excerpta.selection.selector import BestFirst

    return Method(scorer=TextRank(), selector=BestFirst(), drop_repeats=True)


def _mmr(_: "Encoders") -> Method:
    from excerpta.scoring.bag_of_words import SentenceCosine
    from excerpta.selection.mmr import MarginalRelevance

    return Method(scorer=SentenceCosine(), selector=MarginalRelevance())


def _klsum(_: "Encoders") -> Method:
    from excerpta.scoring.bag_of_words import Uniform
    from excerpta.selection.klsum import KLSum

    return Method(scorer=Uniform(), selector=KLSum())


def _biased_lexrank(_: "Encoders") -> Method:
    from excerpta.scoring.lexrank import BiasedLexRank
    from excerpta.selection.selector import BestFirst

    return Method(scorer=BiasedLexRank(), selector=BestFirst(), drop_repeats=True)


def _relsum(_: "Encoders") -> Method:
    from excerpta.scoring.bag_of_words import DocumentRelevance
    from excerpta.selection.klsum import KLSum

    return Method(scorer=DocumentRelevance(), selector=KLSum())


def _kl_threshold(_: "Encoders") -> Method:
    from excerpta.corpus.cutoffs import WhileDivergent

    return _klsum_after(WhileDivergent())


def _tfidf_klsum(_: "Encoders") -> Method:
    from excerpta.corpus.cutoffs import TopDocuments

    return _klsum_after(TopDocuments())


def _tfidf_passages(words: int) -> Method:
    from excerpta.corpus.cutoffs import TopPassages
    from excerpta.corpus.retrieval_models import tfidf_cosine

    return _klsum_after(TopPassages(tfidf_cosine, words))


def _lavrenko_croft_passages(words: int) -> Method:
    from excerpta.corpus.cutoffs import TopPassages
    from excerpta.corpus.retrieval_models import lavrenko_croft

    return _klsum_after(TopPassages(lavrenko_croft, words))


def _gold_passages(words: int) -> Method:
    from excerpta.corpus.cutoffs import GoldPassages
    from excerpta.scoring.bag_of_words import Uniform
    from excerpta.selection.klsum import KLSum

    return Method(retriever=GoldPassages(words), scorer=Uniform(), selector=KLSum())


def _klsum_after(retriever: "Retriever") -> Method:
    from excerpta.scoring.bag_of_words import UniformIfMatched
    from excerpta.selection.klsum import KLSum

    return Method(retriever=retriever, scorer=UniformIfMatched(), selector=KLSum())


def _two_stage(ranking: str, build: Callable[[int], Method], upper_bound: bool = False) -> Preset:
    description = f"KLSum on the best N words of passages, by {ranking}"
    return Preset(description, lambda _: build(PASSAGE_WORDS), build, upper_bound)


PRESETS = {
    DEFAULT_METHOD: Preset("word match, then a cross-encoder on the best", _cascade),
    "quick": Preset("the default, reading less for a question", partial(_cascade, quick=True)),
    "lead": Preset("the opening sentences", _lead),
    "keyword": Preset("the sentences with most of a topic's keywords", _keyword),
    "oracle": Preset("the sentences that best match the reference", _oracle, upper_bound=True),
    "lexrank": Preset("the most central sentences, by tf-idf cosine", _lexrank),
    "textrank": Preset("the most central sentences, by shared words", _textrank),
    "mmr": Preset("close to the query, and far from what is already chosen", _mmr),
    "klsum": Preset("sentences whose words are distributed like the whole text's", _klsum),
    "biased-lexrank": Preset("LexRank, drawn towards the query", _biased_lexrank),
    "relsum": Preset("KLSum, with documents weighted by relevance", _relsum),
    "kl-threshold": Preset("KLSum on the best documents, until one adds little", _kl_threshold),
    "tfidf-klsum": Preset("KLSum on the five best documents", _tfidf_klsum),
    "two-stage-tfidf": _two_stage("tf-idf", _tfidf_passages),
    "two-stage-lavrenko-croft": _two_stage("a relevance model", _lavrenko_croft_passages),
    "two-stage-gold": _two_stage("likeness to the references", _gold_passages, upper_bound=True),
}


def find_preset(name: str) -> Preset:
    """The row for `name`, or for `name:N`."""
    name = name.partition(":")[0]
    if name not in PRESETS:
        hint = did_you_mean(name, PRESETS)
        raise UsageError(f"There is no method {name!r}.{hint} The methods: {', '.join(PRESETS)}.")
    return PRESETS[name]


def build_method(name: str, encoders: "Encoders") -> Method:
    """The preset called `name`. A two-stage method's may end in its number of words: `:750`."""
    preset = find_preset(name)
    base, colon, words = name.partition(":")
    if not colon:
        return preset.build(encoders)
    if preset.with_words is None:
        raise UsageError(f"The method {base} takes no number. Write it as {base}, not {name!r}.")
    if not re.fullmatch("[1-9][0-9]{0,8}", words):
        raise UsageError(f"{name!r} must end in a number of words, as in {base}:{PASSAGE_WORDS}.")
    return preset.with_words(int(words))
