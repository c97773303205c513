"""The API's answers, for the OpenAPI document. `Summary.to_dict` writes the results themselves."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict


class _Described(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Excerpt(_Described):
    text: str
    """The document's `text[start:end]`, with white space collapsed."""
    document: str
    sentence: int
    start: int
    end: int
    location: dict[str, int | str]
    role: Literal["selected", "context", "nearest"]
    topics: dict[str, float]
    """The topics that chose it, with their scores."""
    supports: list[int]
    """The sentences that need this one in order to be understood."""
    cut: bool


class Result(_Described):
    """What the command writes with `--format jsonl`. Later versions may add keys."""

    version: int
    document: str | None
    question: str | None
    metadata: dict[str, Any]
    topics: list[str]
    excerpts: list[Excerpt]
    not_covered: list[str]
    close_calls: dict[str, Excerpt]
    scores: dict[str, list[float]]
    warnings: list[str]
    error: str | None


class Health(_Described):
    status: Literal["ok"]
    version: str


class Fault(_Described):
    error: str
    """What is wrong, and how to put it right."""
    field: str | None
    """Where in the request, such as `documents[2]`."""
