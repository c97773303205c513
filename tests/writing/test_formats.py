"""What holds for every format, and JSON."""

import datetime
import io
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import excerpta
from excerpta.errors import UsageError
from excerpta.writing import FORMATS, format_for, write


@pytest.mark.parametrize(
    ("name", "expected"),
    [("a.md", "markdown"), ("a.XLSX", "xlsx"), ("a.htm", "html"), ("a.txt", "text"), ("-", "text")],
)
def test_the_format_follows_the_extension(name, expected):
    assert format_for(Path(name)) == expected


def test_a_name_that_promises_another_format_is_refused():
    with pytest.raises(UsageError, match=r"review\.xls: .*\.xlsx"):
        format_for(Path("review.xls"))


def test_an_unknown_format_is_refused(render):
    with pytest.raises(UsageError, match="jsonl"):
        render([], "yaml")


def test_the_list_of_formats_loads_no_writer():
    code = "import sys, excerpta.writing; print([m for m in sys.modules if 'writing.' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("format_name", FORMATS)
def test_no_results_can_be_written(render, format_name):
    render([], format_name)


@pytest.mark.parametrize("format_name", [name for name in FORMATS if name != "xlsx"])
def test_a_result_is_written_before_the_next_is_made(lease, failure, format_name):
    stream = io.BytesIO()

    def results():
        yield lease
        assert "€840".encode() in stream.getvalue()
        yield failure

    write(results(), format_name, stream)
    assert b"It has no text." in stream.getvalue()


ANY_TEXT = st.text(st.characters() | st.sampled_from("\x1b\x9b\u202e\ud800\ufffe\n<="), min_size=1)


@pytest.mark.parametrize("format_name", [name for name in FORMATS if name != "xlsx"])
@given(text=ANY_TEXT, label=ANY_TEXT, question=st.booleans())
def test_output_is_utf8_without_control_codes(render, quoting, format_name, text, label, question):
    output = render([quoting(text, label=label, question=question)], format_name).decode()
    assert not set(output) & set("\x00\x07\x08\x1b\x7f\x9b\u202e\u2028")


def test_json_is_an_array_of_the_lines(render, lease, failure):
    lines = [json.loads(line) for line in render([lease, failure], "jsonl").splitlines()]
    assert lines == [lease.to_dict(), failure.to_dict()]
    assert json.loads(render([lease, failure], "json")) == lines
    assert json.loads(render([], "json")) == []


def test_json_is_strict_whatever_the_metadata(render, lease):
    metadata = {"a": [float("nan"), 1.5], "b": datetime.date(2031, 5, 3), (1, 2): "\ud800\x85"}
    line = render([replace(lease, metadata=metadata)], "jsonl")
    found = json.loads(line, parse_constant=pytest.fail)["metadata"]
    assert found == {"a": [None, 1.5], "b": "2031-05-03", "(1, 2)": "\ufffd\x85"}


@pytest.mark.parametrize("format_name", ["text", "markdown", "csv", "html"])
def test_a_list_stands_after_the_sentence_that_introduces_it(render, format_name):
    text = "Each walker must bring this kit:\n\n- A map\n- A whistle\n\nThe bus leaves at six."
    summary = excerpta.summarize(text, method="lead", sentences=1)
    written = render([summary], format_name).decode()
    assert written.index("this kit:") < written.index("A map") < written.index("A whistle")
