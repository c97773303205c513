"""What both adapters do: cut retrieved passages down to the sentences that answer a query."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from excerpta.options import OptionArguments, Options
from excerpta.reading import from_text
from excerpta.summarizer import Summarizer
from excerpta.summary import Excerpt

METADATA_KEY = "excerpta"


@dataclass(frozen=True)
class Trimmed:
    """What is left of one passage."""

    excerpts: Sequence[Excerpt]

    @property
    def text(self) -> str:
        return "\n".join(excerpt.text for excerpt in self.excerpts)

    @property
    def metadata(self) -> dict[str, list[dict[str, Any]]]:
        """For each line of `text`, where it stood in the passage. Context has no score."""
        return {
            METADATA_KEY: [
                {
                    "start": excerpt.start,
                    "end": excerpt.end,
                    "score": max(excerpt.topics.values(), default=None),
                    **excerpt.location.to_dict(),
                }
                for excerpt in self.excerpts
            ]
        }


class Trimmer(BaseModel):
    """The adapters' settings. Both frameworks build their components on pydantic."""

    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    words: int | None = None
    """A hard cap on all the passages together; 250 if there is no other budget."""
    length: Callable[[str], int] | None = None
    """What `words` is counted in, if not words: a tokenizer's count, say."""
    sentences: int | Literal["all"] | None = None
    context: bool = True
    summarizer: Summarizer | None = None
    """For another method, other models or a scorer of your own."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        Options(**self._options())
        return self

    def _options(self) -> OptionArguments:
        return {
            "words": self.words,
            "length": self.length and _with_line_break(self.length),
            "sentences": self.sentences,
            "context": self.context,
        }

    def _trim(self, query: str, passages: Sequence[str]) -> dict[int, Trimmed]:
        """The passages that help to answer, by position: the frameworks' ids may repeat."""
        documents = [from_text(text, str(position)) for position, text in enumerate(passages)]
        answer = (self.summarizer or Summarizer("quick")).ask(query, documents, **self._options())
        kept: dict[int, list[Excerpt]] = {}
        for excerpt in answer:
            kept.setdefault(int(excerpt.document), []).append(excerpt)
        return {position: Trimmed(kept[position]) for position in sorted(kept)}


def _with_line_break(length: Callable[[str], int]) -> Callable[[str], int]:
    """The line break between two sentences may be a token too, and the cap is hard."""
    return lambda text: max(length(text), length(text + "\n"))
