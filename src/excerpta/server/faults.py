"""Every refusal has one shape: `{"error": one line, "field": where in the request, or null}`."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from excerpta.errors import ExcerptaError, InputError, ModelError, UsageError
from excerpta.writing.json import encode

EXPECTED = (HTTPException, RequestValidationError, ExcerptaError, sqlite3.OperationalError)


class Json(Response):
    """JSON as the command writes it."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return encode(content)


class Refusal(HTTPException):
    def __init__(
        self,
        status: int,
        message: str,
        field: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(status, message, headers)
        self.field = field

    def to_dict(self) -> dict[str, str | None]:
        named = not self.field or self.detail.startswith(f"{self.field}:")
        message = self.detail if named else f"{self.field}: {self.detail}"
        return {"error": message, "field": self.field}

    def response(self) -> Response:
        return Json(self.to_dict(), self.status_code, self.headers)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """The library's complaints inside the block are about this field of the request."""
    try:
        yield
    except (InputError, UsageError) as error:
        raise Refusal(422, str(error), field) from error


def as_refusal(error: Exception) -> Refusal:
    """One of the `EXPECTED` errors, as the client is told of it."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException) and error.status_code == 400:
        return Refusal(400, "This is not JSON in UTF-8, or it is nested too deeply.", "body")
    if isinstance(error, HTTPException):
        return Refusal(error.status_code, error.detail, headers=error.headers)
    if isinstance(error, RequestValidationError):
        return _invalid(error)
    if isinstance(error, sqlite3.OperationalError):
        remedy = "Check that its folder is writable and that the disk has room."
        return Refusal(507, f"Nothing was changed: the workspace failed ({error}). {remedy}")
    return Refusal(503 if isinstance(error, ModelError) else 422, str(error))


def explain_faults(app: FastAPI) -> None:
    async def explain(_: Request, error: Exception) -> Response:
        return as_refusal(error).response()

    for kind in EXPECTED:
        app.add_exception_handler(kind, explain)


def _invalid(error: RequestValidationError) -> Refusal:
    faults = error.errors()
    if faults[0]["type"] == "json_invalid":
        cause, at = faults[0]["ctx"]["error"], faults[0]["loc"][-1]
        return Refusal(400, f"This is not JSON ({cause}, at character {at}).", "body")
    if isinstance(error.body, bytes):
        return Refusal(415, "Send the body as application/json.", "Content-Type")
    fields = [_field(fault, error.body) for fault in faults]
    # Each branch of a union has its complaint; the one that got furthest says most.
    field = max((name for name in fields if name.startswith(fields[0])), key=len)
    reasons = [_reason(fault) for fault, name in zip(faults, fields, strict=True) if name == field]
    return Refusal(422, ", or ".join(dict.fromkeys(reasons)) + ".", field)


def _reason(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "extra_forbidden":
        return "there is no such field; /openapi.json lists them"
    message: str = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return message[:1].lower() + message[1:]


def _field(fault: Mapping[str, Any], body: object) -> str:
    """Such as `topics[2].name`. Pydantic's path also has the names of a union's branches."""
    path: Sequence[str | int] = fault["loc"]
    if path[0] != "body":
        return str(path[-1])
    name = ""
    for place, step in enumerate(path[1:], start=2):
        if isinstance(body, list) and isinstance(step, int):
            name, body = f"{name}[{step}]", body[step]
        elif isinstance(body, dict) and step in body:
            name, body = f"{name}.{step}", body[step]
        elif fault["type"] == "missing" and place == len(path):
            name = f"{name}.{step}"
    return name.removeprefix(".")[:200] or "body"
