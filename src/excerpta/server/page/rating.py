"""Blind studies. Nothing that a rater is sent says which method wrote which summary."""

import random
from collections import Counter
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import AfterValidator, Field

from excerpta.document import Document, collapse
from excerpta.evaluation.ratings import report_ratings
from excerpta.methods import PRESETS
from excerpta.options import OptionArguments, Options
from excerpta.progress import track
from excerpta.server.faults import Json, Refusal, blaming
from excerpta.server.page.desk import AtDesk, Brief, Desk, Id
from excerpta.server.page.views import View, source_view
from excerpta.server.requests import Body, Count, Line
from excerpta.server.workspace.studies import Study
from excerpta.summarizer import Summarizer
from excerpta.topic import Topic
from excerpta.writing.wording import quotation

router = APIRouter(prefix="/studies")
MOST_METHODS = 6


def _same_however_typed(name: str) -> str:
    if not name.strip():
        raise ValueError("give your name, so that your ratings are kept apart")
    return collapse(name).casefold()


Rater = Annotated[str, Field(max_length=100), AfterValidator(_same_however_typed)]


class Design(Body):
    brief: Brief
    methods: list[Line] = Field(max_length=MOST_METHODS)
    documents: Count
    """How many to draw at random."""


class Mark(Body):
    rater: Rater
    card: int = Field(ge=0)
    axis: int = Field(ge=0)
    score: int = Field(ge=1, le=3)


@router.get("")
def listing(desk: AtDesk) -> Response:
    """The studies so far, and the methods that a new one can compare."""
    topics = Brief.model_validate(desk.brief()).chosen()
    methods = dict.fromkeys(desk.models(topics), "learned from examples")
    methods |= {name: row.description for name, row in PRESETS.items() if not row.upper_bound}
    studies = [_overview(desk, study) for study in desk.studies.all()]
    return Json({"studies": studies, "methods": methods})


@router.post("")
async def create(desk: AtDesk, design: Design) -> Response:
    desk.require_saving()
    return desk.engine.workers.stream(lambda: {"id": _create(desk, design)})


@router.delete("/{id}", status_code=204)
def delete(desk: AtDesk, id: Id) -> None:
    desk.studies.delete(id)


@router.get("/{id}/queue")
def queue(desk: AtDesk, id: Id, rater: Annotated[Rater, Query()]) -> Response:
    """The documents in this rater's order, and whether each is done."""
    study = desk.studies.get(id)
    given = Counter(document for document, _, _ in desk.studies.scores(study, rater))
    full = len(study.methods) * len(study.axes)
    order = study.shuffled(desk.studies.documents(study), rater)
    return Json([{"id": document, "done": given[document] == full} for document in order])


@router.get("/{id}/documents/{document}")
def sheet(desk: AtDesk, id: Id, document: Id, rater: Annotated[Rater, Query()]) -> Response:
    study = desk.studies.get(id)
    scores, axes = desk.studies.scores(study, rater), range(len(study.axes))
    cards = [
        {"text": text, "scores": [scores.get((document, methods[0], axis)) for axis in axes]}
        for text, methods in desk.studies.cards(study, document, rater)
    ]
    source = source_view(desk.shelf.get(document))
    return Json({"source": source, "axes": [a._asdict() for a in study.axes], "cards": cards})


@router.put("/{id}/documents/{document}", status_code=204)
def rate(desk: AtDesk, id: Id, document: Id, mark: Mark) -> None:
    study = desk.studies.get(id)
    cards = desk.studies.cards(study, document, mark.rater)
    if mark.card >= len(cards):
        raise Refusal(422, "There is no such summary. Reload the page.", "card")
    if mark.axis >= len(study.axes):
        raise Refusal(422, "There is no such axis.", "axis")
    desk.studies.rate(study, document, mark.rater, cards[mark.card], mark.axis, mark.score)


@router.get("/{id}/report")
def report(desk: AtDesk, id: Id) -> Response:
    study = desk.studies.get(id)
    ratings = desk.studies.ratings(study)
    result = report_ratings(ratings, study.methods, [axis.name for axis in study.axes])
    return Json(result.to_dict() | {"text": str(result), "ratings": list(map(asdict, ratings))})


def _overview(desk: Desk, study: Study) -> View:
    given = Counter((rating.rater, rating.item) for rating in desk.studies.ratings(study))
    full = len(study.methods) * len(study.axes)
    return {
        "id": study.id,
        "topics": [topic.name for topic in study.topics],
        "methods": len(study.methods),
        "documents": len(desk.studies.documents(study)),
        "raters": Counter(rater for (rater, _), count in given.items() if count == full),
    }


def _create(desk: Desk, design: Design) -> int:
    topics, methods = design.brief.chosen(), list(dict.fromkeys(design.methods))
    if len(methods) < 2:
        raise Refusal(422, "Choose at least two to compare.", "methods")
    models = desk.models(topics)
    with blaming("methods"):
        summarizers = {name: models.get(name) or desk.engine.preset(name) for name in methods}
    ids = [entry.id for entry in desk.shelf.entries() if entry.words]
    if not ids:
        raise Refusal(422, "Add some first.", "documents")
    options = design.brief.options()
    texts = {}
    for id in track(random.sample(ids, min(design.documents, len(ids))), "Summarizing"):
        document = desk.shelf.get(id)
        for name, summarizer in summarizers.items():
            with blaming("methods"):
                texts[id, name] = _filled(summarizer, document, topics, options)
    return desk.studies.create(topics, methods, texts)


def _filled(
    summarizer: Summarizer, document: Document, topics: list[Topic], options: OptionArguments
) -> str:
    """As in the thesis, every method fills the same budget, so that length gives none away."""
    options = options | {"always_answer": True}
    summary = summarizer.summarize(document, topics, **options)
    each = Options(**options).with_default_budget("topic", 0).sentences
    ignores_topics = all(len(excerpt.topics) in (0, len(topics)) for excerpt in summary)
    if len(topics) > 1 and isinstance(each, int) and ignores_topics:
        options["sentences"] = each * len(topics)
        summary = summarizer.summarize(document, topics, **options)
    return " ".join(quotation(excerpt, summary) for excerpt in summary)
