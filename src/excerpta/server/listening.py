"""The socket, and the server that runs on it."""

import errno
import gc
import logging
import re
import socket

import uvicorn
from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool

from excerpta.errors import ExcerptaError, UsageError
from excerpta.server.guard import is_loopback

SHORTEST_TOKEN = 16
_GRACE_SECONDS = 3
_log = logging.getLogger(__name__)


def check_access(host: str, token: str | None) -> None:
    """Refuse to let the network in without a token that is worth the name."""
    make = 'Make one with: python -c "import secrets; print(secrets.token_urlsafe())"'
    if token is None and not is_loopback(host):
        raise UsageError(
            f"Others can reach {host!r}, so it needs --token or EXCERPTA_TOKEN. {make}"
        )
    if token is not None and not re.fullmatch(f"[!-~]{{{SHORTEST_TOKEN},}}", token):
        raise UsageError(
            f"A token has {SHORTEST_TOKEN} or more ASCII characters, and no spaces. {make}"
        )


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        taken = getattr(error, "errno", None) == errno.EADDRINUSE
        fault = "it is in use" if taken else getattr(error, "strerror", error)
        remedy = "Give another --port." if taken else "Check --host and --port."
        raise ExcerptaError(f"Cannot listen on {host}, port {port}: {fault}. {remedy}") from error
    # Connections inherit this. Without it, a small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    """The page's URL."""
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Answer until the process is told to stop. There is no access log: URLs hold files' names."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        use_colors=False,  # else it asks stdout, which may be closed
        server_header=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    _Server(config).run([listener])


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # A full collection stops every thread, so it should not walk all that has been loaded.
        # Going through the pool imports AnyIO's backend now, rather than in the first request.
        await run_in_threadpool(gc.freeze)
        for listener in sockets or ():
            _log.info("Ready at %s (Ctrl+C stops it)", address(listener))
