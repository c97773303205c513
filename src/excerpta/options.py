"""The options of one call: how long the result may be, and what comes with it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Literal, TypedDict

from excerpta.errors import UsageError

SENTENCES_PER_TOPIC = 2
WORDS_PER_QUESTION = 250
LONGEST_GENERAL_SUMMARY = 15


class OptionArguments(TypedDict, total=False):
    """`Options` as keyword arguments."""

    sentences: int | Literal["all"] | None
    words: int | None
    ratio: float | None
    length: Callable[[str], int] | None
    context: bool
    always_answer: bool
    scores: bool


@dataclass(frozen=True, kw_only=True)
class Options:
    """At most one budget (`sentences`, `words` or `ratio`), and the switches."""

    sentences: int | Literal["all"] | None = None
    """For each topic; "all" means every sentence that passes the threshold."""
    words: int | None = None
    """A hard cap on the whole result, context included."""
    ratio: float | None = None
    """The same cap, as a share of the body text."""
    length: Callable[[str], int] | None = None
    """What the cap is counted in, if not words: a tokenizer's count, say."""
    context: bool = True
    always_answer: bool = False
    scores: bool = False

    def __post_init__(self) -> None:
        if sum(limit is not None for limit in (self.sentences, self.words, self.ratio)) > 1:
            raise UsageError("Give only one budget: sentences, words or ratio.")
        if self.sentences not in (None, "all") and not _is_count(self.sentences):
            raise UsageError(
                f'sentences must be a whole number from 1 up, or "all", not {self.sentences!r}.'
            )
        if self.words is not None and not _is_count(self.words):
            raise UsageError(f"words must be a whole number from 1 up, not {self.words!r}.")
        if self.ratio is not None and not (isinstance(self.ratio, Real) and 0 < self.ratio <= 1):
            raise UsageError(
                f"ratio must be above 0 and at most 1 (0.2 keeps a fifth), not {self.ratio!r}."
            )
        if not isinstance(self.context, bool):
            raise UsageError(f"context must be True or False, not {self.context!r}.")

    @property
    def has_budget(self) -> bool:
        return not (self.sentences is None and self.words is None and self.ratio is None)

    def with_default_budget(self, kind: str, sentence_count: int) -> "Options":
        """These options, with the usual length for a `kind` of focus if they have no budget."""
        if self.has_budget:
            return self
        if kind == "question":
            return replace(self, words=WORDS_PER_QUESTION)
        if kind == "topic":
            return replace(self, sentences=SENTENCES_PER_TOPIC)
        suited = round(0.7 * math.sqrt(sentence_count))
        return replace(self, sentences=min(max(suited, 1), LONGEST_GENERAL_SUMMARY))


def _is_count(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= 1
