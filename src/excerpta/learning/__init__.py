"""Examples become a model. `--help` imports this package, so NumPy loads only in `learn`."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from excerpta.document import Document
from excerpta.errors import UsageError
from excerpta.extras import require
from excerpta.learning.learners import ASSIGNMENTS, DEFAULT_LEARNER, find_learner
from excerpta.topic import Topic, choose_topics

if TYPE_CHECKING:
    from excerpta.learning.report import Report


def learn(
    examples: Iterable[Mapping[str, Any] | Document],
    topics: str | Topic | Iterable[str | Topic] | None,
    output: str | PathLike[str],
    *,
    learner: str = DEFAULT_LEARNER,
    encoder: str | PathLike[str] | None = None,
    assign: str | None = None,
    steps: int | None = None,
) -> "Report":
    """Learn `topics` from `examples`, write the model to the folder `output`, and report on it.

    An example is an input record, or a `Document` with the same fields in its metadata: `summary`
    (a string or sentences), `labels` (topic to sentence indices or quoted passages; an empty list
    means "not covered"), or both. `assign` says how a summary's sentences get their topics:
    by "meaning", "kmeans" or "position". `steps` is for the learners "bert" and "bertsum".
    """
    from excerpta.encoders.cache import model_folder
    from excerpta.learning.course import run_course

    chosen = find_learner(learner)
    known = choose_topics(topics)
    if not chosen.general and all(topic.ignore for topic in known):
        raise UsageError("There is no topic to learn. Give at least one that is not ignored.")
    if assign not in (None, *ASSIGNMENTS):
        raise UsageError(f"assign must be one of {', '.join(ASSIGNMENTS)}, not {assign!r}.")
    if encoder is not None and not isinstance(encoder, str | PathLike):
        raise UsageError("A stored model names its encoder, so give a name or a folder.")
    if encoder is not None and not chosen.encodes:
        raise UsageError(f"The {learner} learner uses no encoder. Leave that out.")
    if steps is not None and not (chosen.torch and isinstance(steps, int) and steps > 0):
        raise UsageError("steps is a whole number from 1 up, for the learners bert and bertsum.")
    if chosen.torch:
        require("train", "torch", "transformers", purpose=f"The {learner} learner")
    if encoder is not None:
        encoder = model_folder(str(encoder)) or encoder  # found from any working folder
    return run_course(
        examples,
        known,
        Path(output),
        chosen,
        encoder=None if encoder is None else str(encoder),
        assign=assign or chosen.assign,
        steps=steps,
    )
