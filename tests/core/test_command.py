"""The contract of `summarize` and `ask`."""

import subprocess
import sys

import pytest

from excerpta.cli import COMMANDS

LEASE = "# Lease\n\n## Rent\n\nThe rent is 900 pounds a month.\n\n## Keys\n\nTwo keys are issued."
KEYS = {"version", "document", "question", "metadata", "not_covered", "warnings", "error"}
KEYS |= {"excerpts", "scores"}


def test_a_result_has_every_key_and_cites_its_section(cli, write):
    path = write("lease.md", LEASE)
    done = cli("summarize", path, "-t", "rent", "-t", "pets", "--scores", "--format", "jsonl")
    (result,) = done.results
    (excerpt,) = result["excerpts"]
    assert done.status == 0 and result.keys() >= KEYS
    assert result["document"] == excerpt["document"] == str(path)
    assert result["not_covered"] == ["pets"]
    assert excerpt["location"] == {"section": "Rent"}
    assert len(result["scores"]["pets"]) == 5
    assert max(result["scores"]["rent"]) == result["scores"]["rent"][excerpt["sentence"]] > 0.5


@pytest.mark.parametrize("content", [None, "", b"\x89PNG\r\n\x1a\n\x00\x00\x00"])
def test_one_bad_file_does_not_stop_the_rest(cli, write, tmp_path, content):
    bad = tmp_path / "bad.txt" if content is None else write("bad.txt", content)
    done = cli("summarize", bad, write("lease.md", LEASE), "--format", "jsonl")
    failed, good = done.results
    assert done.status == 1
    assert failed.keys() == good.keys() and failed["excerpts"] == [] and good["excerpts"]
    assert done.err.count("\n") == 1 and "bad.txt" in done.err


def test_an_empty_record_among_others_is_a_warning(cli, write):
    path = write("r.jsonl", [{"id": "a", "text": ""}, {"id": "b", "text": "Hi there.", "year": 3}])
    done = cli("summarize", path, "--format", "jsonl")
    assert done.status == 0 and done.results[0]["warnings"]
    assert done.results[1]["metadata"] == {"year": 3}


def test_ask_gives_a_result_for_each_question_even_a_repeated_one(cli, write):
    questions = write(
        "q.txt", "How much is the rent?\r\n\r\nWho won the cup?\nHow much is the rent?"
    )
    other = write("other.txt", "The ferry sails at noon.")
    done = cli("ask", f"@{questions}", other, write("lease.md", LEASE), "--format", "jsonl")
    first, second, third = done.results
    assert first == third and first["document"] is None
    assert [e["text"] for e in first["excerpts"]] == ["The rent is 900 pounds a month."]
    assert second["not_covered"] == ["Who won the cup?"] and done.status == 0


def test_ask_goes_on_without_a_bad_file(cli, write, tmp_path):
    done = cli("ask", "rent", tmp_path / "gone.txt", write("lease.md", LEASE))
    assert done.status == 1 and "900 pounds" in done.out and "gone.txt" in done.err


@pytest.mark.parametrize(
    "arguments",
    [
        ["summarize", "--sentences", "0"],
        ["summarize", "--sentences", "few"],
        ["summarize", "--ratio", "7"],
        ["summarize", "--words", "9", "--sentences", "1"],
        ["summarize", "--method", "magic"],
        ["summarize", "--topics", "no-such-set"],
        ["summarize", "-t", ""],
        ["summarize", "--colour"],
        ["ask", " "],
        ["ask", "@no-such-file"],
    ],
)
def test_wrong_usage_is_one_line_and_status_2(cli, write, arguments):
    done = cli(*arguments, write("lease.md", LEASE))
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)


def test_an_output_that_cannot_be_written(cli, write, tmp_path):
    done = cli("summarize", write("lease.md", LEASE), "-o", tmp_path / "no" / "out.json")
    assert done.status == 1 and "out.json: cannot be written" in done.err


def test_standard_input():
    command = [sys.executable, "-m", "excerpta", "summarize", "-", "--method", "lead"]
    done = subprocess.run(command, input="One thing. Another.", capture_output=True, text=True)
    assert done.returncode == 0 and "One thing." in done.stdout


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_and_loads_nothing_heavy(name):
    script = (
        f"import sys; from excerpta.cli import run; run(['{name}', '--help']);"
        "sys.exit(bool({'numpy', 'onnxruntime', 'torch', 'fastapi'} & sys.modules.keys()))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0 and f"  excerpta {name}" in done.stdout
