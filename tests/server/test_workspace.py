import csv
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from excerpta.corpus.pool import Pool
from excerpta.errors import InputError
from excerpta.learning.labels import read_labels
from excerpta.reading import from_record, from_text
from excerpta.server.workspace.corrections import Correction, corrected
from excerpta.server.workspace.database import FILE, Database
from excerpta.server.workspace.shelf import CAPACITY, Shelf
from excerpta.summarizer import Summarizer

FIXTURE = Path(__file__).parent.parent / "fixtures" / "workspace-v1.sql"
TEXT = "Anna Berg signed the lease. She pays $900 in rent. Dogs are welcome. Parking is free."
BRIEF = {"topics": ["rent", "dogs"], "sentences": 1}


def quoted(client, brief, topic=0):
    documents = client.result("summaries", brief)["documents"]
    return [[p["sentence"] for p in each["topics"][topic]["passages"]] for each in documents]


def restore(folder, extra=""):
    folder.mkdir()
    with closing(sqlite3.connect(folder / FILE)) as connection:
        connection.executescript(FIXTURE.read_text() + extra)


@given(st.text(st.characters(codec="utf-8"), max_size=200))
def test_a_document_comes_back_from_the_shelf_as_it_was(tmp_path_factory, text):
    shelf = Shelf(Database(tmp_path_factory.getbasetemp() / "never-saved"))
    document = from_text(f"# Title\n\nOne. {text}\n\n- Two", "name")
    shelf.add([document])
    assert (shelf.get(1).text, shelf.get(1).sentences) == (document.text, document.sentences)


verdicts = st.builds(
    lambda accepted, rejected, absent: Correction(
        tuple(accepted), tuple(rejected - accepted), absent and not accepted
    ),
    st.sets(st.integers(0, 3)),
    st.sets(st.integers(0, 3)),
    st.booleans(),
)


@given(st.dictionaries(st.sampled_from(["rent", "dogs", "gone"]), verdicts), st.booleans())
def test_a_corrected_summary_follows_the_corrections(corrections, context):
    document = from_text(TEXT, "lease")
    summary = Summarizer("keyword").summarize(document, BRIEF["topics"], context=context)
    result = corrected(summary, document, corrections, context=context)
    for topic in summary.topics:
        said = corrections.get(topic, Correction())
        suggested = {excerpt.sentence for excerpt in summary if topic in excerpt.topics}
        expected = set(said.accepted) if said.settled else suggested - set(said.rejected)
        assert {excerpt.sentence for excerpt in result if topic in excerpt.topics} == expected
        assert (topic in result.not_covered) == (not expected)
    indices = [excerpt.sentence for excerpt in result]
    assert indices == sorted(set(indices))
    assert all(excerpt.topics or (context and excerpt.supports) for excerpt in result)
    assert not (context and 1 in indices) or 0 in indices


def test_nothing_is_stored_until_the_user_asks(start, folder):
    client = start(method="keyword")
    client.upload("lease.txt", TEXT)
    assert quoted(client, BRIEF) == [[1]]
    assert client.correct(1, BRIEF, "rent", accepted=[3]).status_code == 409
    assert not folder.exists()
    client.put("/page/saving")
    assert client.correct(1, BRIEF, "rent", accepted=[3]).is_success
    assert quoted(start(method="keyword"), BRIEF) == [[3]]
    assert (folder / FILE).stat().st_mode & 0o077 == 0


def test_the_review_table_has_the_corrections(start):
    client = start(method="keyword", saving=True)
    client.upload("=lease.txt", TEXT)
    client.correct(1, BRIEF, "rent", accepted=[3])
    client.correct(1, BRIEF, "dogs", absent=True)
    content = client.post("/page/table/csv", json=BRIEF).content.decode("utf-8-sig")
    _, (name, rent, dogs, _) = csv.reader(io.StringIO(content))
    assert (name, rent.split(" [")[0], dogs) == ("'=lease.txt", "Parking is free.", "Not covered")


def test_a_correction_that_makes_no_sense_names_its_field(start):
    client = start(method="keyword", saving=True)
    client.upload("lease.md", f"# Lease\n\n{TEXT}")
    for topic, verdict, field in [
        ("cats", {}, "topic"),
        ("rent", {"accepted": [99]}, "accepted"),
        ("rent", {"rejected": [0]}, "rejected"),
        ("rent", {"accepted": [1], "absent": True}, "accepted"),
    ]:
        assert client.correct(1, BRIEF, topic, **verdict).json()["field"] == field
    assert client.correct(2, BRIEF, "rent").status_code == 404
    assert client.get(f"/page/documents/{2**70}").json()["field"] == "id"
    assert "nothing to learn from" in client.post("/page/training", json=BRIEF).json()["error"]


def test_uploads_are_named_apart_and_limited(start, write):
    client, path = start(), write("other.txt", "What is on the disk.")
    for text in (TEXT, TEXT, "Another text."):
        outcome = client.upload(str(path), text)
    assert [entry["name"] for entry in outcome["documents"]] == [str(path), f"{path} (2)"]
    assert client.get("/page/documents/1").json()["sentences"][0]["text"].startswith("Anna")
    assert "empty" in client.upload("empty.txt", "")["failures"][0]
    records = "".join(f'{{"text": "Number {n}."}}\n' for n in range(CAPACITY))
    refused = client.post("/page/documents?name=many.jsonl", content=records)
    assert "1,000 documents" in refused.json()["error"]
    assert len(client.get("/page/workspace").json()["documents"]) == 2


def test_a_kill_loses_nothing_that_was_acknowledged(spawn):
    client = spawn("--method", "keyword")
    client.upload("lease.txt", TEXT)
    client.put("/page/saving")
    client.result("studies", {"brief": BRIEF, "methods": ["lead", "keyword"], "documents": 1})
    mark = {"rater": "A", "card": 0, "axis": 1, "score": 2}
    assert client.put("/page/studies/1/documents/1", json=mark).is_success
    assert client.correct(1, BRIEF, "rent", accepted=[3]).is_success
    client.process.kill()
    client.process.wait()
    client = spawn("--method", "keyword")
    assert quoted(client, BRIEF) == [[3]]
    sheet = client.get("/page/studies/1/documents/1?rater=A").json()
    assert sheet["cards"][0]["scores"] == [None, 2, None, None]


def test_deleting_a_document_leaves_no_trace_of_it(start, folder):
    client = start(saving=True)
    client.upload("plain.txt", TEXT)
    client.upload("xylophone.txt", "The rent is one xylophone a month. " * 300)
    client.correct(1, BRIEF, "rent", accepted=[1])
    client.correct(2, BRIEF, "rent", accepted=[0])
    client.result("training", BRIEF)
    client.result("studies", {"brief": BRIEF, "methods": ["lead", "your model"], "documents": 2})
    client.put("/page/studies/1/documents/2", json={"rater": "A", "card": 0, "axis": 0, "score": 2})
    client.delete("/page/documents/2")
    assert [path.name for path in folder.iterdir()] == [FILE]
    assert b"xylophone" not in (folder / FILE).read_bytes()
    assert client.get("/page/studies/1/report").json()["ratings"] == []
    results = client.result("summaries", BRIEF)
    assert (results["model"], results["training"]["documents"]) == (None, 1)


def test_the_model_outlives_a_restart_and_stands_back_for_a_new_topic(start):
    client = start(saving=True)
    client.upload("lease.txt", TEXT)
    client.correct(1, BRIEF, "rent", accepted=[1])
    assert client.result("training", BRIEF)["training"]["current"]
    client = start()
    assert client.result("summaries", BRIEF)["model"] == "your model"
    assert client.result("summaries", BRIEF | {"use_model": False})["model"] is None
    assert client.result("summaries", {"topics": ["rent", "cars"]})["model"] is None
    assert not client.correct(1, BRIEF, "dogs", absent=True).json()["training"]["current"]
    labels = json.loads(client.post("/page/labels", json=BRIEF).content)["labels"]
    assert labels == {"rent": ["She pays $900 in rent."], "dogs": []}


def test_exported_labels_mark_only_what_was_accepted(start):
    client = start(saving=True)
    client.upload("lease.txt", "In the first month no rent is due. Dogs are welcome. Rent is due.")
    client.correct(1, BRIEF, "rent", accepted=[2])
    record = json.loads(client.post("/page/labels", json=BRIEF).content)
    assert read_labels(record["labels"], Pool([from_record(record, "")]), ()) == {"rent": (2,)}


def test_a_damaged_model_can_be_trained_again(start, folder):
    client = start(saving=True)
    client.upload("lease.txt", TEXT)
    client.correct(1, BRIEF, "rent", accepted=[1])
    client.result("training", BRIEF)
    (folder / "model" / "model.json").write_text("{")
    client = start()
    results = client.result("summaries", BRIEF)
    assert (results["model"], results["training"]["current"]) == (None, False)
    assert client.result("training", BRIEF)["training"]["current"]


def test_a_folder_with_a_model_of_the_users_is_not_taken_over(folder):
    (folder / "model").mkdir(parents=True)
    with pytest.raises(InputError, match="would be replaced"):
        Database(folder).start_saving()


def test_a_study_is_blind_and_shuffled_for_each_rater(start):
    client = start(saving=True)
    methods = ["lead", "keyword", "klsum", "textrank"]
    client.result("studies", {"brief": client.samples(), "methods": methods, "documents": 3})
    (first, *_) = client.get("/page/studies/1/queue?rater=A").json()
    path = f"/page/studies/1/documents/{first['id']}"
    sheets = [client.get(path, params={"rater": f"Rater {n}"}).text for n in range(12)]
    assert len(set(sheets)) > 1
    assert client.get(path, params={"rater": " rater  0"}).text == sheets[0]
    assert not any(f'"{method}"' in sheet for method in methods for sheet in sheets)
    for fault in ({"card": 9}, {"axis": 6}, {"score": 4}, {"rater": " "}):
        mark = {"rater": "A", "card": 0, "axis": 0, "score": 1} | fault
        assert client.put(path, json=mark).json()["field"] in fault


def test_a_method_that_ignores_the_topics_gets_as_many_sentences_as_the_others(start):
    client = start(saving=True)
    client.upload("lease.txt", TEXT)
    brief = BRIEF | {"context": "off"}
    client.result("studies", {"brief": brief, "methods": ["lead", "keyword"], "documents": 1})
    cards = client.get("/page/studies/1/documents/1?rater=A").json()["cards"]
    assert [card["text"].count(".") for card in cards] == [2, 2]


def test_equal_summaries_are_rated_once_for_both_methods(start):
    client = start(saving=True)
    client.upload("short.txt", "Only one sentence stands here.")
    client.result("studies", {"brief": {}, "methods": ["lead", "klsum"], "documents": 5})
    for axis in range(3):
        mark = {"rater": "A", "card": 0, "axis": axis, "score": axis + 1}
        client.put("/page/studies/1/documents/1", json=mark)
    systems = client.get("/page/studies/1/report").json()["systems"]
    assert [[c["mean"]["value"] for c in s["cells"]] for s in systems] == [[1, 2, 3, 2]] * 2


def test_a_version_1_workspace_still_opens(start, folder):
    restore(folder)
    client = start(method="keyword")
    brief = client.get("/page/workspace").json()["brief"]
    assert (quoted(client, brief), quoted(client, brief, topic=1)) == ([[3]], [[]])
    assert client.get("/page/studies/1/report").json()["items"] == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [("PRAGMA user_version = 2;", "newer Excerpta"), ("PRAGMA application_id = 1;", "another")],
)
def test_a_newer_or_foreign_database_is_left_alone(folder, change, words):
    restore(folder, change)
    with pytest.raises(InputError, match=words):
        Database(folder)


def test_a_damaged_database_is_explained(folder, write):
    write(f"{folder.name}/{FILE}", "not a database, but long enough to be read as one")
    with pytest.raises(InputError, match="cannot be used as a workspace"):
        Database(folder)
