"""Summaries of the page's documents, an answer from them, and the review table."""

import io
from collections.abc import Iterable
from typing import Literal

from fastapi import APIRouter, Request, Response

from excerpta.progress import track
from excerpta.server.faults import Json, blaming
from excerpta.server.page.desk import AtDesk, Brief, Desk, topic_views
from excerpta.server.page.views import View, result_view, source_view, summary_of, topic_view
from excerpta.summary import Summary
from excerpta.topic import Focus
from excerpta.writing import wording, write

router = APIRouter()


@router.put("/brief")
def keep_brief(desk: AtDesk, brief: Brief) -> Response:
    """Check the form, and give it back with each typed topic as a name and a description."""
    brief.options()
    kept = brief.model_dump() | {"topics": topic_views(brief.chosen())}
    desk.database.set("brief", kept)
    return Json(kept)


@router.post("/summaries")
async def summaries(desk: AtDesk, brief: Brief) -> Response:
    def work() -> View:
        plan = desk.plan(brief)
        entries = track(desk.shelf.entries(), "Summarizing")
        return {
            "documents": [result_view(desk, entry.id, plan) for entry in entries],
            "model": plan.model,
            "training": desk.own_model.status(plan.topics),
        }

    return desk.engine.workers.stream(work)


@router.post("/answer")
async def answer(desk: AtDesk, brief: Brief) -> Response:
    def work() -> View:
        summary = _answer(desk, brief)
        sources = [source_view(document) for document in summary.sources.values()]
        topic = topic_view(summary, summary.topics[0])
        return {"topics": [topic], "notes": wording.notes(summary), "sources": sources}

    return desk.engine.workers.stream(work)


@router.post("/table/{format_name}")
async def table(
    desk: AtDesk, brief: Brief, format_name: Literal["xlsx", "csv"], request: Request
) -> Response:
    def work() -> Response:
        content = io.BytesIO()
        write(_results(desk, brief), format_name, content)
        return Response(content.getvalue(), media_type="application/octet-stream")

    return await desk.engine.workers.run(work, request)


def _results(desk: Desk, brief: Brief) -> Iterable[Summary]:
    if brief.mode == "question":
        return [_answer(desk, brief)]
    plan = desk.plan(brief)
    entries = track(desk.shelf.entries(), "Summarizing")
    return (summary_of(desk, entry.id, desk.shelf.get(entry.id), plan) for entry in entries)


def _answer(desk: Desk, brief: Brief) -> Summary:
    """From the collection that the server was started on, or else from the page's documents."""
    with blaming("question"):
        question = Focus.question(brief.question)
    engine = desk.engine
    entries = [] if engine.collection else desk.shelf.entries()
    documents = [desk.shelf.get(entry.id) for entry in track(entries, "Reading")]
    return next(
        engine.preset().ask_each([question], engine.collection or documents, **brief.options())
    )
