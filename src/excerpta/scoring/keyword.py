"""The KEYWORD baseline of Gupta (2020, 6.3)."""

import zlib

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.errors import UsageError
from excerpta.text.stop_words import STOP_WORDS
from excerpta.text.words import words
from excerpta.topic import Focus

_NO_MATCH = 1e-6


class Keyword:
    """Scores the share of a topic's keywords that a sentence holds, as whole words in any case.

    A topic without keywords stands in with the content words of its name and description.
    """

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        if focus.kind == "general":
            raise UsageError("The keyword method needs a topic or a question. Give one with -t.")
        keywords = focus.keywords or [w for w in words(focus.query) if w not in STOP_WORDS]
        # A keyword without letters or digits, such as "$", is looked for as it stands.
        wanted = {_spaced(keyword) if words(keyword) else keyword.strip() for keyword in keywords}
        wanted.discard("")
        texts = pool.cached(Keyword, lambda: [_spaced(t) + _symbols(t) for t in pool.texts])
        counts = np.array([sum(keyword in text for keyword in wanted) for text in texts])
        if counts.any():
            return np.asarray(counts / len(wanted))
        # The thesis then takes a random sentence. Below 0, only `always_answer` quotes it.
        seed = zlib.crc32(f"{focus.name} {pool.texts[0]}".encode(errors="replace"))
        return -_NO_MATCH * np.random.default_rng(seed).random(len(pool))


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "


def _symbols(text: str) -> str:
    return "".join(character for character in text if not character.isalnum())
