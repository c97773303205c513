"""What was learned from how much, and how well it holds on documents left out."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from excerpta.corpus.pool import Floats
from excerpta.errors import ModelError
from excerpta.learning.learners import Learner
from excerpta.learning.lesson import Lesson, Trained, folds
from excerpta.methods import DEFAULT_METHOD, build_method
from excerpta.progress import track
from excerpta.scoring.scorer import COVERED
from excerpta.topic import Focus
from excerpta.writing.aligned import table

CHECKS = 300
"""Pairs of a topic and a document to check in all: the untrained method is the slow part."""
FEWEST_CHECKS_PER_TOPIC = 10
CLEAR_GAP = 3
"""A model that is right in this many documents fewer than the untrained method gets a warning."""


@dataclass(frozen=True, kw_only=True)
class TopicReport:
    """One topic's examples and scores. A score is the share of `checked` documents done right."""

    name: str
    documents: int
    """Those with a marked sentence."""
    sentences: int
    absent: int
    """The documents labelled as not covering it."""
    checked: int = 0
    learned: float | None = None
    untrained: float | None = None


@dataclass(frozen=True, kw_only=True)
class Report:
    """What `learn` returns. `str` gives it as a table."""

    learner: str
    documents: int
    check: str
    """How the learned scores were kept fair."""
    topics: tuple[TopicReport, ...]
    warnings: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """The report as it stands under `scores` in the model's manifest."""
        return asdict(self) | {
            "topics": [asdict(topic) for topic in self.topics],
            "warnings": list(self.warnings),
        }

    def __str__(self) -> str:
        rows: list[Sequence[object]] = [
            ("topic", "documents", "sentences", "absent", "checked", "untrained", "learned")
        ]
        for t in self.topics:
            scores = ("-" if s is None else f"{s:.0%}" for s in (t.untrained, t.learned))
            rows.append((t.name, t.documents, t.sentences, t.absent, t.checked, *scores))
        legend = (
            "Scores: how often the best sentence is a marked one, or an absent topic is called "
            f'"not covered"\n({self.check}).'
        )
        return f"{table(rows)}\n\n{legend}"


def report_on(
    lesson: Lesson, trained: Trained, learner: Learner, warnings: Sequence[str]
) -> Report:
    """Compare the held-out scores with the default method's, on the same documents."""
    warnings = list(warnings)
    limit = max(CHECKS // len(lesson.wanted), FEWEST_CHECKS_PER_TOPIC)
    checks = {t.name: _checks(lesson, trained, t.name, limit) for t in lesson.wanted}
    rows = [_row(lesson, trained, name, indices) for name, indices in checks.items()]
    try:
        untrained = _untrained(lesson, checks, general=learner.general)
        rows = [replace(row, untrained=untrained[row.name]) for row in rows]
    except ModelError as error:  # a model that needs no download is not lost for want of one
        warnings.append(f"There is no untrained score to compare with. {error}")
    kept = {topic.name for topic in trained.model.topics}
    warnings += [w for row in rows if (w := _warning(row, learner, row.name in kept))]
    return Report(
        learner=trained.model.learner,
        documents=len(lesson.examples),
        check=trained.check,
        topics=tuple(rows),
        warnings=tuple(warnings),
    )


def _checks(lesson: Lesson, trained: Trained, topic: str, limit: int) -> list[int]:
    known = [i for i in trained.held_out.get(topic, ()) if topic in lesson.examples[i].marks]
    return sorted([i for (i,) in folds(sorted(known), len(known))][:limit])


def _row(lesson: Lesson, trained: Trained, topic: str, checks: Sequence[int]) -> TopicReport:
    marks = [example.marks[topic] for example in lesson.examples if topic in example.marks]
    scores = [trained.held_out[topic][i] for i in checks]
    return TopicReport(
        name=topic,
        documents=sum(map(bool, marks)),
        sentences=sum(map(len, marks)),
        absent=marks.count(()),
        checked=len(checks),
        learned=_share_right(lesson, topic, checks, scores, trained.model.calibrated),
    )


def _untrained(
    lesson: Lesson, checks: dict[str, list[int]], *, general: bool
) -> dict[str, float | None]:
    method = build_method(DEFAULT_METHOD, lesson.encoders)
    shares = {}
    for topic in track(lesson.wanted, "Comparing"):
        focus, indices = Focus.general() if general else Focus.on(topic), checks[topic.name]
        scores = [np.asarray(method.scorer.score(focus, lesson.examples[i].pool)) for i in indices]
        shares[topic.name] = _share_right(lesson, topic.name, indices, scores, method.calibrated)
    return shares


def _share_right(
    lesson: Lesson, topic: str, indices: Sequence[int], scores: Sequence[Floats], calibrated: bool
) -> float | None:
    """The threshold counts only where some documents lack the topic; else the ranking alone."""
    marks = [lesson.examples[i].marks[topic] for i in indices]
    threshold = COVERED if calibrated and () in marks else -np.inf
    right = [
        int(given.argmax()) in marked if given.max() >= threshold else not marked
        for marked, given in zip(marks, scores, strict=True)
    ]
    return round(sum(right) / len(right), 4) if right else None


def _warning(row: TopicReport, learner: Learner, kept: bool) -> str | None:
    if not row.documents:
        fate = "rests on its description alone" if kept else "is not in the model"
        return f"{row.name} has no example, so it {fate}. Mark a sentence for it."
    if row.documents < learner.enough:
        return (
            f"{row.name} has too few examples: {row.documents} of the {learner.enough} documents "
            "that this learner needs to be reliable. Add more."
        )
    if round(((row.untrained or 0) - (row.learned or 0)) * row.checked) >= CLEAR_GAP:
        return f"{row.name} does worse than with no training. Check its examples, or add more."
    return None
