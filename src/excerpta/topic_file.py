"""Topic files: TOML with one `[topics.NAME]` table a topic, as people type it."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from excerpta.decoding import decode, opened, too_large
from excerpta.document import collapse
from excerpta.errors import InputError, UsageError
from excerpta.hints import did_you_mean
from excerpta.topic import Topic

MAX_TOPIC_FILE_BYTES = 1_000_000

_SETS = Path(__file__).parent / "topic_sets"
_KEYS = ("description", "keywords", "examples", "ignore")
_SHAPE = 'Write [topics.NAME], and below it description = "...".'
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
# tomllib takes quadratic time and memory for the dots of a key.
_ENDLESS_KEY = re.compile(
    r"""\.(?:[ \t]*+(?:[\w-]++|"[^"\n]{0,99}"|'[^'\n]{0,99}')[ \t]*+\.){50}"""
)
# What word processors, web pages and chats do to a file, undone only if it does not parse as it is.
_REPAIRS = (
    (r"(?m)^```.*", ""),
    ("[\xa0\u2009\u202f\u3000]", " "),
    ("[\u200b\ufeff]", ""),
    (r'(?m)(^|[=\[,.])([ \t]*)[“„]([^"\n]*?)[”“](?= *(?:[,\]#]|$))', r'\1\2"\3"'),
    (r"(?mi)^( *ignore *= *)(true|false|yes|no)\b", r'\1"\2"'),
    (r"(?mi)^( *\[topics\.)(\w[\w ?'-]*)\]", r'\1"\2"]'),
)


def built_in_sets() -> dict[str, Path]:
    """The topic sets that come with Excerpta, by name."""
    return {path.stem: path for path in sorted(_SETS.glob("*.toml"))}


def load_topics(source: str | PathLike[str]) -> list[Topic]:
    """The topics of a file, or of a built-in set such as "court-opinion"."""
    try:
        text = _text_of(source)
    except InputError as error:
        raise UsageError(str(error)) from error
    try:
        return _topics(_parse(text))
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


def _text_of(source: str | PathLike[str]) -> str:
    name, path = str(source), Path(source)
    if re.fullmatch(r"[\w-]{1,100}", name) and not path.is_file():
        sets = built_in_sets()
        if name not in sets:
            hint = did_you_mean(name.lower(), sets)
            raise UsageError(
                f"{name}: is neither a file nor a built-in topic set.{hint} "
                f"The sets are {', '.join(sets)}."
            )
        path = sets[name]
    with opened(path) as stream:
        data = stream.read(MAX_TOPIC_FILE_BYTES + 1)
    if len(data) > MAX_TOPIC_FILE_BYTES:
        raise too_large(name, MAX_TOPIC_FILE_BYTES)
    return re.sub(r"\r\n?", "\n", decode(data, name))


def _parse(text: str) -> dict[str, Any]:
    if _ENDLESS_KEY.search(text):
        raise UsageError(f"is nested too deeply. {_SHAPE}")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        for pattern, replacement in _REPAIRS:
            text = re.sub(pattern, replacement, text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(_syntax_fault(str(error), text)) from error


def _syntax_fault(message: str, text: str) -> str:
    cause, _, place = message.partition(" (at ")
    number = re.match(r"line (\d+)", place)
    line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
    remedy = _SHAPE
    if "twice" in cause or "overwrite" in cause:
        remedy = "Give each topic, and each of its keys, only once."
    elif "\\" in line:
        remedy = "Write a backslash twice."
    elif "=" in line or not number:
        remedy = 'Put a text in "straight quotes" on one line, and a list as ["one", "two"].'
    where = f"line {number[1]} ({line[:60]})" if number else "the end of the file"
    return f"{where} is not valid TOML: {cause[:1].lower()}{cause[1:100]}. {remedy}"


def _topics(content: dict[str, Any]) -> list[Topic]:
    topics: dict[str, Topic] = {}
    for key, tables in content.items():
        if key.lower() != "topics":
            hint = did_you_mean(key.lower(), ["topics"]) or (
                f" Did you mean [topics.{key}]?" if isinstance(tables, dict) else ""
            )
            raise UsageError(f"{key!r} is not expected outside a topic.{hint} {_SHAPE}")
        if not isinstance(tables, dict):
            raise UsageError(f"'topics' is not a table of topics. {_SHAPE}")
        for name, table in tables.items():
            topic = _topic(collapse(name), table)
            if topics.setdefault(topic.name, topic) is not topic:
                raise UsageError(f"two topics are named {topic.name!r}. Rename one.")
    if all(topic.ignore for topic in topics.values()):
        raise UsageError(f"holds no topic{' that is not ignored' if topics else ''}. {_SHAPE}")
    return list(topics.values())


def _topic(name: str, table: object) -> Topic:
    if isinstance(table, str) and name.lower() not in _KEYS:
        table = {"description": table}
    if not isinstance(table, dict):
        raise UsageError(f"{name!r} is not a topic's table. {_SHAPE}")
    fields = {key.strip().lower(): value for key, value in table.items()}
    if len(fields) < len(table):
        raise UsageError(f"topic {name!r} has a key twice. Keep one.")
    for key, value in fields.items():
        if key not in _KEYS:
            dotted = f' A name with a dot needs quotes: [topics."{name}.{key}"].'
            hint = dotted if isinstance(value, dict) else did_you_mean(key.lower(), _KEYS)
            raise UsageError(
                f"topic {name!r} has an unknown key {key!r}.{hint} The keys are {', '.join(_KEYS)}."
            )
    ignore = _TRUTH.get(str(fields.get("ignore", False)).lower())
    if ignore is None:
        raise UsageError(f"topic {name!r}: ignore must be true or false.")
    if isinstance(keywords := fields.get("keywords"), str):
        fields["keywords"] = re.split(r"[;\n，、]|,(?!\d{3})", keywords)
    if isinstance(examples := fields.get("examples"), str):
        fields["examples"] = examples.split("\n")
    texts = {key: list(_texts(fields.get(key, []), f"topic {name!r}: {key}")) for key in _KEYS[:3]}
    return Topic(name, " ".join(texts.pop("description")), **texts, ignore=ignore)


def _texts(value: object, place: str) -> Iterator[str]:
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, list | dict | bool):
            raise UsageError(f'{place} must be a "text" or a list such as ["one", "two"].')
        if text := collapse(str(item)):
            yield text
