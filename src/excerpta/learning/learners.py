"""The learners, as one table. Help, docs and tests read this."""

from dataclasses import dataclass

from excerpta.errors import UsageError
from excerpta.hints import did_you_mean

DEFAULT_LEARNER = "default"
ASSIGNMENTS = ("meaning", "kmeans", "position")
"""The ways in which a summary's sentences get their topics."""


@dataclass(frozen=True, kw_only=True)
class Learner:
    module: str
    """It has `train(lesson: Lesson) -> Trained`. `scoring.stored` names the matching scorer."""
    enough: int
    """With fewer documents for a topic, the report warns."""
    assign: str = "kmeans"
    torch: bool = False
    encodes: bool = True
    general: bool = False
    """It learns one summary of each document, and no topics."""


LEARNERS = {
    DEFAULT_LEARNER: Learner(module="excerpta.learning.default", enough=3, assign="meaning"),
    "linear": Learner(module="excerpta.learning.linear", enough=20, encodes=False),
    "bert": Learner(module="excerpta.learning.bert", enough=20, torch=True),
    "bertsum": Learner(module="excerpta.learning.bertsum", enough=100, torch=True, general=True),
}


def find_learner(name: str) -> Learner:
    if name not in LEARNERS:
        hint = did_you_mean(name, LEARNERS)
        raise UsageError(
            f"There is no learner {name!r}.{hint} The learners: {', '.join(LEARNERS)}."
        )
    return LEARNERS[name]
