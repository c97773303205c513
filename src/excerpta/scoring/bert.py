"""The main model of Gupta (2020, 4): a fine-tuned BERT for each topic."""

from typing import TYPE_CHECKING

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.extras import require
from excerpta.scoring.linear import softmax
from excerpta.scoring.stored import StoredModel
from excerpta.topic import Focus

if TYPE_CHECKING:
    from excerpta.encoders import Encoders
    from excerpta.scoring.network import Network


class BertScorer:
    """Each sentence's probability of being its document's sentence for the topic."""

    def __init__(self, networks: "dict[str, Network]") -> None:
        self._networks = networks

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        import torch

        network = self._networks[focus.name]
        with torch.inference_mode():
            logits = network.apart(network.tokenize(pool.texts)).double().cpu().numpy()
        return np.concatenate([softmax(logits[span.start : span.stop]) for span in pool.ranges])


def load(model: StoredModel, encoders: "Encoders") -> BertScorer:
    require("train", "torch", "transformers", purpose="A model of the bert learner")
    from excerpta.scoring.network import restore

    return BertScorer(
        {t.name: restore(model.texts, model.arrays, str(i)) for i, t in enumerate(model.topics)}
    )
