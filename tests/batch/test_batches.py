import json
import os
import re
import signal
import subprocess
from concurrent.futures import Future
from pathlib import Path

import pytest

from excerpta import batch
from excerpta.batch.job import Job, Outcome
from excerpta.batch.journal import journal_for
from excerpta.batch.pieces import File
from excerpta.batch.workers import Workers
from excerpta.summarizer import Summarizer
from excerpta.summary import Summary

MESSAGE = re.compile("excerpta: .*")
LEAD = ("--method", "lead")


@pytest.fixture
def folder(write, records, tmp_path):
    """Records, whole files, ids that two files share, and inputs that fail."""
    write("in/a.jsonl", records(30))
    write("in/b.md", "# Pets\n\nNo dogs may be kept. The rent is due on the first day.")
    write("in/c.txt", b"\x00\x01\x02\x00" * 50)
    write("in/d.jsonl", records(2))
    write("in/e.docx", "The rent went up in May. This is no Word file.")
    return tmp_path / "in"


@pytest.fixture
def interrupt(cli, monkeypatch):
    """Runs the command up to a Ctrl-C at the document with this id."""

    def call(name, *arguments):
        summarize = Summarizer.summarize

        def until_then(self, document, *rest, **options):
            if document.id == name:
                raise KeyboardInterrupt
            return summarize(self, document, *rest, **options)

        with monkeypatch.context() as patch:
            patch.setattr(Summarizer, "summarize", until_then)
            return cli(*arguments)

    return call


def test_processes_give_the_same_results_and_messages(cli, folder):
    arguments = ["summarize", folder, "--method", "lexrank", "--scores", "--format", "jsonl"]
    alone, spread = cli(*arguments), cli(*arguments, "--jobs", 2)
    assert (spread.status, spread.out) == (1, alone.out)
    assert sorted(MESSAGE.findall(spread.err)) == sorted(MESSAGE.findall(alone.err))
    names = [Path(result["document"]).name for result in alone.results]
    assert names == [f"r{n}" for n in range(30)] + ["b.md", "c.txt", "r0 (2)", "r1 (2)", "e.docx"]
    assert {excerpt["document"] for excerpt in alone.results[-2]["excerpts"]} == {"r1 (2)"}


def test_a_document_that_a_method_cannot_take_fails_alone(cli, write):
    text = "The roof leaks. The rent is due."
    source = write("a.jsonl", [{"text": text}, {"text": text, "summary": "The rent is due."}])
    outcome = cli("summarize", source, "--method", "oracle", "--format", "jsonl")
    assert outcome.status == 1
    assert [bool(result["error"]) for result in outcome.results] == [True, False]


def test_a_workers_fault_ends_the_batch_in_one_line(cli, write, records, tmp_path):
    source = write("a.jsonl", records(3))
    (tmp_path / "empty").mkdir()
    outcome = cli("summarize", source, "-t", "rent", "--jobs", 2, "--encoder", tmp_path / "empty")
    assert outcome.status == 1
    assert "empty" in outcome.err
    assert "Traceback" not in outcome.err


@pytest.mark.parametrize("pieces_per_task", [1, 5])
def test_reading_stays_a_fixed_way_ahead_of_writing(pieces_per_task):
    class Late(Future):
        def done(self):
            return False

    def submit(pieces):
        task = Late()
        task.set_result([Outcome([Summary(document=piece.name)]) for piece in pieces])
        return task

    read = []
    pieces = (read.append(n) or File(str(n), b"") for n in range(101))
    for written, result in enumerate(batch.run(pieces, Workers(submit, 3, pieces_per_task))):
        assert result.document == str(written)
        assert len(read) - written <= 3 * pieces_per_task
    assert written == 100


def test_a_pipe_gets_each_result_before_it_sends_the_next_record(start, records):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    run = start("summarize", "-", *LEAD, "--format", "jsonl", **pipes)
    for record in records(3):
        run.stdin.write(json.dumps(record | {"padding": "x" * 10_000}) + "\n")
        run.stdin.flush()
        assert json.loads(run.stdout.readline())["document"] == record["id"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.json", "out.csv", "out.html", "out.txt"])
@pytest.mark.parametrize("budget", [("--sentences", 1), ("--words", 4)])
def test_a_resumed_run_equals_an_unbroken_one(cli, interrupt, folder, tmp_path, name, budget):
    output = tmp_path / name
    arguments = ["summarize", folder, *LEAD, *budget, "-o", output]
    cli(*arguments)
    unbroken = output.read_bytes()
    output.write_text("earlier")

    stopped = interrupt("r1" if name == "out.txt" else str(folder / "e.docx"), *arguments)
    assert stopped.status == 130
    assert "--resume" in stopped.err
    assert output.read_text() == "earlier"

    resumed = cli(*arguments, "--resume")
    assert f"Kept {1 if name == 'out.txt' else 33} " in resumed.err
    assert output.read_bytes() == unbroken
    assert {path.name for path in tmp_path.iterdir()} == {"in", name}


def test_resuming_redoes_what_has_changed_or_was_torn(cli, interrupt, write, records, tmp_path):
    items, output = records(10), tmp_path / "out.jsonl"
    arguments = ["summarize", write("a.jsonl", items), *LEAD, "-o", output]
    interrupt("r8", *arguments)
    journal = tmp_path / "out.jsonl.partial"
    journal.write_bytes(journal.read_bytes()[:-20])
    items[2]["text"] = "The roof was mended."
    write("a.jsonl", [{"id": "new", "text": "This one came later."}, *items])
    assert "Kept 6 " in cli(*arguments, "--resume").err
    assert output.read_text() == cli(*arguments[:-2], "--format", "jsonl").out


def test_results_of_other_options_are_never_used(cli, interrupt, write, records, tmp_path):
    arguments = ["summarize", write("a.jsonl", records(5)), *LEAD, "-o", tmp_path / "out.jsonl"]
    interrupt("r4", *arguments, "--sentences", 1)
    assert "Kept 0 " in cli(*arguments, "--sentences", 3, "--resume").err


def test_forgetting_to_resume_loses_nothing(cli, interrupt, write, records, tmp_path):
    arguments = ["summarize", write("a.jsonl", records(9)), *LEAD, "-o", tmp_path / "out.jsonl"]
    interrupt("r8", *arguments)
    assert "from an interrupted run" in interrupt("r1", *arguments).err
    assert "Kept 8 " in cli(*arguments, "--resume").err


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_killed_run_is_finished_and_leaves_nothing_behind(
    cli, start, until, write, records, tmp_path, jobs
):
    output, journal = tmp_path / "out.jsonl", tmp_path / "out.jsonl.partial"
    arguments = ["summarize", write("a.jsonl", records(60)), *LEAD]
    # It waits for the open pipe after the file, so it cannot finish before the kill.
    run = start(*arguments, "-", "-o", output, "--jobs", jobs, stdin=subprocess.PIPE)
    until(lambda: journal.exists() and journal.stat().st_size > 5_000)
    run.send_signal(signal.SIGKILL)
    run.wait()
    run.communicate(timeout=240)  # the workers hold its stderr, so they have ended too
    assert not output.exists()

    assert "Kept 0 " not in cli(*arguments, "-o", output, "--resume").err
    assert output.read_text() == cli(*arguments, "--format", "jsonl").out
    assert {path.name for path in tmp_path.iterdir()} == {"a.jsonl", "out.jsonl"}


@pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
def test_a_full_disk_keeps_the_earlier_output_and_the_work(cli, start, write, records):
    import resource

    output = write("out.jsonl", "earlier")
    arguments = ["summarize", write("a.jsonl", records(100)), *LEAD]
    limit = (resource.RLIMIT_FSIZE, (20_000, 20_000))
    run = start(*arguments, "-o", output, preexec_fn=lambda: resource.setrlimit(*limit))
    messages = run.communicate()[1]
    assert run.returncode == 1
    assert "cannot be written" in messages
    assert "Traceback" not in messages
    assert output.read_text() == "earlier"
    assert "Kept 0 " not in cli(*arguments, "-o", output, "--resume").err
    assert output.read_text() == cli(*arguments, "--format", "jsonl").out


@pytest.mark.skipif(os.name != "posix", reason="needs permissions")
@pytest.mark.parametrize(("mode", "meanwhile"), [(0o600, 0o600), (0o664, 0o664), (0o440, 0o640)])
def test_the_journal_is_as_private_as_the_output(cli, interrupt, write, records, mode, meanwhile):
    output = write("out.jsonl", "earlier")
    arguments = ["summarize", write("a.jsonl", records(3)), *LEAD, "-o", output]
    for wanted, expected in [(mode, meanwhile), (0o600, 0o600)]:  # a new journal, then an old one
        output.chmod(wanted)
        interrupt("r2", *arguments)
        assert output.with_name("out.jsonl.partial").stat().st_mode & 0o777 == expected
    output.chmod(mode)
    assert cli(*arguments, "--resume").status == 0
    assert output.stat().st_mode & 0o777 == mode


def test_a_file_with_the_journals_name_is_left_alone(cli, write, tmp_path):
    theirs = write("out.txt.partial", "my notes")
    outcome = cli("summarize", write("a.txt", "The rent is due."), "-o", tmp_path / "out.txt")
    assert (outcome.status, theirs.read_text()) == (1, "my notes")


def test_an_output_inside_the_folder_is_not_taken_for_input(cli, write, records, tmp_path):
    write("a.jsonl", records(2))
    for _ in range(2):
        assert cli("summarize", tmp_path, *LEAD, "-o", tmp_path / "out.jsonl").status == 0
    assert (tmp_path / "out.jsonl").read_text().count("\n") == 2


@pytest.mark.parametrize(
    "flags", [["--resume"], ["--jobs", 0], ["--jobs", 2, "--ray", "127.0.0.1:1"]], ids=str
)
def test_wrong_usage(cli, write, flags):
    outcome = cli("summarize", write("a.txt", "The rent is due."), *flags)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)


def test_the_first_journal_format_is_still_read(write, tmp_path):
    fixture = (Path(__file__).parents[1] / "fixtures" / "journal-v1.partial").read_text()
    job, piece = Job(settings={}, topics=[], options={}), File("a.txt", b"The rent is due.")
    with journal_for(tmp_path / "a", job, resume=False) as journal:
        journal.record(piece, [])
        key = json.loads((tmp_path / "a.partial").read_text())["key"]
    write("a.partial", re.sub("[0-9a-f]{32}", key, fixture))  # a key holds for one release
    with journal_for(tmp_path / "a", job, resume=True) as journal:
        (result,) = journal.recall(piece)
    assert [excerpt.text for excerpt in result] == ["The rent is due."]
