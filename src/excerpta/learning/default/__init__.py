"""Trains the default model. docs/learner.md says how it works."""

from excerpta.learning.default.first_stage import SalienceTask, TopicTask
from excerpta.learning.default.precedents import choose_precedents
from excerpta.learning.default.second_stage import calibrate
from excerpta.learning.default.table import Table
from excerpta.learning.default.trials import cross_validate, held_out_scores
from excerpta.learning.learners import DEFAULT_LEARNER
from excerpta.learning.lesson import Lesson, Trained
from excerpta.progress import track
from excerpta.scoring.learned.model import Model, TaughtTopic
from excerpta.scoring.stored import StoredModel


def train(lesson: Lesson) -> Trained:
    languages = sorted({example.pool.language for example in lesson.examples})
    encoder = lesson.encoders.encoder(next((code for code in languages if code != "en"), "en"))
    table = Table(lesson.examples, encoder)
    taught = [topic for topic in lesson.wanted if lesson.having(topic.name)]
    tasks = [TopicTask(topic, table) for topic in track(taught, "Matching topics")]
    fitted = {task: task.fit(list(task.marked)) for task in track(tasks, "Training")}
    salience = SalienceTask(table)
    precedents = choose_precedents(table, fitted)

    names = [task.name for task in tasks]
    trials = cross_validate(table, tasks, salience, precedents)
    calibrations = calibrate(names, trials)
    arrays, texts = Model(
        vocabulary=table.vocabulary,
        precedents=table.meanings[precedents.rows],
        salience=salience.fit(range(len(lesson.examples))),
        topics={
            task.name: TaughtTopic(
                roles=task.roles,
                weights=weights,
                salience=task.salience,
                marked=precedents.marked[task.name],
                calibration=calibrations[task.name],
            )
            for task, weights in fitted.items()
        },
    ).dump()
    stored = StoredModel(
        learner=DEFAULT_LEARNER,
        topics=tuple(lesson.wanted),
        calibrated=True,
        encoder=encoder.name,
        revision=encoder.revision,
        settings={"languages": languages},
        arrays=arrays,
        texts=texts,
    )
    return Trained(stored, held_out_scores(names, trials), "cross-validated")
