"""The DUC 2005-2007 query-focused data, as NIST's archives unpack into one folder."""

import html
import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from excerpta.decoding import read_text
from excerpta.document import HEADING, Document, collapse
from excerpta.errors import InputError
from excerpta.evaluation.items import Cluster, Item
from excerpta.hints import some_of
from excerpta.progress import track
from excerpta.reading.layout import Block, build_document

logger = logging.getLogger(__name__)

_TOPIC_FILE = re.compile(r"duc\d{4}_topics\.sgml", re.I)
_MODEL = re.compile(r"(D\d+)\.M\.250\.[A-Z]\.[A-Z]", re.I)  # a system's ends in a number
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_PARAGRAPH = re.compile(r"</?P>|\n[ \t\r]*\n|\n(?=\t)", re.I)
_ENTITY = re.compile(r"&#?\w+;")


def read_duc(folder: Path) -> list[Item]:
    """A question for each topic, with its documents and the summaries that people wrote."""
    paths = sorted(folder.rglob("*"))
    topic_files = {path.name.lower(): path for path in paths if _TOPIC_FILE.fullmatch(path.name)}
    if not topic_files:
        raise InputError(
            f"{folder}: holds no DUC topic file, such as duc2006_topics.sgml. Give a JSON Lines "
            "file, or the folder into which you unpacked DUC's archives."
        )
    models: dict[str, dict[str, Path]] = {}
    for path in paths:
        if path.parts[-3:-1] == ("ROUGE", "models") and (found := _MODEL.fullmatch(path.name)):
            models.setdefault(found[1].upper(), {})[path.name] = path
    # 2007's update task has folders of the same names, but with sets of documents in between.
    folders = {
        path.parent.name[:-1].upper(): path.parent
        for path in paths
        if "update" not in path.relative_to(folder).parts[:-1] and path.is_file()
    }
    items = []
    topics = [topic for path in topic_files.values() for topic in _topics(path)]
    for name, question in track(topics, "Reading"):
        key = name[:-1].upper()
        for what, known in (("folder of documents", folders), ("summary in ROUGE/models", models)):
            if key not in known:
                raise InputError(
                    f"{folder}: topic {name} has no {what}. Unpack the inner archives too."
                )
        references = tuple(read_text(path) for path in models[key].values())
        if not all(reference.strip() for reference in references):
            raise InputError(f"{folder}: a summary of topic {name} is empty. Unpack it again.")
        cluster = Cluster(name, _documents(sorted(folders[key].glob("[!.]*"))))
        items.append(Item(id=name, cluster=cluster, question=question, references=references))
    return items


def _fields(sgml: str, tag: str) -> list[str]:
    """What each `tag` holds. A closing tag may be missing, as SGML allows."""
    pieces = re.split(rf"<{tag}(?:\s[^<>]*)?>", sgml, flags=re.I)[1:]
    return [re.split(rf"</{tag}\s*>", piece, maxsplit=1, flags=re.I)[0] for piece in pieces]


def _plain(sgml: str) -> str:
    def character(entity: re.Match[str]) -> str:
        known = html.unescape(entity[0])
        return " " if len(known) > 1 else known  # the rest are typesetting codes

    return collapse(_ENTITY.sub(character, _TAG.sub(" ", sgml)))


def _topics(path: Path) -> Iterator[tuple[str, str]]:
    blocks = _fields(read_text(path), "topic")
    for number, block in enumerate(blocks or [""], start=1):
        name, title, narrative = (
            _plain(_TAG.split("".join(_fields(block, tag)))[0]) for tag in ("num", "title", "narr")
        )
        if not (name and (title or narrative)):
            raise InputError(f"{path}: topic {number} lacks <num>, or both <title> and <narr>.")
        yield name, ". ".join(filter(None, [title.rstrip("."), narrative]))


def _documents(paths: Sequence[Path]) -> tuple[Document, ...]:
    documents = tuple(_document(path) for path in paths)
    if empty := [document.id for document in documents if not document.sentences]:
        logger.warning("warning: %s: no text in %s.", paths[0].parent, some_of(empty))
    return documents


def _document(path: Path) -> Document:
    sgml = read_text(path)
    body = "<P>".join(_fields(sgml, "TEXT") or _fields(sgml, "GRAPHIC"))
    headline = _plain(" ".join(_fields(sgml, "HEADLINE")))
    text, blocks = headline, [Block(0, len(headline), HEADING)] if headline else []
    for paragraph in filter(None, map(_plain, _PARAGRAPH.split(body))):
        text += "\n\n" + paragraph
        blocks.append(Block(len(text) - len(paragraph), len(text)))
    return build_document(path.name, text, blocks)
