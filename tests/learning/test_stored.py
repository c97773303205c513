import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from excerpta import ExcerptaError, Summarizer
from excerpta.scoring.stored import check_destination, read_model, save_model

FIXTURE = Path(__file__).parents[1] / "fixtures" / "model-v1"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(FIXTURE, tmp_path / "model"))


def best(folder):
    record = {"sentences": ["It was a calm day.", "A leak caused the outage."]}
    return [e.sentence for e in Summarizer(model=folder).summarize(record, sentences=1)]


def edit(folder, **fields):
    manifest = folder / "model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | fields))


def weights(folder):
    (path,) = folder.glob("*.safetensors")
    return path


def test_a_model_of_version_1_loads():
    assert best(FIXTURE) == [1]


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda f: edit(f, version=2), "newer Excerpta"),
        (lambda f: edit(f, learner="os"), "newer Excerpta"),
        (lambda f: edit(f, version=None), "damaged"),
        (lambda f: edit(f, format="other"), "no model of Excerpta's"),
        (lambda f: edit(f, topics=[{"name": 3}]), "damaged"),
        (lambda f: edit(f, topics=[{"name": "a"}, {"name": "b"}]), "do not fit"),
        (lambda f: edit(f, weights={"file": "../x", "sha256": ""}), "no weights file of its own"),
        (lambda f: (f / "model.json").write_text("{"), "not valid JSON"),
        (lambda f: (f / "model.json").unlink(), "no folder with a model.json"),
        (lambda f: weights(f).write_bytes(weights(f).read_bytes()[:-1]), "cut short or changed"),
        (lambda f: weights(f).unlink(), "weights cannot be read"),
        (shutil.rmtree, "does not exist"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(folder, harm, message):
    harm(folder)
    with pytest.raises(ExcerptaError, match=message) as raised:
        best(folder)
    assert str(raised.value).startswith(f"{folder}: ")


def test_a_new_model_replaces_the_old_and_spares_other_files(folder):
    (folder / "notes.txt").write_text("mine")
    check_destination(folder)
    model = read_model(folder)
    save_model(replace(model, arrays={"weights": -np.asarray(model.arrays["weights"])}), folder, {})
    assert best(folder) == [0]
    assert {path.name for path in folder.iterdir()} == {
        "model.json",
        "notes.txt",
        weights(folder).name,
    }


def test_a_failed_write_leaves_the_earlier_model_whole(folder):
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(TypeError):
        save_model(read_model(folder), folder, {"not JSON": object()})
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before


def test_other_peoples_files_are_not_written_over(tmp_path):
    (tmp_path / "model.json").write_text("{}")
    with pytest.raises(ExcerptaError, match="holds other files"):
        check_destination(tmp_path)
    with pytest.raises(ExcerptaError, match="is a file"):
        check_destination(tmp_path / "model.json" / "inside")
