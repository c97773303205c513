"""The manual is true: its examples run, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from glob import glob
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from excerpta import ExcerptaError

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "examples/README.md"]
each_page = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda p: str(p.relative_to(ROOT)))

_CALL = re.compile(r"(?:^|[|;&]\s*)(?:\w+=\S+\s+)*excerpta(?:\s|$)")
# One never ends and the other joins a cluster. Both have tests that set up their own.
_NOT_RUN = re.compile(r"\bexcerpta serve\b|\s--ray\b")
_NEEDS_SHELL = re.compile(r"^\w+=|[|<>;&$`]")
_OPTIONAL = {"langchain_core", "llama_index", "pandas"}


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def commands(block):
    lines = block.replace("\\\n", " ").replace(".venv/bin/excerpta", "excerpta").split("\n")
    lines = (line.strip().removeprefix("$ ") for line in lines if not line.startswith("#"))
    return [line for line in lines if _CALL.search(line) and not _NOT_RUN.search(line)]


def run_command(line, cli):
    """In this process, where the models are loaded already, unless the line needs a shell."""
    unquoted = re.sub(r"\"[^\"]*\"|'[^']*'|\s#.*", "", line)
    if _NEEDS_SHELL.search(unquoted):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        done = subprocess.run(
            ["bash", "-c", line], env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        return done.returncode, done.stderr
    words = shlex.split(line, comments=True)[1:]
    outcome = cli(*(path for word in words for path in sorted(glob(word)) or [word]))  # noqa: PTH207
    return outcome.status, outcome.err


def run_python(block, page, namespace):
    # Blank lines in front make a traceback point at the page's own line.
    code = compile("\n" * (block.map[0] + 1) + block.content, page, "exec")
    try:
        exec(code, namespace)
    except ExcerptaError as error:
        skip_if_extra_is_missing(str(error))
        raise
    except ModuleNotFoundError as error:
        if error.name in _OPTIONAL:
            pytest.skip(f"The rest of the page needs {error.name}.")
        raise


def skip_if_extra_is_missing(message):
    if extra := re.search(r'pip install "\.\[(\w+)\]"', message):
        pytest.skip(f"The rest of the page needs the extra {extra[1]}.")


@each_page
def test_examples_run(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for block in (token for token in parse(page) if token.type == "fence"):
        if block.info == "python":
            run_python(block, page, namespace)
        elif block.info in ("sh", "bash"):
            for line in commands(block.content):
                status, messages = run_command(line, cli)
                if status:
                    skip_if_extra_is_missing(messages)
                    pytest.fail(f"{line}\n{messages}", pytrace=False)


def links(page):
    parts = (part for token in parse(page) for part in token.children or ())
    return [link for part in parts if (link := part.attrGet("href") or part.attrGet("src"))]


def anchors(page):
    """The headings' anchors, as GitHub spells them."""
    tokens = parse(page)
    headings = (tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open")
    titles = ("".join(part.content for part in heading.children) for heading in headings)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def resolves(link, page):
    scheme, _, path, _, anchor = urlsplit(link)
    target = page.parent / unquote(path) if path else page
    if scheme or not target.exists():
        return bool(scheme)
    return not anchor or target.suffix != ".md" or unquote(anchor) in anchors(target)


@each_page
def test_relative_links_resolve(page):
    assert [link for link in links(page) if not resolves(link, page)] == []


def test_commands_are_found_however_they_are_written():
    block = """\
pip install excerpta
# then; excerpta is ready
$ excerpta ask Why? \\
  notes.txt
cat notes.txt | excerpta summarize -
EXCERPTA_THREADS=1 .venv/bin/excerpta fetch
excerpta serve --port 8000
"""
    assert [" ".join(line.split()) for line in commands(block)] == [
        "excerpta ask Why? notes.txt",
        "cat notes.txt | excerpta summarize -",
        "EXCERPTA_THREADS=1 excerpta fetch",
    ]


def test_a_broken_link_is_noticed(write):
    page = write("a.md", "# The `--jobs` flag\n\n[a](#the---jobs-flag) [b](a.md#no) ![c](c.png)")
    assert [resolves(link, page) for link in links(page)] == [True, False, False]
