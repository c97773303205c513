"""An index is a PATH like any other."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import excerpta
from excerpta.corpus.index import Index, open_index, parts, search
from excerpta.corpus.paths import read
from excerpta.document import collapse
from excerpta.reading import from_text

JSONL = ("--format", "jsonl")
FIXTURE = Path(__file__).parents[1] / "fixtures" / "index-v1"


def filler(count):
    return [f"Crate {number} of the shipment was weighed and stored." for number in range(count)]


@pytest.fixture
def little_room(monkeypatch):
    monkeypatch.setattr(search, "CANDIDATE_WORDS", 300)


def found(index, question):
    with open_index(index) as snapshot:
        return [extract.document for extract in snapshot.extracts(question)]


def test_documents_come_back_as_they_were_read(index):
    assert list(map(vars, read("idx"))) == list(map(vars, read("docs")))
    assert len(index) == 8


@given(
    st.lists(st.text(max_size=40) | st.sampled_from(["It fell. ", "\n\n", "# A\n"]), max_size=20)
)
def test_parts_join_to_the_document(pieces):
    document = from_text("".join(pieces), "a")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "WORDS_PER_PART", 3)
        text, sentences, _ = parts.join(parts.pack(p.content) for p in parts.split(document))
    assert (text, sentences) == (document.text, document.sentences)


@pytest.mark.parametrize(
    "command", [("summarize",), ("sentences",), ("ask", "When is the boiler serviced?")]
)
def test_commands_give_what_they_give_on_the_files(cli, index, command):
    on_index = cli(*command, "idx", *JSONL)
    assert (on_index.status, on_index.results) == (0, cli(*command, "docs", *JSONL).results)


def test_an_index_mixes_with_files_and_other_indexes(cli, index, write):
    write("roof.txt", "The roof is serviced in June.")
    Index("other").update(write("lift.txt", "The lift is serviced in July."))
    outcome = cli("ask", "serviced", "idx", "roof.txt", "other", "--method", "mmr", *JSONL)
    quoted = {Path(excerpt["document"]).name for excerpt in outcome.results[0]["excerpts"]}
    assert quoted == {"boiler.md", "roof.txt", "lift.txt"}


def test_in_a_folder_an_index_is_read_unless_its_files_are(cli, index, tmp_path):
    beside = cli("summarize", ".", "--method", "lead", *JSONL)
    assert len(beside.results) == 8
    assert "skipped idx" in beside.err
    Index("shelf/idx").update("docs")
    with open_index(Index("shelf/idx")):  # so that SQLite's side files are there too
        assert [document.id for document in read("shelf")] == [d.id for d in read("docs")]


def test_threads_share_an_index(index):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda q: excerpta.ask(q, index, method="mmr"), ["dogs"] * 8))
    assert {excerpt.document for answer in answers for excerpt in answer} == {"docs/more/pets.txt"}


@pytest.mark.parametrize(
    "question",
    [
        '"dogs',
        "dogs AND NOT cats",
        "NEAR(dogs, 2) OR",
        "terms: dogs* ^-{x}",
        "dogs'); DROP TABLE parts; --",
        "dogs \x00 \ud800 狗",
        " ".join(f"w{number}" for number in range(1500)) + " dogs",
    ],
    ids=range(7),
)
def test_a_question_is_never_query_syntax(index, monkeypatch, question):
    monkeypatch.setattr(search, "CANDIDATE_WORDS", 1)
    assert [document.id for document in found(index, question)] == ["docs/more/pets.txt"]


@pytest.mark.parametrize("question", ["the of", "zebra"])
def test_a_question_that_matches_nothing_is_not_covered(index, question):
    assert excerpta.ask(question, index).not_covered == (question,)


def test_each_language_has_its_own_stems(index, monkeypatch):
    monkeypatch.setattr(search, "CANDIDATE_WORDS", 1)
    assert [document.id for document in found(index, "Wohnungen")] == ["docs/de.txt"]


@pytest.mark.parametrize("ranked", [40, 10_000])
@pytest.mark.parametrize("question", ["Which crate held a walrus?", "Which lid was painted?"])
def test_rare_words_and_rare_pairs_are_found_among_common_ones(
    write, tmp_path, little_room, monkeypatch, ranked, question
):
    monkeypatch.setattr(search, "_RANKED_PARTS", ranked)
    texts = [*filler(100), *["The lid was shut."] * 100, *["The wall was painted."] * 100]
    texts += ["One crate held a walrus, and its lid was painted."]
    index = Index(tmp_path / "idx")
    index.update(write("a.jsonl", [{"id": n, "text": text} for n, text in enumerate(texts)]))
    documents = found(index, question)
    assert documents[-1].id == "300"
    assert len(documents) <= 75


@pytest.mark.parametrize("count", [600, 6_000])
def test_of_a_long_document_only_parts_are_loaded(cli, write, tmp_path, monkeypatch, count):
    monkeypatch.setattr(search, "CANDIDATE_WORDS", 1_500)
    lines = filler(count)
    lines[count - 100 : count - 100] = ["Ana Reyes kept the log.", "She saw a walrus on the pier."]
    book = write("book.txt", "\n\n".join(lines))
    index = Index(tmp_path / "idx")
    index.update(book)
    (extract,) = found(index, "walrus")
    assert len(extract.text.split()) < 2_600

    (whole,) = read(book)
    answer = excerpta.ask("Who saw a walrus?", index, method="mmr", sentences=1)
    *_, context, selected = answer
    assert selected.text == "She saw a walrus on the pier."
    assert context.supports == (selected.sentence,)
    for excerpt in answer:
        assert collapse(whole.text[excerpt.start : excerpt.end]) == excerpt.text
        assert whole.sentences[excerpt.sentence].text == excerpt.text
    assert [source.text for source in answer.sources.values()] == [whole.text] * (count == 600)
    for name in ("html", "text", "csv"):
        outcome = cli("ask", "walrus", index.folder, "--method", "mmr", "--format", name)
        assert "walrus on" in outcome.out


@pytest.mark.parametrize("change", ["changed", "gone"])
def test_a_source_that_is_out_of_date_is_named(cli, index, folder, change):
    pets = folder / "more" / "pets.txt"
    pets.unlink() if change == "gone" else pets.write_bytes(pets.read_bytes().upper())
    outcome = cli("ask", "dogs", "idx", "--method", "mmr", *JSONL)
    (result,) = outcome.results
    assert outcome.status == 0
    assert result["excerpts"][0]["text"] == "No dogs may be kept in the flat."
    assert f"docs/more/pets.txt has {change}" in result["warnings"][0]
    assert f"has {change}" in cli("summarize", "idx", "--method", "lead").err
    assert not excerpta.ask("boiler", index, method="mmr").warnings


def test_an_index_moves_with_its_files(index, tmp_path):
    for name in ("docs", "idx"):
        shutil.copytree(name, tmp_path / "elsewhere" / name)
        shutil.rmtree(name)
    assert not excerpta.ask("dogs", Index("elsewhere/idx"), method="mmr").warnings


def test_the_first_format_is_still_read_and_updated(cli, tmp_path, write):
    index = Index(shutil.copytree(FIXTURE, tmp_path / "idx"))
    (result,) = cli("ask", "boiler", index.folder, "--method", "mmr", *JSONL).results
    assert result["excerpts"][0]["text"] == "The boiler is serviced in May."
    assert result["excerpts"][0]["location"] == {"section": "Repairs"}
    assert [json.dumps(document.metadata) for document in index] == ["{}", '{"year": 2024}']
    changes = index.update(write("a.txt", "The roof leaks."))
    assert (changes.added, changes.dropped) == (1, 2)
