"""What is released is kept for good. `public_surface.toml` lists it.

After adding a name, run this file as a script, which adds it to the list and removes nothing.
"""

import inspect
import json
import textwrap
import tomllib
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import click
import pytest

import excerpta
from excerpta import Topic
from excerpta.cli import COMMANDS
from excerpta.methods import PRESETS
from excerpta.topic_file import built_in_sets

SNAPSHOT = Path(__file__).with_name("public_surface.toml")
TESTS = Path(__file__).parents[1]
HEADER = """\
# Excerpta's public surface. Nothing may leave this list; see test_public_surface.py.
# "2:name" may be given second or by name, and "needs ..." says what a caller must give.
"""
RESULTS = {
    "corpus.index.update.Changes": None,
    "evaluation.concentration_result.Concentration": ["signature", "verdict", "to_dict", "to_svg"],
    "evaluation.result.Evaluation": ["signature", "verdict", "to_dict"],
    "learning.discovery.Domain": None,
    "learning.discovery.Proposal": None,
    "learning.report.Report": ["topics", "warnings", "to_dict"],
    "learning.report.TopicReport": None,
}
"""What public functions return, with the members that the manual promises, if not all."""
STORED = {
    "the default learner's model": "default-model-v1",
    "the other learners' model": "model-v1",
    "index": "index-v1",
    "topic file": "topics-v1.toml",
    "workspace": "workspace-v1.sql",
    "journal": "journal-v1.partial",
    "evaluation": "evaluation-v1.json",
}


def needs(names):
    return [f"needs {', '.join(sorted(names)) or 'nothing'}"]


def parameters(function):
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    entries, required = [], []
    for place, parameter in enumerate(given, start=1):
        if parameter.kind is parameter.VAR_KEYWORD:
            (keywords,) = get_args(parameter.annotation)
            entries += keywords.__annotations__
            continue
        entry = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{place}:"
        entry += parameter.name
        if parameter.default is parameter.empty:
            required.append(parameter.name)
        elif isinstance(parameter.default, str | int | float | tuple | None):
            entry += f"={parameter.default!r}"
        entries.append(entry)
    return entries + needs(required)


def members(cls):
    names = [field.name for field in fields(cls)] if is_dataclass(cls) else []
    habits = ("__iter__", "__len__", "__str__", "_repr_html_")
    names += [name for name in vars(cls) if not name.startswith("_") or name in habits]
    return list(dict.fromkeys(names))


def python():
    surface = {"__all__": excerpta.__all__}
    for name in excerpta.__all__:
        value = getattr(excerpta, name)
        if not inspect.isclass(value):
            surface[f"{name}()"] = parameters(value)
        elif not issubclass(value, Exception):
            surface[name] = members(value)
            if name not in ("Scorer", "Encoder"):  # protocols
                surface[f"{name}()"] = parameters(value)
            for member, method in vars(value).items():
                if inspect.isfunction(method) and not member.startswith("_"):
                    surface[f"{name}.{member}()"] = parameters(method)
    surface["Summarizer"] += [name for name in vars(excerpta.Summarizer("lead")) if name[0] != "_"]
    surface["Index"] += vars(excerpta.Index("any"))
    for path, promised in RESULTS.items():
        module, _, name = path.rpartition(".")
        found = members(getattr(import_module(f"excerpta.{module}"), name))
        surface[f"result {name}"] = [m for m in found if promised is None or m in promised]
    return surface


def flags(name, command):
    if isinstance(command, click.Group):
        parts = (flags(f"{name} {part}", sub) for part, sub in command.commands.items())
        return {owner: entries for part in parts for owner, entries in part.items()}
    entries = []
    for parameter in command.params:
        if isinstance(parameter, click.Argument):
            entries.append(parameter.metavar)
            continue
        entries += [*parameter.opts, *parameter.secondary_opts]
        entries += [f"{parameter.opts[-1]}={c}" for c in getattr(parameter.type, "choices", ())]
    required = [p.metavar for p in command.params if p.required]
    return {name: entries + needs(required)}


def commands():
    surface = {"--method": list(PRESETS), "--topics": list(built_in_sets())}
    for name in COMMANDS:
        surface |= flags(name, import_module(f"excerpta.cli.{name}").command)
    return surface


def http():
    pytest.importorskip("fastapi")
    from excerpta.server.app import create_app
    from excerpta.server.engine import Engine
    from excerpta.server.workspace.database import Database

    with TemporaryDirectory() as folder:
        api = create_app(Engine(), Database(Path(folder))).openapi()
    surface = {
        "routes": [f"{verb.upper()} {path}" for path, on in api["paths"].items() for verb in on]
    }
    for name, schema in api["components"]["schemas"].items():
        is_sent = schema.get("additionalProperties") is False
        surface[name] = [*schema["properties"], *needs(schema.get("required", ())) * is_sent]
    return surface


def adapter(module, name):
    from excerpta.integrations.trimming import Trimmer

    known = getattr(import_module(f"excerpta.integrations.{module}"), name).model_fields
    return {name: [f"{field}={known[field].default!r}" for field in Trimmer.model_fields]}


def langchain():
    pytest.importorskip("langchain_core")
    return adapter("langchain", "ExcerptaCompressor")


def llamaindex():
    pytest.importorskip("llama_index")
    return adapter("llamaindex", "ExcerptaPostprocessor")


PARTS = (python, commands, http, langchain, llamaindex)


def lacking(surface, wanted):
    return [
        f"{owner}: {entry}"
        for owner, entries in wanted.items()
        for entry in entries
        if entry not in surface.get(owner, ())
    ]


@pytest.mark.parametrize("part", PARTS)
def test_the_surface_is_as_released(part):
    released, current = tomllib.loads(SNAPSHOT.read_text())[part.__name__], part()
    assert not lacking(current, released), "These were released, and must be kept."
    assert not lacking(released, current), f"To keep these for good, run: python {__file__}"


@pytest.mark.parametrize("fixture", STORED.values(), ids=STORED)
def test_each_stored_format_has_a_fixture_that_a_test_opens(fixture):
    assert (TESTS / "fixtures" / fixture).exists()
    spellings = (f'"fixtures" / "{fixture}"', f'"fixtures/{fixture}"')
    sources = (path.read_text("utf-8") for path in TESTS.rglob("test_*.py"))
    assert any(spelling in source for source in sources for spelling in spellings)


def test_a_topic_file_of_the_first_release_loads():
    assert excerpta.load_topics(TESTS / "fixtures" / "topics-v1.toml") == [
        Topic(
            "rent",
            "How much is due, and when",
            keywords=["rent", "per month"],
            examples=["The rent is 900 pounds a month."],
        ),
        Topic("May the tenant sublet?"),
        Topic("other", ignore=True),
    ]


def add_to_snapshot():
    snapshot, lines = tomllib.loads(SNAPSHOT.read_text()), []
    for part in PARTS:
        lines += ["", f"[{part.__name__}]"]
        released, current = snapshot.get(part.__name__, {}), part()
        for owner in released | current:
            entries = dict.fromkeys([*released.get(owner, ()), *current.get(owner, ())])
            listed = ", ".join(json.dumps(entry).replace(" ", "\0") for entry in entries)
            line = f"{json.dumps(owner)} = [{listed}]"
            lines += textwrap.wrap(line, 100, subsequent_indent="  ", break_on_hyphens=False)
    SNAPSHOT.write_text(HEADER + "\n".join(lines).replace("\0", " ") + "\n")


if __name__ == "__main__":
    add_to_snapshot()
