"""The application: the guard, the API, and the page with its own routes."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from excerpta import __version__
from excerpta.server import api
from excerpta.server.engine import Engine
from excerpta.server.faults import explain_faults
from excerpta.server.guard import Guard
from excerpta.server.page import correcting, documents, rating, reading
from excerpta.server.page.desk import Desk
from excerpta.server.workspace.database import Database

_STATIC = Path(__file__).parent / "static"


def create_app(engine: Engine, database: Database, token: str | None = None) -> FastAPI:
    app = FastAPI(
        title="Excerpta",
        version=__version__,
        description="Summaries by topic and answers to questions, in the documents' own sentences.",
        docs_url=None,  # both viewers would load their scripts from a CDN
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.desk = Desk(engine, database)
    app.add_middleware(Guard, token=token)
    explain_faults(app)
    app.include_router(api.routes(engine))
    for part in (documents, reading, correcting, rating):
        app.include_router(part.router, prefix="/page", include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # the registry of Windows may say text/plain
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    schemes = {"token": {"type": "http", "scheme": "bearer"}}
    app.openapi()["components"]["securitySchemes"] = schemes
    return app
