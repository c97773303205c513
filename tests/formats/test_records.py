import io
import json
import sys
import tracemalloc
from itertools import islice

import pytest

from excerpta.document import Failure
from excerpta.errors import InputError
from excerpta.reading import from_record, read_all
from excerpta.reading.records import read_json_lines

RECORDS = [
    {"id": "a", "text": "The café is shut.", "n": 1},
    {"id": "b", "text": "It opens in May."},
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
SAVED = [
    LINES,
    LINES.encode("utf-16"),
    LINES.encode("cp1252"),
    LINES.replace("\n", "\r"),
    "\ufeff" + LINES.replace("\n", "\r\n\r\n\ufeff"),
    "// exported\n" + LINES.replace("}\n", "},\n"),
    f"```json\n{LINES}```\n",
    LINES.replace("1}", "1,}"),
    json.dumps(RECORDS),
    json.dumps(RECORDS, indent=2).replace("}\n]", "},\n]"),
    "[\n" + LINES.replace("}\n", "},\n", 1) + "]",
    "\n".join(json.dumps(record, indent=1) for record in RECORDS),
]


@pytest.mark.parametrize("content", SAVED)
def test_records_read_the_same_however_they_are_saved(files, write, content):
    for name in ("a.jsonl", "a.json"):
        assert [{"id": d.id, "text": d.text, **d.metadata} for d in files.read(name, content)] == (
            RECORDS
        )
    assert [record for _, record in read_json_lines(write("a.jsonl", content))] == RECORDS


@pytest.mark.parametrize(
    "value",
    [
        {"count": 2, "results": RECORDS},
        {"description": "What the guests said of the place", "data": RECORDS},
        {record["id"]: record for record in RECORDS},
        {f"doc{n}": record["text"] for n, record in enumerate(RECORDS)},
        {"id": ["a", "b"], "text": [record["text"] for record in RECORDS]},
        {"text": {str(n): record["text"] for n, record in enumerate(RECORDS)}},
        [{"title": "News", "paragraphs": [record["text"]]} for record in RECORDS],
        [record["text"] for record in RECORDS],
        [{"Text": record["text"]} for record in RECORDS],
        [{"by": "Ana Quill", "said": record["text"]} for record in RECORDS],
    ],
)
def test_the_text_of_an_export_is_found(files, value):
    assert files.texts("a.json", json.dumps(value)) == [record["text"] for record in RECORDS]


def test_column_names_a_field(files):
    (document,) = files.read("a.jsonl", '{"title": "Shut", "text": "x"}', column="Title")
    assert (document.text, document.metadata) == ("Shut", {"text": "x"})


def test_sentences_are_not_split_again_and_keep_their_indices():
    document = from_record({"sentences": ["One. Two.", "", " TITLE\n x", None]}, "r")
    assert document.text == "One. Two.\n\n TITLE\n x\n"
    assert [(s.index, s.text, s.kind) for s in document.sentences] == [
        (0, "One. Two.", "body"),
        (1, "", "blank"),
        (2, "TITLE x", "body"),
        (3, "", "blank"),
    ]


def test_sentences_beside_a_text_are_spans_of_it():
    document = from_record({"text": "Yes.  Yes. No.", "sentences": ["Yes.", "Yes. No."]}, "r")
    assert [(s.start, s.end) for s in document.sentences] == [(0, 4), (6, 14)]
    assert document.metadata == {}


def test_a_text_keeps_its_offsets():
    text = "\ufeff One line.\r\n\r\nTwo lines. "
    assert from_record({"text": text}, "r").text == text


def test_ids_that_are_numbers_missing_or_doubled(files):
    ids = [0, 12.0, None, "", "a", "a", "a (2)", "a"]
    documents = files.read("r.jsonl", "\n".join(json.dumps({"id": i, "text": "x"}) for i in ids))
    assert [d.id for d in documents] == [
        *("0", "12", "r.jsonl, line 3", "r.jsonl, line 4"),
        *("a", "a (2)", "a (2) (2)", "a (3)"),
    ]
    assert [bool(d.warnings) for d in documents] == [False] * 5 + [True] * 3


def test_surrogates_and_nan_give_strict_json(files):
    document = files.one("a.jsonl", r'{"id": "\ud83d", "text": "A \ud83d b.", "m": [NaN, 1e999]}')
    assert (document.id, document.text) == ("\ufffd", "A \ufffd b.")
    assert document.metadata == {"m": [None, None]}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "x", "text": "cut', "not valid JSON"),
        ("nonsense", "not valid JSON"),
        ("12", "not a record"),
        ('{"id": "x", "txt": "a"}', "no 'text'"),
        ('{"text": 5}', "must be a string"),
        pytest.param('{"text": "a", "n": ' + "9" * 5000 + "}", "too long", id="long number"),
        pytest.param('{"text": "a", "m": ' + "[" * 150 + "]" * 150 + "}", "nested", id="deep"),
        pytest.param('{"m": ' + "[" * 100_000 + "1", "nested", id="deeper"),
    ],
)
@pytest.mark.parametrize("at", [0, 1])
def test_a_broken_record_names_its_line_and_stops_no_other(files, line, message, at):
    lines = LINES.splitlines()
    lines.insert(at, line)
    items = files.read("a.jsonl", "\n".join(lines))
    failure = items.pop(at)
    assert failure.message.startswith(f"a.jsonl, line {at + 1}: ")
    assert message in failure.message
    assert [document.id for document in items] == ["a", "b"]


def test_a_broken_array_names_the_line(files, write):
    content = json.dumps(RECORDS, indent=1).replace('"b"', "b")
    assert "a.json, line 8: is not valid JSON" in files.read("a.json", content)[-1].message
    with pytest.raises(InputError, match="line 8"):
        list(read_json_lines(write("a.json", content)))


def test_an_empty_record_fails_only_when_it_is_all_there_is(files):
    empty, full = files.read("a.jsonl", '{"text": null}\n{"text": "Yes."}')
    assert (empty.warnings, full.warnings) == (("The record is empty.",), ())
    assert "no text" in files.failure("a.jsonl", '{"text": " "}')
    assert "no text" in files.failure("a.json", "[]")


def test_an_endless_stream_is_read_in_constant_memory(monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            line = b'{"sentences": ["It rains."], "note": "%s"}\n' % (b"x" * 500)
            data = line * (len(buffer) // len(line)) or b"\n"
            buffer[: len(data)] = data
            return len(data)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    items = read_all(["-"])
    next(items)
    tracemalloc.start()
    assert not any(isinstance(item, Failure) for item in islice(items, 2000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 300_000
