"""The default learner's scorer: linear in a sentence's wording, meaning and place."""

import json
import logging
from dataclasses import asdict
from collections.abc import Sequence

import numpy as np

from excerpta.corpus.lexicon import Lexicon
from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import Encoders, TextEncoder
from excerpta.errors import UsageError
from excerpta.scoring.cascade import Cascade
from excerpta.scoring.cascade.roles import Role
from excerpta.scoring.learned.phrases import Phrases, Vocabulary
from excerpta.scoring.learned.signals import description_signals, layout_signals
from excerpta.scoring.learned.verdict import verdict
from excerpta.scoring.stored import StoredModel
from excerpta.topic import Focus

logger = logging.getLogger(__name__)


def shared_signals(pool: Pool, encoder: TextEncoder) -> Floats:
    return np.hstack([Lexicon.of(pool).bag_vectors(encoder), layout_signals(pool, encoder)])


class LearnedScorer:
    def __init__(self, model: StoredModel, encoder: TextEncoder, untrained: Cascade) -> None:
        self._arrays, self._encoder, self._untrained = model.arrays, encoder, untrained
        self._rows = {name: row for row, name in enumerate(model.settings["taught"])}
        self._roles = [_roles_from(entries) for entries in json.loads(model.texts["roles"])]
        self._vocabulary = Vocabulary(model.arrays["phrases"], model.arrays["idf"])

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        if (row := self._rows.get(focus.name)) is None:
            return self._untrained.score(focus, pool)
        wording, shared = pool.cached(
            self,
            lambda: (
                self._vocabulary.wording(Phrases.of(pool)),
                shared_signals(pool, self._encoder),
            ),
        )
        own = description_signals(focus, self._roles[row], pool, self._encoder)
        weights = self._arrays["wording"][row][wording.columns]
        logits = (
            np.bincount(wording.rows, wording.values * weights, len(pool))
            + np.column_stack([shared, own, np.ones(len(pool))]) @ self._arrays["signals"][row]
        )
        return verdict(logits, self._arrays["context"][row], self._arrays["coverage"][row])


def load(model: StoredModel, encoders: Encoders) -> LearnedScorer:
    if encoders.chosen_encoder not in (None, model.encoder):
        raise UsageError(
            f"The model was learned with the encoder {model.encoder}, and works with no other. "
            "Leave the encoder out, or learn again with yours."
        )
    encoder = Encoders(model.encoder, device=encoders.device).encoder()
    return LearnedScorer(model, encoder, Cascade(encoders))


def dump_roles(roles: Sequence[Sequence[Role]]) -> str:
    return json.dumps([[asdict(role) for role in group] for group in roles], default=sorted)


def _roles_from(entries: list) -> list[Role]:
    return [
        Role(
            **entry
            | {"names": frozenset(), "words": frozenset(), "cues": tuple(map(tuple, entry["cues"]))}
        )
        for entry in entries
    ]
