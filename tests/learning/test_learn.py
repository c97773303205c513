import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from excerpta import ExcerptaError, Topic
from excerpta.corpus.pool import Pool
from excerpta.learning import learn
from excerpta.learning.linear import _gradient, _loss
from excerpta.reading import from_record
from excerpta.scoring.linear import DENSE, features

EXAMPLES = Path(__file__).parents[2] / "examples" / "learning"
TOPICS = ("--topics", EXAMPLES / "topics.toml")
LINEAR = ("--learner", "linear")
MARKED = {"id": "a", "sentences": ["It broke.", "We fixed it."], "labels": {"fix": [1]}}


def test_learns_from_summaries_and_labels_and_the_model_summarizes(cli, tmp_path):
    model = tmp_path / "new" / "model"
    sources = (EXAMPLES / "pairs.jsonl", EXAMPLES / "marked.jsonl")
    learned = cli("learn", *sources, *TOPICS, *LINEAR, "-o", model)
    assert learned.status == 0
    assert [line.split()[0] for line in learned.out.splitlines()[1:4]] == ["cause", "impact", "fix"]
    assert "warning: cause has too few examples" in learned.err

    rows = json.loads((model / "model.json").read_text())["scores"]["topics"]
    assert [row["absent"] for row in rows] == [1, 1, 1]
    assert all(row["checked"] >= 10 and 0 <= row["untrained"] <= 1 for row in rows)
    new = EXAMPLES / "new-incident.txt"
    (result,) = cli(
        "summarize", new, "--model", model, "--sentences", 1, "--format", "jsonl"
    ).results
    chosen = {topic: e["sentence"] for e in result["excerpts"] for topic in e["topics"]}
    assert chosen == {"impact": 2, "cause": 3, "fix": 4}


def test_t_picks_the_topics_to_learn(cli, tmp_path):
    cli("learn", EXAMPLES / "marked.jsonl", *TOPICS, "-t", "fix", *LINEAR, "-o", tmp_path)
    manifest = json.loads((tmp_path / "model.json").read_text())
    assert [topic["name"] for topic in manifest["topics"]] == ["fix"]


def test_one_example_has_no_score_and_a_topic_without_any_is_named(tmp_path):
    report = learn([MARKED], ["fix", "cause"], tmp_path, learner="linear")
    assert [(t.name, t.documents, t.learned) for t in report.topics] == [
        ("fix", 1, None),
        ("cause", 0, None),
    ]
    assert "cause has no example, so it is not in the model" in report.warnings[1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            [MARKED | {"labels": {"fixes": [1]}}],
            "a: labels the unknown topic 'fixes'. Did you mean",
        ),
        ([MARKED | {"labels": {"fix": ["We mended it."]}}], "is not in the document"),
        ([MARKED | {"labels": ["fix"]}], "its labels are no mapping"),
        ([MARKED | {"labels": {"fix": []}}], "No usable example"),
        ([MARKED | {"summary": 3}], "neither a string nor a list"),
        ([{"text": "No summary."}], "No usable example"),
        (json.dumps(MARKED) + '\n{"text": ', "line 2"),
    ],
)
def test_bad_examples_get_one_line_and_leave_the_earlier_model(
    cli, write, tmp_path, content, message
):
    model = tmp_path / "model"
    learn([MARKED], "fix", model, learner="linear")
    before = {path.name: path.read_bytes() for path in model.iterdir()}
    outcome = cli("learn", write("pairs.jsonl", content), *TOPICS, *LINEAR, "-o", model)
    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert message in outcome.err
    assert {path.name: path.read_bytes() for path in model.iterdir()} == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"learner": "berts"}, "Did you mean bert"),
        ({"topics": None}, "no topic to learn"),
        ({"topics": [Topic("fix", ignore=True)]}, "no topic to learn"),
        ({"steps": 5}, "bert and bertsum"),
        ({"learner": "linear", "encoder": "any"}, "uses no encoder"),
        ({"assign": "luck"}, "assign must be"),
        ({"examples": "pairs.jsonl"}, "excerpta.read"),
        ({"examples": ["text"]}, "not a str"),
    ],
)
def test_wrong_arguments_are_refused(tmp_path, arguments, message):
    with pytest.raises(ExcerptaError, match=message):
        learn(**{"examples": [MARKED], "topics": "fix", "output": tmp_path} | arguments)


def test_a_missing_extra_names_its_install_command(tmp_path):
    program = "import sys; sys.modules['torch'] = None; from excerpta.cli import main; main()"
    arguments = ["learn", EXAMPLES / "marked.jsonl", *TOPICS, "--learner", "bert", "-o", tmp_path]
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True
    )
    assert done.returncode == 1
    assert 'pip install ".[train]"' in done.stderr


def test_the_linear_gradient_is_that_of_its_loss():
    pool = Pool([from_record({"sentences": ["a b a", "b c", "c c c c c c"]}, "")])
    matrix = features(pool, {"a": 0, "b": 1, "c c": 2})
    weights = np.random.default_rng(0).normal(size=DENSE + 3)
    slopes = [
        (_loss(matrix.dot(weights + step), 1) - _loss(matrix.dot(weights - step), 1)) / 2e-6
        for step in np.eye(len(weights)) * 1e-6
    ]
    assert _gradient([(matrix, 1)], weights) == pytest.approx(slopes, abs=1e-6)


def test_an_index_is_a_path_like_any_other(cli, write, tmp_path):
    cli("index", write("marked.jsonl", [MARKED]), "-o", tmp_path / "index")
    outcome = cli("learn", tmp_path / "index", "-t", "fix", *LINEAR, "-o", tmp_path / "model")
    assert outcome.status == 0
    assert outcome.out.splitlines()[1].split()[:3] == ["fix", "1", "1"]


def test_only_checkpoints_are_cleared_away(write, tmp_path):
    notes = write("model/unfinished/notes.txt", "mine")
    write("model/unfinished/0123456789abcdef.safetensors", "ours")
    learn([MARKED], "fix", tmp_path / "model", learner="linear")
    assert list(notes.parent.iterdir()) == [notes]


def test_a_model_cannot_go_to_standard_output(cli):
    assert cli("learn", EXAMPLES / "marked.jsonl", *TOPICS, "-o", "-").status == 2
