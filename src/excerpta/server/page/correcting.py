"""Corrections, the training that follows from them, and their export."""

from fastapi import APIRouter, Response
from pydantic import Field

from excerpta.document import BODY
from excerpta.server.faults import Json, Refusal
from excerpta.server.page.desk import AtDesk, Brief, Id
from excerpta.server.page.views import View, result_view
from excerpta.server.requests import Body, Line
from excerpta.server.workspace.corrections import Correction
from excerpta.topic_file import dump_topics
from excerpta.writing.json import encode

router = APIRouter()


class Verdict(Body):
    """All that the reader says of one topic in one document. To undo, send the earlier one."""

    brief: Brief
    topic: Line
    accepted: list[int] = Field(default=[], max_length=1000)
    rejected: list[int] = Field(default=[], max_length=1000)
    absent: bool = False


@router.put("/documents/{id}/correction")
def correct(desk: AtDesk, id: Id, verdict: Verdict) -> Response:
    desk.require_saving()
    plan = desk.plan(verdict.brief)
    if verdict.topic not in {topic.name for topic in plan.topics}:
        raise Refusal(422, "It is not one of the topics.", "topic")
    quotable = {s.index for s in desk.shelf.get(id).sentences if s.kind == BODY}
    accepted, rejected = set(verdict.accepted), set(verdict.rejected)
    for field, indices in (("accepted", accepted), ("rejected", rejected)):
        if stray := indices - quotable:
            raise Refusal(422, f"Sentence {min(stray)} is none that can be quoted.", field)
    if accepted and (verdict.absent or accepted & rejected):
        raise Refusal(422, "These cannot also be rejected, nor the topic absent.", "accepted")
    correction = Correction(tuple(sorted(accepted)), tuple(sorted(rejected)), verdict.absent)
    desk.corrections.put(id, verdict.topic, correction)
    training = desk.own_model.status(plan.topics)
    return Json({"document": result_view(desk, id, plan), "training": training})


@router.post("/training")
async def train(desk: AtDesk, brief: Brief) -> Response:
    desk.require_saving()
    topics = brief.chosen()

    def work() -> View:
        desk.own_model.train(topics)
        return {"training": desk.own_model.status(topics)}

    return desk.engine.workers.stream(work)


@router.post("/labels")
def labels(desk: AtDesk, brief: Brief) -> Response:
    lines = [encode(record) + b"\n" for record in desk.own_model.records(brief.chosen())]
    return Response(b"".join(lines), media_type="application/jsonl")


@router.post("/topic-file")
def topic_file(brief: Brief) -> Response:
    return Response(dump_topics(brief.chosen()), media_type="application/toml")
