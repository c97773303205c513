"""Topic files: TOML with one `[topics.NAME]` table a topic."""

import json
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

from excerpta.decoding import read_text
from excerpta.document import collapse
from excerpta.errors import InputError, UsageError
from excerpta.topic import Topic

_SETS = Path(__file__).parent / "topic_sets"
_KEYS = ("description", "keywords", "examples", "ignore")
_SHAPE = 'Write [topics.NAME], and below it description = "...".'
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def built_in_sets() -> dict[str, Path]:
    """The topic sets that come with Excerpta, by name."""
    return {path.stem: path for path in sorted(_SETS.glob("*.toml"))}


def load_topics(source: str | PathLike[str]) -> list[Topic]:
    """The topics of a file, or of a built-in set such as "court-opinion"."""
    sets, path = built_in_sets(), Path(source)
    if isinstance(source, str) and source in sets and not path.is_file():
        path = sets[source]
    try:
        text = read_text(path)
    except InputError as error:
        hint = "" if path.suffix else f" The built-in sets are {', '.join(sets)}."
        raise UsageError(f"{error}{_did_you_mean(str(source), sets)}{hint}") from error
    try:
        return _topics(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{source}: is not valid TOML: {error}. {_SHAPE}") from error
    except UsageError as error:
        raise UsageError(f"{source}: {error}") from error


def dump_topics(topics: Iterable[Topic]) -> str:
    """A topic file that `load_topics` reads back as `topics`."""
    tables = []
    for topic in topics:
        bare = re.fullmatch(r"[A-Za-z0-9_-]+", topic.name)
        lines = [f"[topics.{topic.name if bare else _quoted(topic.name)}]"]
        if topic.description:
            lines.append(f"description = {_quoted(topic.description)}")
        if topic.keywords:
            lines.append(f"keywords = [{', '.join(map(_quoted, topic.keywords))}]")
        if topic.examples:
            lines += ["examples = [", *(f"  {_quoted(text)}," for text in topic.examples), "]"]
        if topic.ignore:
            lines.append("ignore = true")
        tables.append("\n".join(lines) + "\n")
    return "\n".join(tables)


def _quoted(text: str) -> str:
    # A JSON string is a TOML string, but for the one control character that JSON leaves bare.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")


def _topics(content: dict[str, Any]) -> list[Topic]:
    tables = content.pop("topics", None)
    for key in content:
        raise UsageError(f"{key!r} is not expected.{_did_you_mean(key, ['topics'])} {_SHAPE}")
    if not tables or not isinstance(tables, dict):
        raise UsageError(f"holds no topic. {_SHAPE}")
    return [_topic(name, table) for name, table in tables.items()]


def _topic(name: str, table: object) -> Topic:
    if not isinstance(table, dict):
        raise UsageError(f"topic {name!r} is not a table. {_SHAPE}")
    for key in table.keys() - _KEYS:
        raise UsageError(f"topic {name!r} has an unknown key {key!r}.{_did_you_mean(key, _KEYS)}")
    return Topic(
        collapse(name),
        " ".join(_strings(table.get("description", []))),
        keywords=_strings(table.get("keywords", [])),
        examples=_strings(table.get("examples", [])),
        ignore=_TRUTH.get(str(table.get("ignore")).lower(), False),
    )


def _strings(value: object) -> list[str]:
    return [collapse(str(item)) for item in (value if isinstance(value, list) else [value])]


def _did_you_mean(word: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean {match}?" for match in get_close_matches(word, list(known), 1))
