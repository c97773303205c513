"""The workspace as a whole, and adding, showing and deleting its documents."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from excerpta.document import Document, Failure
from excerpta.progress import track
from excerpta.reading import read_bytes
from excerpta.reading.formats import SUFFIXES
from excerpta.server.faults import Json
from excerpta.server.guard import MAX_UPLOAD_BYTES
from excerpta.server.page.desk import AtDesk, Desk, Id, topic_views
from excerpta.server.page.views import View, source_view
from excerpta.server.workspace.shelf import CAPACITY
from excerpta.topic_file import built_in_sets, load_topics

router = APIRouter()
_SAMPLES = Path(__file__).parent.parent / "samples"
Name = Annotated[str, Query(min_length=1, max_length=500)]


@router.get("/workspace")
def workspace(desk: AtDesk) -> Response:
    """All that the page needs in order to start."""
    return Json(
        {
            "folder": str(desk.database.folder),
            "saving": desk.database.saving,
            "documents": _listing(desk),
            "collection": desk.engine.collection_size(),
            "brief": desk.brief(),
            "sets": {name: topic_views(load_topics(at)) for name, at in built_in_sets().items()},
            "suffixes": list(SUFFIXES),
            "largest": MAX_UPLOAD_BYTES,
        }
    )


@router.put("/saving", status_code=204)
def start_saving(desk: AtDesk) -> None:
    desk.database.start_saving()


@router.post("/documents")
async def upload(
    desk: AtDesk, request: Request, name: Name, column: Name | None = None
) -> Response:
    """The body is a file's content. `name` is only ever a label."""
    data = await request.body()
    return await desk.engine.workers.run(lambda: Json(_add(desk, data, name, column)), request)


@router.post("/samples")
def add_samples(desk: AtDesk) -> Response:
    for path in sorted(_SAMPLES.glob("*.txt")):
        _add(desk, path.read_bytes(), f"{path.stem.replace('-', ' ').title()} (fictional)", None)
    topics = topic_views(load_topics(_SAMPLES / "topics.toml"))
    return Json({"documents": _listing(desk), "topics": topics})


@router.get("/documents/{id}")
def show(desk: AtDesk, id: Id) -> Response:
    return Json(source_view(desk.shelf.get(id)))


@router.delete("/documents/{id}")
def delete(desk: AtDesk, id: Id) -> Response:
    desk.delete([id])
    return Json(_listing(desk))


@router.delete("/documents")
def delete_all(desk: AtDesk) -> Response:
    desk.delete([entry.id for entry in desk.shelf.entries()])
    return Json(_listing(desk))


def _listing(desk: Desk) -> list[View]:
    return [entry._asdict() for entry in desk.shelf.entries()]


def _add(desk: Desk, data: bytes, name: str, column: str | None) -> View:
    items = list(track(islice(read_bytes(data, name, column=column), CAPACITY + 1), "Reading"))
    desk.shelf.add([item for item in items if isinstance(item, Document)])
    failures = [item.message for item in items if isinstance(item, Failure)]
    if len(items) > CAPACITY:
        failures.insert(0, f"{name}: only its first {CAPACITY:,} records were read. Split it.")
    # The page asks for the column where the command would ask for its flag.
    unsure = len(failures) == len(items) and all("--column" in text for text in failures)
    return {"documents": _listing(desk), "failures": failures, "wants_column": unsure}
