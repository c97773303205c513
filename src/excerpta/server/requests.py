"""The bodies that the API takes. None of them can name a file or a model."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from excerpta.document import Document
from excerpta.methods import PRESETS
from excerpta.options import OptionArguments, Options
from excerpta.reading import from_record
from excerpta.reading.ids import with_distinct_ids
from excerpta.server.faults import Refusal, blaming
from excerpta.topic import MAX_FOCUS_CHARACTERS, Topic, choose_topics
from excerpta.topic_file import built_in_sets, load_topics

MAX_DOCUMENTS = 1000
MAX_FOCI = 100

Count = Annotated[int, Field(ge=1, le=1_000_000_000)]
Line = Annotated[str, Field(max_length=MAX_FOCUS_CHARACTERS)]
_RECORD = {
    "type": "object",
    "description": "Has `text`, or `sentences`. Other fields come back as `metadata`.",
    "properties": {
        "id": {"description": "Names the document in the results."},
        "text": {"type": ["string", "null"]},
        "sentences": {"description": "A list of strings, which is never split again."},
    },
}
Record = Annotated[dict[str, Any], WithJsonSchema(_RECORD)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class DescribedTopic(Body):
    """A topic, with the keys that it has in a topic file."""

    name: Line
    description: Line = ""
    keywords: list[Line] = Field(default=[], max_length=1000)
    examples: list[Line] = Field(default=[], max_length=1000)


class Length(Body):
    sentences: Count | Literal["all"] | None = None
    """For each topic. Give at most one of `sentences`, `words` and `ratio`."""
    words: Count | None = None
    """A hard cap on each result, context included."""
    ratio: Annotated[float, Field(gt=0, le=1)] | None = None
    """The same cap, as a share of the text."""
    context: Literal["auto", "off"] = "auto"
    """Bring along the sentences that an excerpt needs to be understood."""
    always_answer: bool = False
    """Quote the best there is; never "not covered"."""

    def options(self) -> OptionArguments:
        options: OptionArguments = {
            "sentences": self.sentences,
            "words": self.words,
            "ratio": self.ratio,
            "context": self.context == "auto",
            "always_answer": self.always_answer,
        }
        with blaming("ratio" if self.ratio else "words"):
            Options(**options)
        return options


class Topical(Length):
    topics: list[Line | DescribedTopic] = Field(default=[], max_length=MAX_FOCI)
    """Each is "name", "name: description", a question or an object. None: a general summary."""

    def chosen(self, known: Sequence[Topic] = (), *, only_known: bool = False) -> list[Topic]:
        with blaming("topics"):
            wanted = [t if isinstance(t, str) else Topic(**t.model_dump()) for t in self.topics]
            return choose_topics(wanted, known, only_known=only_known)


class _Call(Length):
    method: Annotated[str, Field(max_length=100, examples=list(PRESETS))] | None = None
    """As `--method`. Without it, the method or model that the server was started on."""
    column: Line | None = None
    """The field of a record that holds the text, if it is not the usual one."""

    def read(self, records: Sequence[Record]) -> list[Document]:
        documents = []
        for place, record in enumerate(records):
            with blaming(field := f"documents[{place}]"):
                documents.append(from_record(record, field, self.column))
        return [item for item in with_distinct_ids(documents) if isinstance(item, Document)]


_EXAMPLE: Any = [{"id": "a1", "text": "The rent is $900 a month. No dogs or cats may be kept."}]


class SummarizeRequest(Topical, _Call):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"documents": _EXAMPLE, "topics": ["pets: animals"]}]}
    )

    documents: list[Record] = Field(max_length=MAX_DOCUMENTS)
    topic_set: Annotated[str, Field(max_length=100, examples=list(built_in_sets()))] | None = None
    """A built-in set. A bare name in `topics` then picks one of its topics."""
    scores: bool = False
    """Give every sentence's scores."""

    def known_topics(self) -> list[Topic]:
        if self.topic_set is None:
            return []
        if self.topic_set not in (sets := built_in_sets()):
            raise Refusal(422, f"The built-in sets are {', '.join(sets)}.", "topic_set")
        return load_topics(sets[self.topic_set])


class AskRequest(_Call):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"question": "How much is it?", "documents": _EXAMPLE}]}
    )

    question: Line | Annotated[list[Line], Field(min_length=1, max_length=MAX_FOCI)]
    """One question, or a list of them."""
    documents: Annotated[list[Record], Field(min_length=1, max_length=MAX_DOCUMENTS)] | None = None
    """Without them, the index or the files that the server was started on."""
