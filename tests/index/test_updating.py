import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import excerpta
from excerpta.corpus import index as index_module
from excerpta.corpus.index import Index, database, open_index
from excerpta.corpus.index.files import Stamp
from excerpta.corpus.paths import read

FILE = Path("idx") / database.FILE_NAME
posix = pytest.mark.skipif(os.name != "posix", reason="needs named pipes or resource limits")


def counts(changes):
    return changes.added, changes.updated, changes.dropped, changes.unchanged


def contents(path):
    return list(map(vars, read(path)))


def test_only_what_changed_is_read_and_stored(index, folder, write, monkeypatch):
    (folder / "de.txt").unlink()
    (folder / "calls.vtt").touch()
    write("docs/new.txt", "The lift is new.")
    notes = (folder / "notes.jsonl").read_text().splitlines()
    write("docs/notes.jsonl", "\n".join([notes[1], notes[0].replace("first", "third")]))
    opened, read_file = [], index_module.read_file
    monkeypatch.setattr(index_module, "read_file", lambda *a: opened.append(a[0]) or read_file(*a))
    assert counts(index.update("docs")) == (1, 1, 2, 5)
    assert opened == ["docs/new.txt", "docs/notes.jsonl"]
    assert contents("idx") == contents("docs")
    assert counts(index.update(folder)) == (0, 0, 0, 7)


@settings(max_examples=15)
@given(
    st.lists(
        st.dictionaries(st.sampled_from("abcd"), st.sampled_from(["Oak.", "Elm.", "Oak elm."])),
        min_size=2,
        max_size=4,
    )
)
def test_any_series_of_updates_equals_a_fresh_index(tmp_path_factory, versions):
    root = tmp_path_factory.mktemp("series")
    index, source = Index(root / "idx"), root / "a.jsonl"
    for version in versions:
        lines = [f'{{"id": "{name}", "text": "{text}"}}' for name, text in version.items()]
        source.write_text("\n".join(['{"id": "z", "text": "Ash."}', *lines]))
        index.update(source)
    assert contents(index.folder) == contents(source)
    with database.reading(index.folder) as connection:
        (oaks,) = connection.execute("SELECT count(*) FROM search('oak')").fetchone()
    assert oaks == sum("Oak" in text for text in versions[-1].values())


def test_a_file_that_changes_right_after_its_stamp_is_seen_to_have_changed(write):
    for _ in range(10):
        stamp = Stamp.of(write("a.txt", "Oak."))
        assert not stamp.fits(write("a.txt", "Elm."))


def test_other_paths_are_added_and_only_files_that_have_gone_are_dropped(index, folder, write):
    (folder / "de.txt").unlink()
    assert counts(index.update(write("roof.txt", "The roof leaks."))) == (1, 0, 1, 7)


def test_dropped_text_is_not_left_in_the_file(index, folder):
    with closing(sqlite3.connect(FILE)) as connection:
        stored = [content for (content,) in connection.execute("SELECT content FROM parts")]
    shutil.rmtree(folder)
    index.update([])
    assert not any(content in FILE.read_bytes() for content in stored)


@pytest.mark.parametrize("is_there", [False, True])
def test_a_folder_that_is_out_of_reach_keeps_its_documents(cli, index, folder, is_there):
    folder.rename("away")
    if is_there:
        folder.mkdir()
    outcome = cli("index", "docs", "-o", "idx")
    assert outcome.status == 1
    assert "0 dropped, 8 unchanged" in outcome.err


def test_a_file_that_fails_is_kept_and_tried_again(cli, index, write):
    write("docs/de.txt", b"\x00\x01\x02\x00" * 50)
    write("docs/twin.jsonl", '{"id": "t1", "text": "Fine."}\n{"id": \n')
    for _ in range(2):
        outcome = cli("index", "docs", "-o", "idx")
        assert outcome.status == 1
        assert "de.txt" in outcome.err
        assert "twin.jsonl" in outcome.err
    documents = {document.id: document for document in index}
    assert "has changed" in documents["docs/de.txt"].warnings[0]
    assert "t1" in documents
    assert "n1 (2)" not in documents


def test_another_column_is_read_again(write, tmp_path):
    index, table = Index(tmp_path / "idx"), write("a.csv", "id,pro,con\n1,It is light.,It is dear.")
    for column, text in [("pro", "It is light."), ("con", "It is dear.")]:
        index.update(table, column=column)
        assert [document.text for document in index] == [text]


def test_an_index_may_lie_in_its_own_folder_of_files(cli, folder):
    for expected in ("8 added", "0 added, 0 updated, 0 dropped, 8 unchanged"):
        outcome = cli("index", "docs", "-o", "docs/idx")
        assert outcome.status == 0
        assert expected in outcome.err


def test_an_index_can_be_built_from_an_index(index):
    Index("copy").update("idx")
    assert [d.text for d in read("copy")] == [d.text for d in index]


@pytest.mark.parametrize(("output", "status"), [("docs/more", 1), ("docs/de.txt", 1), ("docs", 2)])
def test_only_a_folder_of_its_own_becomes_an_index(cli, folder, output, status):
    before = contents("docs")
    outcome = cli("index", "docs", "-o", output)
    assert (outcome.status, outcome.err.count("\n")) == (status, 1)
    assert contents("docs") == before


@pytest.mark.parametrize(("path", "output", "status"), [("dcos", "idx", 1), ("docs", "-", 2)])
def test_a_mistake_leaves_no_index_behind(cli, folder, path, output, status):
    assert cli("index", path, "-o", output).status == status
    assert not Path(output).exists()


@contextmanager
def stalled_update(save_every):
    """An update in another process, which has stored `docs` and waits for a pipe."""
    os.mkfifo("pipe")
    script = (
        "from excerpta.corpus.index import Index, update\n"
        f"update.SAVE_EVERY_SECONDS = {save_every}\n"
        "Index('idx').update(['docs', 'pipe'])"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as run, Path("pipe").open("w"):
        try:
            yield
        finally:
            run.kill()
            run.wait()


@posix
def test_readers_see_the_earlier_state_during_an_update_and_after_a_kill(
    cli, index, write, monkeypatch
):
    monkeypatch.setattr(database, "_PATIENCE_SECONDS", 0)
    before = contents("idx")
    write("docs/many.jsonl", [{"text": os.urandom(4_000).hex()} for _ in range(300)])
    with stalled_update(save_every=1_000):
        assert FILE.with_name(f"{FILE.name}-wal").stat().st_size  # it has written
        assert contents("idx") == before
        assert "another run" in cli("index", "docs", "-o", "idx").err
    assert contents("idx") == before


@posix
def test_a_long_update_keeps_its_finished_files_and_says_that_it_is_unfinished(folder):
    with stalled_update(save_every=0):
        pass
    index = Index("idx")
    assert "interrupted" in excerpta.ask("dogs", index, method="mmr").warnings[0]
    assert counts(index.update("docs")) == (0, 0, 0, 8)
    assert contents("idx") == contents("docs")


@posix
def test_a_first_run_that_is_killed_is_no_answer(cli, folder):
    with stalled_update(save_every=1_000):
        pass
    outcome = cli("ask", "dogs", "idx")
    assert outcome.status == 1
    assert "holds no documents" in outcome.err
    assert Index("idx").update("docs").added == 8


def test_a_reader_keeps_its_snapshot(index, folder):
    with open_index(index) as snapshot:
        (folder / "de.txt").unlink()
        assert index.update("docs").dropped == 1
        assert len(list(snapshot.documents())) == 8
    assert len(index) == 7


@posix
def test_on_a_full_disk_the_index_stays_whole_and_readable(index, write):
    import resource

    def run(limit, *arguments):
        return subprocess.run(
            [sys.executable, "-m", "excerpta", *arguments],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
            capture_output=True,
            text=True,
        )

    before = contents("idx")
    write("docs/many.jsonl", [{"text": os.urandom(4_000).hex()} for _ in range(50)])
    failed = run(150_000, "index", "docs", "-o", "idx")
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert "has room" in failed.stderr
    assert contents("idx") == before
    assert "No dogs" in run(0, "ask", "dogs", "idx", "--method", "lead").stdout


def _execute(statement):
    with closing(sqlite3.connect(FILE, isolation_level=None)) as connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda: FILE.write_bytes(FILE.read_bytes()[:20_000]), "is damaged"),
        (lambda: FILE.write_bytes(b"not a database" * 100), "is damaged"),
        (lambda: FILE.write_bytes(b""), "holds no documents"),
        (lambda: _execute("UPDATE parts SET content = substr(content, 2)"), "is damaged"),
        (lambda: _execute("DELETE FROM parts WHERE id = 4"), "is damaged"),
        (lambda: _execute("DROP TABLE parts"), "is damaged"),
        (lambda: _execute("PRAGMA application_id = 1"), "is damaged"),
        (lambda: _execute("PRAGMA user_version = 2"), "newer Excerpta"),
    ],
)
def test_a_damaged_or_newer_index_is_named(cli, index, harm, message):
    harm()
    for command in (["ask", "dogs"], ["summarize"]):
        outcome = cli(*command, "idx", "--method", "lead")
        assert outcome.status == 1
        assert "idx: the index" in outcome.err
        assert message in outcome.err


def test_a_newer_index_is_not_touched(cli, index):
    _execute("PRAGMA user_version = 2")
    before = FILE.read_bytes()
    assert "newer Excerpta" in cli("index", "docs", "-o", "idx").err
    assert FILE.read_bytes() == before


def test_an_update_does_not_call_a_damaged_index_up_to_date(cli, index):
    data = bytearray(FILE.read_bytes())
    with closing(sqlite3.connect(FILE)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'parts'"
        (page,) = connection.execute(query).fetchone()
    data[(page - 1) * 4096 : page * 4096] = bytes(4096)
    FILE.write_bytes(data)
    assert "is damaged" in cli("index", "docs", "-o", "idx").err


def test_a_missing_index_is_named(tmp_path):
    with pytest.raises(excerpta.ExcerptaError, match="is not an index"):
        excerpta.ask("dogs", Index(tmp_path))
