"""Proposes the domains of a corpus (Gupta 2020, 6.1) and the topics of a domain (3, 7.1)."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

import numpy as np

from excerpta.corpus.pool import Floats, Pool, Positions
from excerpta.document import Document
from excerpta.encoders import Encoders
from excerpta.errors import InputError, UsageError
from excerpta.learning.assignment import assign_topics
from excerpta.learning.clustering import by_position, condensed, tfidf, unseeded_clusters
from excerpta.learning.examples import as_documents, summary_of
from excerpta.learning.learners import ASSIGNMENTS
from excerpta.text.language import detect_language
from excerpta.text.words import count_words, stems, words
from excerpta.topic import Topic, choose_topics

TOPICS = 6
DOMAINS = 5
TERMS = 8
SEEDS = 12
"""The thesis asks for 10 to 15 seed sentences a topic."""
SAMPLE = 3000
"""Topics are proposed from about this many sentences, drawn at random."""
SHORTEST, LONGEST = 6, 60
"""The words of a document's sentence that can stand as an example."""
OTHER = "other"
Sources = Iterable[Mapping[str, Any] | Document]


@dataclass(frozen=True, kw_only=True)
class Domain:
    """Documents about the same thing, the most typical first."""

    terms: tuple[str, ...]
    documents: tuple[Document, ...] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A topic to edit and learn, with its share of the sentences and what is typical of them."""

    topic: Topic
    share: float
    terms: tuple[str, ...]
    sentences: tuple[str, ...]


def discover_domains(
    documents: Sources, count: int | None = None, *, keywords: str | Iterable[str] = ()
) -> list[Domain]:
    """`count` domains by tf-idf k-means, the largest first; or the one that has all `keywords`."""
    wanted = [keywords] if isinstance(keywords, str) else list(keywords)
    if wanted and count is not None:
        raise UsageError("Give either a count of domains or keywords, not both.")
    if not all(map(words, wanted)):
        raise UsageError("A keyword needs a letter or a digit.")
    corpus = [document for document in as_documents(documents) if document.text.strip()]
    if wanted:
        groups = np.array([0 if _has_all(document, wanted) else -1 for document in corpus], np.intp)
        if 0 not in groups:
            raise InputError(
                f"None of the {len(corpus)} documents has {' and '.join(wanted)}. Try others."
            )
    else:
        count = _checked(count, DOMAINS, len(corpus), "documents")
    profile = _Profile([document.text for document in corpus])
    if count:
        groups = unseeded_clusters(condensed(profile.rows, count), count)
    domains = [
        Domain(
            terms=profile.terms(groups == group),
            documents=tuple(corpus[i] for i in profile.typical(groups == group)),
        )
        for group in np.unique(groups[groups >= 0])
    ]
    return sorted(domains, key=lambda domain: -len(domain.documents))


def discover_topics(
    documents: Sources,
    count: int | None = None,
    *,
    seeds: str | Topic | Iterable[str | Topic] | None = None,
    assign: str = "meaning",
    summaries: bool = True,
    encoder: str | PathLike[str] | None = None,
) -> list[Proposal]:
    """Propose `count` topics and a bin for the rest, or else fill in the topics given as `seeds`.

    It reads the documents' summaries, or their own sentences if they have none or `summaries` is
    false. `assign` groups them by "meaning", by tf-idf "kmeans" or by "position".
    """
    seeded = choose_topics(seeds)
    if seeded and count is not None:
        raise UsageError("Give either a count of topics or topics to start from, not both.")
    if assign not in ASSIGNMENTS:
        raise UsageError(f"assign must be one of {', '.join(ASSIGNMENTS)}, not {assign!r}.")
    groups = _sentences(as_documents(documents), summaries)
    texts = [text for group in groups for text in group]
    count = _checked(len(seeded) or count, TOPICS, len(texts) - 1, "sentences")
    encoders, profile = Encoders(encoder), _Profile(texts)
    if seeded:
        index = {topic.name: i for i, topic in enumerate(seeded)}
        rest = next((i for i, topic in enumerate(seeded) if topic.ignore), count)
        names = assign_topics(groups, seeded, assign, encoders)
        found = np.array([rest if n is None else index[n] for group in names for n in group])
    elif assign == "position":
        found = np.array([i for group in groups for i in by_position(len(group), count)])
    else:
        if assign == "meaning":
            profile.space = encoders.encoder(detect_language(" ".join(texts))).encode(texts)
        found = _with_bin(profile, count)
    proposals: list[Proposal] = []
    for i in sorted({*range(len(seeded)), *found.tolist()}):
        start = seeded[i] if i < len(seeded) else Topic(OTHER, ignore=True) if i == count else None
        taken = {proposal.topic.name for proposal in proposals}
        proposals.append(_propose(profile, found == i, start, taken))
    return proposals


class _Profile:
    """Describes groups of texts. A group is a mask over them."""

    def __init__(self, texts: Sequence[str]) -> None:
        vectorizer = tfidf(texts)
        self.texts = texts
        self.rows = self.space = vectorizer.transform(texts)
        self._names = vectorizer.get_feature_names_out()

    def terms(self, members: Any) -> tuple[str, ...]:
        """The words that most set the group apart from the rest."""
        if not members.any():
            return ()
        weights = _mean(self.rows[members]) - (0 if members.all() else _mean(self.rows[~members]))
        ranked = (self._names[i] for i in np.argsort(-weights, kind="stable") if weights[i] > 0)
        return tuple(term for term in ranked if term.isalpha() and len(term) > 1)[:TERMS]

    def closeness(self, members: Any) -> Floats:
        """Each member's mean cosine with the members."""
        return np.asarray(self.space[members] @ _mean(self.space[members]))

    def typical(self, members: Any) -> list[int]:
        if not members.any():
            return []
        order = np.argsort(-self.closeness(members), kind="stable")
        return [int(i) for i in np.flatnonzero(members)[order]]


def _mean(rows: Any) -> Floats:
    return np.asarray(rows.mean(axis=0)).ravel()


def _checked(count: int | None, usual: int, most: int, unit: str) -> int:
    if count is not None and not (isinstance(count, int) and count > 0):
        raise UsageError(f"count must be a whole number from 1 up, not {count!r}.")
    if most < (count or 1):
        raise InputError(f"There are too few {unit} for {count or 'any'} groups. Give more.")
    return count or min(usual, max(most // 2, 1))


def _has_all(document: Document, keywords: Sequence[str]) -> bool:
    text = f" {' '.join(stems(document.text, document.language))} "
    return all(f" {' '.join(stems(word, document.language))} " in text for word in keywords)


def _sentences(documents: list[Document], summaries: bool) -> list[list[str]]:
    """Each summary's or document's sentences. A sample keeps their order."""
    groups = [summary_of(document) for document in documents] if summaries else []
    chance = random.Random(0)
    if any(groups):
        chance.shuffle(groups)
        sizes = np.cumsum([0, *map(len, groups)])
        return [group for group, size in zip(groups, sizes, strict=False) if size < SAMPLE]
    bodies = (Pool([document]).texts for document in documents)
    groups = [[text for text in b if SHORTEST <= count_words(text) <= LONGEST] for b in bodies]
    share = SAMPLE / max(sum(map(len, groups)), 1)
    return [[text for text in group if chance.random() < share] for group in groups]


def _with_bin(profile: _Profile, count: int) -> Positions:
    """Clusters numbered from the largest, and `count` for one more: the loosest, as the bin."""
    found = unseeded_clusters(profile.space, count + 1)
    clusters = np.unique(found).tolist()
    if len(clusters) == 1:
        return np.zeros_like(found)
    loosest = min(clusters, key=lambda cluster: profile.closeness(found == cluster).mean())
    kept = sorted(set(clusters) - {loosest}, key=lambda cluster: -np.sum(found == cluster))
    return np.array([count if cluster == loosest else kept.index(cluster) for cluster in found])


def _propose(profile: _Profile, members: Any, start: Topic | None, taken: set[str]) -> Proposal:
    terms = profile.terms(members)
    sentences = _varied(profile.texts[i] for i in profile.typical(members))
    topic = start or Topic("_".join(terms[:2]) or "topic", ", ".join(terms[:5]))
    name = topic.name
    while name in taken:
        name += "_2"
    examples = list(dict.fromkeys([*topic.examples, *sentences]))
    return Proposal(
        topic=replace(
            topic,
            name=name,
            keywords=topic.keywords or (() if topic.ignore else terms),
            examples=examples[: max(SEEDS, len(topic.examples))],
        ),
        share=float(members.mean()),
        terms=terms,
        sentences=sentences,
    )


def _varied(texts: Iterable[str]) -> tuple[str, ...]:
    """The first `SEEDS` of `texts` that share at most half of their words with an earlier one."""
    kept: dict[str, set[str]] = {}
    for text in texts:
        ours = set(words(text))
        if all(2 * len(ours & theirs) <= len(ours | theirs) for theirs in kept.values()):
            kept[text] = ours
        if len(kept) == SEEDS:
            break
    return tuple(kept)
