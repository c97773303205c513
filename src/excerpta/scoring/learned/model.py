"""What the default learner learns, and its stored form."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import TextEncoder
from excerpta.scoring.cascade.roles import Role
from excerpta.scoring.learned.description import SIGNALS
from excerpta.scoring.learned.phrases import Vocabulary, Wording
from excerpta.scoring.learned.signals import LAYOUT_WIDTH, layout_signals, meanings
from excerpta.scoring.learned.verdict import CONTEXT, COVERAGE, Calibration

Arrays = Mapping[str, NDArray[Any]]


class Features(NamedTuple):
    """One document as numbers. All topics share them."""

    wording: Wording
    meanings: Floats
    layout: Floats

    @staticmethod
    def of(pool: Pool, vocabulary: Vocabulary, encoder: TextEncoder) -> "Features":
        return Features(
            vocabulary.wording(pool), meanings(pool, encoder), layout_signals(pool, encoder)
        )


class Weights(NamedTuple):
    """A linear model on each part of `Features`, and on a topic's own signals."""

    wording: Floats
    meanings: Floats
    layout: Floats
    signals: Floats

    def logits(self, features: Features, signals: Floats | None = None) -> Floats:
        rows, columns, values = features.wording
        return np.asarray(
            np.bincount(rows, values * self.wording[columns], len(features.layout))
            + features.meanings @ self.meanings
            + features.layout @ self.layout
            + (0 if signals is None else signals @ self.signals)
        )


@dataclass(frozen=True, kw_only=True)
class TaughtTopic:
    roles: Sequence[Role]
    """As they were at the time of learning: the weights fit these, and no later ones."""
    weights: Weights
    salience: float
    """How much it counts that summaries draw on such a sentence."""
    marked: NDArray[np.bool]
    """Which of the model's precedents are marked for this topic."""
    calibration: Calibration


@dataclass(frozen=True, kw_only=True)
class Model:
    vocabulary: Vocabulary
    precedents: Floats
    """The meanings of marked sentences, and of others that could be taken for such."""
    salience: Weights
    """What the summaries draw on, whatever the topic. All zero if there were none."""
    topics: Mapping[str, TaughtTopic]
    """Those that had an example."""

    def dump(self) -> tuple[Arrays, dict[str, str]]:
        """The arrays and texts of a stored model."""
        arrays = _named("salience", self.salience._asdict())
        arrays["phrases"] = self.vocabulary.keys
        arrays["precedents"] = self.precedents.astype(np.float16)
        entries = []
        for number, (name, topic) in enumerate(self.topics.items()):
            arrays |= _named(number, topic.weights._asdict() | topic.calibration._asdict())
            arrays[f"{number}.marked"] = topic.marked
            roles = [asdict(role) for role in topic.roles]
            entries.append({"name": name, "salience": topic.salience, "roles": roles})
        return arrays, {"taught": json.dumps(entries, default=sorted)}

    @staticmethod
    def load(arrays: Arrays, texts: Mapping[str, str]) -> "Model":
        """Raises KeyError or ValueError if the parts do not fit together."""
        vocabulary = Vocabulary(arrays["phrases"])
        precedents = arrays["precedents"].astype(np.float32)

        def weights(owner: int | str, signals: int) -> Weights:
            sizes = (vocabulary.width, precedents.shape[1], LAYOUT_WIDTH, signals)
            named = zip(Weights._fields, sizes, strict=True)
            return Weights(*(arrays[f"{owner}.{name}"].reshape(size) for name, size in named))

        topics = {
            entry["name"]: TaughtTopic(
                roles=[_role(fields) for fields in entry["roles"]],
                weights=weights(number, len(SIGNALS)),
                salience=entry["salience"],
                marked=arrays[f"{number}.marked"].reshape(len(precedents)),
                calibration=Calibration(
                    arrays[f"{number}.context"].reshape(len(CONTEXT)),
                    arrays[f"{number}.coverage"].reshape(len(COVERAGE)),
                ),
            )
            for number, entry in enumerate(json.loads(texts["taught"]))
        }
        return Model(
            vocabulary=vocabulary,
            precedents=precedents,
            salience=weights("salience", 0),
            topics=topics,
        )


def _named(owner: int | str, parts: Arrays) -> dict[str, NDArray[Any]]:
    return {f"{owner}.{name}": part.astype(np.float32) for name, part in parts.items()}


def _role(fields: dict[str, Any]) -> Role:
    fields |= {name: frozenset(fields[name]) for name in ("names", "words")}
    fields["cues"] = tuple(map(tuple, fields["cues"]))
    return Role(**fields)
