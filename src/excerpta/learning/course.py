"""One run of learning: examples, training, the report, the stored model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from excerpta.document import Document
from excerpta.encoders import Encoders
from excerpta.errors import InputError
from excerpta.learning.assignment import assign_topics
from excerpta.learning.examples import as_documents, build_examples
from excerpta.learning.learners import Learner
from excerpta.learning.lesson import Example, Lesson, Trained
from excerpta.learning.report import Report, report_on
from excerpta.scoring.stored import CHECKPOINTS, check_destination, save_model
from excerpta.topic import GENERAL, Topic


def run_course(
    sources: Iterable[Mapping[str, Any] | Document],
    topics: Sequence[Topic],
    folder: Path,
    learner: Learner,
    *,
    encoder: str | None,
    assign: str,
    steps: int | None,
) -> Report:
    check_destination(folder)
    encoders = Encoders(None if learner.torch else encoder)
    examples, warnings = build_examples(
        as_documents(sources),
        topics,
        lambda lines, seeded: assign_topics(
            lines, () if learner.general else seeded, assign, encoders
        ),
    )
    if learner.general:
        examples = [_as_general(example, topics) for example in examples]
    lesson = Lesson(
        examples=examples,
        topics=[Topic(GENERAL)] if learner.general else topics,
        encoders=encoders,
        encoder=encoder,
        steps=steps,
        checkpoints=folder / CHECKPOINTS,
    )
    if not any(lesson.having(topic.name) for topic in lesson.wanted):
        raise InputError(
            f"No usable example: none of the {len(examples)} documents has a sentence for "
            f"{', '.join(topic.name for topic in lesson.wanted)}. Label some, or give the topics "
            "`examples` that resemble the summaries' sentences."
        )
    trained: Trained = import_module(learner.module).train(lesson)
    report = report_on(lesson, trained, learner, warnings)
    save_model(trained.model, folder, report.to_dict())
    return report


def _as_general(example: Example, topics: Sequence[Topic]) -> Example:
    """`example` with one topic, the summary: its oracle, and whatever is labelled."""
    ignored = {topic.name for topic in topics if topic.ignore}
    labelled = [marks for topic, marks in example.marks.items() if topic not in ignored]
    return replace(example, marks={GENERAL: tuple(sorted(set(example.oracle).union(*labelled)))})
