"""What a request must pass before any route sees it, and the headers of every response."""

import ipaddress
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from excerpta.server.faults import Refusal

MAX_BODY_BYTES = 20_000_000
MAX_UPLOAD_BYTES = 100_000_000
MAX_QUEUE = 64
"""POST requests, running and waiting. Only they run models, so the other methods never queue."""
UPLOADS = "/page/documents"

_NEEDS_TOKEN = ("/v1/", "/page/")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    """Checks the host, the origin, the token, the body's size and the queue, in that order."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token
        self._queued = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        limit = MAX_UPLOAD_BYTES if scope["path"] == UPLOADS else MAX_BODY_BYTES
        queues = scope["method"] == "POST"
        if refusal := self._stranger(scope) or self._excess(scope, limit, queues):
            return await refusal.response()(scope, receive, send_with_headers)
        self._queued += queues
        try:
            return await self._app(scope, _limited(receive, limit), send_with_headers)
        finally:
            self._queued -= queues

    def _stranger(self, scope: Scope) -> Refusal | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # Another site can point its own name at this machine, but that gives it no token.
        if not self._token and not is_loopback(_hostname(host)):
            remedy = "Use localhost, or start the server with a token."
            return Refusal(400, f"This server does not go by that name. {remedy}", "Host")
        if headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}"):
            return Refusal(403, "Pages of other sites may not call this server.", "Origin")
        if self._token and scope["path"].startswith(_NEEDS_TOKEN):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            right = secrets.compare_digest(given.strip().encode(), self._token.encode())
            if scheme.lower() != "bearer" or not right:
                message = 'Send the server\'s token as "Bearer TOKEN".'
                return Refusal(401, message, "Authorization", {"WWW-Authenticate": "Bearer"})
        return None

    def _excess(self, scope: Scope, limit: int, queues: bool) -> Refusal | None:
        if int(Headers(scope=scope).get("content-length", 0)) > limit:
            return _too_large(limit)
        if queues and self._queued >= MAX_QUEUE:
            message = f"The server is busy with {MAX_QUEUE} requests. Try again in a moment."
            return Refusal(503, message, headers={"Retry-After": "1"})
        return None


def _hostname(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _limited(receive: Receive, limit: int) -> Receive:
    """A chunked body states no length, so it is counted as it comes."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > limit:
            raise _too_large(limit)
        return message

    return counted


def _too_large(limit: int) -> Refusal:
    return Refusal(413, f"It is over {limit // 1_000_000} MB. Send it in parts.", "body")
