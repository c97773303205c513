"""What the page's routes share: the workspace, and each document's latest summary."""

import heapq
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import Depends, Path, Request

from excerpta.document import Document
from excerpta.options import OptionArguments
from excerpta.server.engine import Engine
from excerpta.server.faults import Refusal
from excerpta.server.requests import Line, Topical
from excerpta.server.workspace.corrections import Corrections
from excerpta.server.workspace.database import Database
from excerpta.server.workspace.model import OwnModel
from excerpta.server.workspace.shelf import Shelf
from excerpta.server.workspace.studies import Studies
from excerpta.summarizer import Summarizer
from excerpta.summary import Summary
from excerpta.topic import Topic, choose_topics

OWN_MODEL = "your model"
SERVED_MODEL = "served model"
_RANKED = 6


class Brief(Topical):
    """The page's form: what to look for, and at what length."""

    mode: Literal["topics", "question"] = "topics"
    question: Line = ""
    use_model: bool = True
    """Whether the model from the corrections is used where it knows the topics."""


class Plan(NamedTuple):
    """A brief, checked and ready to run."""

    model: str | None
    summarizer: Summarizer
    topics: list[Topic]
    options: OptionArguments


class Reading(NamedTuple):
    """A document's summary before any correction."""

    summary: Summary
    ranked: dict[str, list[tuple[int, float]]]
    """Each topic's best few sentences, with their scores."""


class Desk:
    def __init__(self, engine: Engine, database: Database) -> None:
        self.engine, self.database = engine, database
        self.shelf = Shelf(database)
        self.corrections = Corrections(database)
        self.studies = Studies(database)
        self.own_model = OwnModel(engine, database)
        self._latest: dict[int, tuple[Plan, Reading]] = {}

    def brief(self) -> dict[str, Any]:
        """The form as it was left. At first it suits what the server was started on."""
        if kept := self.database.setting("brief"):
            return dict(kept)
        topics = topic_views(self.engine.model.topics if self.engine.model else ())
        mode = "question" if self.engine.collection and not topics else "topics"
        return Brief().model_dump() | {"topics": topics, "mode": mode}

    def models(self, topics: Sequence[Topic], *, own: bool = True) -> dict[str, Summarizer]:
        """The learned models that know all of `topics`, the user's own first."""
        wanted = {topic.name for topic in topics}
        models = {
            OWN_MODEL: self.own_model.summarizer() if own and topics else None,
            SERVED_MODEL: self.engine.model,
        }
        return {
            name: model
            for name, model in models.items()
            if model
            and bool(wanted) == bool(model.topics)
            and wanted <= {topic.name for topic in model.topics}
        }

    def plan(self, brief: Brief) -> Plan:
        topics = brief.chosen()
        for name, model in self.models(topics, own=brief.use_model).items():
            return Plan(name, model, topics, brief.options())
        return Plan(None, self.engine.preset(), topics, brief.options())

    def read(self, id: int, document: Document, plan: Plan) -> Reading:
        latest = self._latest.get(id)
        if latest and latest[0] == plan:
            return latest[1]
        options = plan.options | {"scores": True}
        summary = plan.summarizer.summarize(document, plan.topics, **options)
        ranked = {
            topic: heapq.nlargest(_RANKED, enumerate(scores), key=lambda pair: pair[1])
            for topic, scores in summary.scores.items()
        }
        reading = Reading(replace(summary, scores={}, sources={}), ranked)
        self._latest[id] = plan, reading
        return reading

    def delete(self, ids: Sequence[int]) -> None:
        with self.own_model.forgetting(ids):
            self.shelf.delete(ids)
        for id in ids:
            self._latest.pop(id, None)

    def require_saving(self) -> None:
        """A correction or a rating is acknowledged only once it is on the disk."""
        if not self.database.saving:
            raise Refusal(409, "This needs a saved workspace. Reload the page, and let it save.")


def topic_views(topics: Sequence[Topic]) -> list[dict[str, Any]]:
    """The topics that are not ignored, in the form that a brief takes."""
    fields = map(asdict, choose_topics(None, topics))
    return [{key: value for key, value in topic.items() if key != "ignore"} for topic in fields]


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


AtDesk = Annotated[Desk, Depends(_desk)]
Id = Annotated[int, Path(ge=1, lt=2**63)]
