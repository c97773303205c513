import pytest

from excerpta.corpus.index import Index


@pytest.fixture
def folder(write, tmp_path, monkeypatch):
    """Fictional documents in `docs`, under the current folder."""
    monkeypatch.chdir(tmp_path)
    write("docs/boiler.md", "# Boiler\n\nThe boiler is serviced in May. It costs 80 pounds.")
    write("docs/calls.vtt", "WEBVTT\n\n00:01.000 --> 00:04.000\n<v Ana>The fence fell over.\n")
    write("docs/de.txt", "Die Mieter dürfen keine Hunde in der Wohnung halten, und das ist so.")
    write("docs/more/pets.txt", "No dogs may be kept in the flat.\r\n\r\nCats  are welcome.\r\n")
    write(
        "docs/notes.jsonl",
        [
            {"id": "n1", "text": "The rent is due on the first day.", "tags": ["a", {"b": 1}]},
            {"id": "n2", "sentences": ["The deposit is returned.", "", " Within a month. "]},
            {"id": "n3", "text": ""},
        ],
    )
    write("docs/twin.jsonl", [{"id": "n1", "text": "The garden is shared."}])
    return tmp_path / "docs"


@pytest.fixture
def index(folder):
    index = Index("idx")
    assert index.update("docs").added == 8
    return index
