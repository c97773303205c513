"""The model that the corrections train. It is a folder like any that `learn` writes."""

import hashlib
import json
import logging
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from excerpta.errors import InputError, ModelError
from excerpta.learning import learn
from excerpta.learning.labels import as_labels
from excerpta.server.engine import Engine
from excerpta.server.workspace.corrections import Corrections
from excerpta.server.workspace.database import MODEL, Database
from excerpta.server.workspace.shelf import Shelf
from excerpta.summarizer import Summarizer
from excerpta.topic import Topic

_log = logging.getLogger(__name__)


class OwnModel:
    def __init__(self, engine: Engine, database: Database) -> None:
        self._engine, self._database = engine, database
        self._shelf, self._corrections = Shelf(database), Corrections(database)
        self.folder = database.folder / MODEL
        self._loaded: Summarizer | None = None
        self._changing = threading.Lock()

    def summarizer(self) -> Summarizer | None:
        if self._loaded is None and self._database.setting("training") and self.folder.exists():
            with self._changing:
                try:
                    self._loaded = self._engine.build(model=self.folder)
                except ModelError as error:  # the page must go on, since it is where one retrains
                    _log.warning("%s", error)
                    self._database.set("training", None)
        return self._loaded

    def status(self, topics: Sequence[Topic]) -> dict[str, Any]:
        """What there is to learn from, and the last training's report."""
        labels = self._labels(topics)
        training = (self.folder.exists() and self._database.setting("training")) or {}
        return {
            "documents": len(labels),
            "ready": any(any(marks.values()) for marks in labels.values()),
            "report": training.get("report"),
            "current": training.get("lesson") == _fingerprint(labels, topics),
            "folder": str(self.folder),
        }

    def train(self, topics: Sequence[Topic]) -> None:
        with self._changing:
            labels = self._labels(topics)
            if not any(any(marks.values()) for marks in labels.values()):
                raise InputError("There is nothing to learn from yet. Accept a sentence first.")
            examples = [
                replace(self._shelf.get(id), metadata={"labels": marks})
                for id, marks in labels.items()
            ]
            self._shelf.mark_taught(list(labels))
            report = learn(examples, topics, self.folder, encoder=self._engine.encoder)
            self._loaded = self._engine.build(model=self.folder)
            training = {"report": report.to_dict(), "lesson": _fingerprint(labels, topics)}
            self._database.set("training", training)

    @contextmanager
    def forgetting(self, ids: Sequence[int]) -> Iterator[None]:
        """Remove the model if it learned from any of these documents; none trains meanwhile."""
        with self._changing:
            if any(entry.taught and entry.id in ids for entry in self._shelf.entries()):
                self._loaded = None
                self._database.set("training", None)
                self._remove_folder()
                self._database.query("UPDATE documents SET taught = 0 WHERE taught")
            yield

    def records(self, topics: Sequence[Topic]) -> Iterator[dict[str, Any]]:
        """The corrections as input for `learn`."""
        for id, marks in self._labels(topics).items():
            document = self._shelf.get(id)
            yield {"id": document.id, "text": document.text, "labels": as_labels(document, marks)}

    def _labels(self, topics: Sequence[Topic]) -> dict[int, dict[str, list[int]]]:
        return self._corrections.labels({topic.name for topic in topics})

    def _remove_folder(self) -> None:
        try:
            if self.folder.exists():
                shutil.rmtree(self.folder)
        except OSError as error:
            raise InputError(f"{self.folder}: cannot be deleted ({error.strerror}).") from error


def _fingerprint(labels: object, topics: Sequence[Topic]) -> str:
    lesson = [labels, [(topic.name, topic.description) for topic in topics]]
    return hashlib.sha256(json.dumps(lesson).encode()).hexdigest()
