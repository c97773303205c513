"""The public routes. They store nothing."""

from collections.abc import Iterable
from typing import Any

from fastapi import APIRouter, Request, Response

from excerpta import __version__
from excerpta.progress import track
from excerpta.server.engine import Engine
from excerpta.server.faults import Json, Refusal, blaming
from excerpta.server.requests import AskRequest, SummarizeRequest
from excerpta.server.responses import Fault, Health, Result
from excerpta.summary import Summary
from excerpta.topic import Focus, choose_topics

_FAULTS = {
    400: "The body is not JSON, or the Host is not this server's.",
    401: "The server has a token, and the request lacks it.",
    403: "The request comes from another site's page.",
    413: "The body is too large.",
    415: "The body is not marked as JSON.",
    422: "A field is wrong.",
    503: "The queue is full, or a model cannot be loaded.",
}
_WORK: dict[str, Any] = {
    "response_model": list[Result],
    "responses": {code: {"model": Fault, "description": text} for code, text in _FAULTS.items()},
    "openapi_extra": {"security": [{}, {"token": []}]},
}


def routes(engine: Engine) -> APIRouter:
    router = APIRouter(generate_unique_id_function=lambda route: route.name)

    @router.get("/health")
    async def health() -> Health:
        """Answers at once, however busy the server is."""
        return Health(status="ok", version=__version__)

    @router.post("/v1/summarize", **_WORK)
    async def summarize(body: SummarizeRequest, request: Request) -> Response:
        """One result for each document, in order: by topic, or in general."""
        return await engine.workers.run(lambda: _as_json(_summaries(engine, body)), request)

    @router.post("/v1/ask", **_WORK)
    async def ask(body: AskRequest, request: Request) -> Response:
        """One result for each question, drawn from all the documents."""
        return await engine.workers.run(lambda: _as_json(_answers(engine, body)), request)

    return router


def _as_json(summaries: Iterable[Summary]) -> Response:
    return Json([summary.to_dict() for summary in track(summaries, "Summarizing")])


def _summaries(engine: Engine, body: SummarizeRequest) -> Iterable[Summary]:
    options = body.options() | {"scores": body.scores}
    with blaming("method"):
        summarizer = (
            engine.model if engine.model and not body.method else engine.preset(body.method)
        )
    wanted = body.chosen(body.known_topics())
    with blaming("topics"):
        topics = choose_topics(wanted, summarizer.topics, only_known=bool(summarizer.topics))
    for place, document in enumerate(body.read(body.documents)):
        with blaming(f"documents[{place}]"):
            yield summarizer.summarize(document, topics, **options)


def _answers(engine: Engine, body: AskRequest) -> Iterable[Summary]:
    options = body.options()
    with blaming("question"):
        texts = [body.question] if isinstance(body.question, str) else body.question
        questions = [Focus.question(text) for text in texts]
    if not (body.documents or engine.collection):
        raise Refusal(422, "Send some, or start the server on an index or files.", "documents")
    documents = body.read(body.documents) if body.documents else engine.collection
    with blaming("method"):
        summarizer = engine.preset(body.method)
    with blaming("documents"):
        yield from summarizer.ask_each(questions, documents, **options)
