"""Folders, standard input, telling formats apart, and the `sentences` command."""

import gzip
import io
import os
import subprocess
import sys

import pytest

import excerpta
from excerpta.decoding import MAX_TEXT_BYTES
from excerpta.reading.length import MAX_SENTENCES


def test_a_folder_is_walked_in_order_and_what_is_skipped_is_told(cli, write, tmp_path):
    read = ["B.TXT", "README", "a/z.md", "b.txt", "news.0001", "page.html"]
    skipped = [".hidden.txt", "logo.png", "page_files/x.html", "~$lease.docx"]
    for name in [*skipped, *reversed(read)]:
        write(name, "It rains.")
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.txt")
    outcome = cli("sentences", tmp_path, "--format", "jsonl")
    assert outcome.status == 0
    assert [result["document"] for result in outcome.results] == [str(tmp_path / n) for n in read]
    assert outcome.err.count("skipped") == len(skipped) + 2


def test_one_bad_input_stops_no_other(cli, write, tmp_path):
    (tmp_path / "bare").mkdir()
    bad = [tmp_path / "gone.txt", tmp_path / "bare", write("a.txt", " \n"), "x" * 300, ""]
    outcome = cli("sentences", *bad, write("b.txt", "It rains."), "--format", "jsonl")
    assert outcome.status == 1
    assert [bool(result["error"]) for result in outcome.results] == [True] * 5 + [False]
    assert len({tuple(result) for result in outcome.results}) == 1
    assert outcome.err.count("\n") == 5


def test_the_library_raises(tmp_path):
    with pytest.raises(excerpta.ExcerptaError, match="no such file"):
        list(excerpta.read(tmp_path / "gone.txt"))


@pytest.mark.parametrize(
    "content",
    [
        "It rains.",
        '{"id": "a", "text": "It rains."}\n',
        "<!-- saved -->\n<!DOCTYPE html><p>It rains.</p>",
        "1\n00:00:01,000 --> 00:00:02,000\nIt rains.",
        "id,text\n1,It rains.",
    ],
)
def test_standard_input_is_judged_by_its_content(cli, monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    (result,) = cli("sentences", "-", "--format", "jsonl").results
    assert result["text"] == "It rains."


@pytest.mark.parametrize(
    "text",
    [
        "A PDF starts with %PDF-1.7 and little else.",
        "Received: 3 March 2031\nFrom: the editor\n\nThe paper is accepted.",
        "[1] The appeal is dismissed.",
        "{Draft} The lease ends in May.",
        "Review, revise, repeat\nThat, my friend, is all.",
        "<b> is a tag.",
    ],
)
def test_text_that_only_resembles_a_format_stays_text(files, text):
    assert files.one("a.txt", text).text == text


def test_a_wrong_name_is_told(files, caplog):
    assert files.body("a.pdf", "<html><p>Access is denied.</p>") == ["Access is denied."]
    assert "a.pdf: is not PDF, and is read as HTML" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x89PNG\r\n\x1a\n", "image"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password"),
        (rb"{\rtf1\ansi Words.}", "RTF"),
        (gzip.compress(b"Words.", mtime=0), "Unpack"),
        (b"PK\x05\x06" + bytes(18), "ZIP"),
        (b'<?xml version="1.0"?><a>Words.</a>', "XML"),
        (bytes(range(256)), "binary"),
        (b"name".ljust(500, b"\0") * 8, "binary"),
        (b"SQLite format 3\0", "database"),
    ],
)
def test_what_is_not_read_is_named(files, content, message):
    assert message in files.failure("a.txt", content)


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv"])
def test_a_file_past_the_limit_is_refused(files, name):
    assert "limit of 50 MB" in files.failure(name, b"a" * (MAX_TEXT_BYTES + 1))


@pytest.mark.parametrize(
    ("name", "opening", "piece", "closing"),
    [
        ("a.txt", "", "a\n", ""),
        ("a.txt", "", "Go! ", ""),
        ("a.html", "<p>", "好。", ""),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n", "a\n", ""),
        ("a.jsonl", '{"sentences": [', '"a",', '"a"]}'),
    ],
)
def test_a_document_of_too_many_tiny_sentences_is_refused(files, name, opening, piece, closing):
    content = opening + piece * (MAX_SENTENCES + 1) + closing
    assert "limit of 1,000,000 sentences" in files.failure(name, content)


def test_markdown_of_little_but_markup_is_refused(files):
    assert "limit of 300,000" in files.failure("a.md", "- a\n" * 160_000)


def test_sentences_as_json_lines(cli, write):
    text = "The Audit\r\n\r\nOdile Varn ran the fund. She resigned on Friday."
    (result,) = cli("sentences", write("a.txt", text), "--format", "jsonl").results
    assert (result["text"], result["warnings"], result["error"]) == (text, [], None)
    assert result["sentences"][2] == {
        "text": "She resigned on Friday.",
        "start": 38,
        "end": 61,
        "location": {"section": "The Audit"},
        "kind": "body",
        "needs": [1],
    }


def test_sentences_as_text_is_safe_for_a_terminal(cli, write):
    out = cli("sentences", write("a.txt", "The Audit\n\nIt is \x1b[31mred.")).out
    assert "    0  [heading] The Audit\n    1  It is " in out
    assert "\x1b" not in out


def test_plain_text_loads_no_other_reader(write):
    code = (
        "import sys, excerpta; list(excerpta.read(sys.argv[1]));"
        "assert not {'lxml', 'openpyxl', 'markdown_it', 'pypdfium2', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, write("a.txt", "It rains.")], check=True)
