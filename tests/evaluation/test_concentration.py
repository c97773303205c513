import json
import math
import random
from xml.etree import ElementTree

import pytest

from excerpta.evaluation.concentration import concentration

SUBJECTS = "ferry library market school bridge harbour".split()


def questions(write, *, diverse):
    """Six questions on 3,000 words, which are on all six subjects or on the one that is asked."""
    draw = random.Random(0)

    def text(subject, sentences):
        vocabulary = [subject, *(f"{subject}{n}" for n in range(12))]
        return [" ".join(draw.choices(vocabulary, k=10)) + "." for _ in range(sentences)]

    records = [
        {
            "question": asked,
            "references": [text(asked, 3)],
            "documents": [{"sentences": text(s if diverse else asked, 50)} for s in SUBJECTS],
        }
        for asked in SUBJECTS
    ]
    return write("questions.jsonl", records)


def test_curves_fall_on_diverse_data(cli, write, tmp_path):
    plot = tmp_path / "curves.svg"
    data = questions(write, diverse=True)
    outcome = cli("concentration", data, "--words", 60, "--plot", plot, "--format", "json")
    result = json.loads(outcome.out)
    assert (result["version"], result["verdict"]) == (1, "diverse")
    assert result["limits"] == [750, 1000, 1250, 1500, 1750, 2000, 2250]
    for curve in result["curves"]["rougeSU4-recall"].values():
        assert curve[0]["value"] > 1.3 * curve[-1]["value"]
    assert len(ElementTree.parse(plot).findall(".//{*}polyline")) == 6


def test_curves_are_flat_on_concentrated_data(write):
    result = concentration(questions(write, diverse=False), words=60)
    assert result.verdict == "concentrated"
    assert str(result).startswith("This data set hardly tests relevance")


def test_the_direct_method_and_the_statistics_by_hand(write):
    sentences = ["The foxes run.", "An owl runs.", "Owls hoot.", "It is rain."]
    record = {
        "id": "q",
        "question": "A fox?",
        "reference": "They ran and run.",
        "sentences": sentences,
    }
    result = concentration(write("q.jsonl", [record]))
    [question], [cluster] = result.questions, result.clusters
    assert (question.direct, question.expanded) == (25, 50)
    expected = sum(0.5 * math.log2(0.5 / (count / 7.06)) for count in (0.01, 2.01))
    assert question.divergence == pytest.approx(expected)
    assert (cluster.sentences, cluster.documents.terms, cluster.documents.distinct) == (4, 7, 5)
    assert result.verdict == "unclear"
    assert "only 11 words" in " ".join(str(result).split())


def test_bad_use(cli, write, tmp_path):
    data = write("d.jsonl", [{"id": "a", "text": "It rained.", "summary": "Rain."}])
    outcome = cli("concentration", data, "--plot", tmp_path / "c.svg")
    assert outcome.status == 1
    assert 'a has no "question"' in outcome.err
    assert not (tmp_path / "c.svg").exists()
    assert cli("concentration", data, "--plot", tmp_path / "c.png").status == 2
    assert cli("concentration", data, "--words", 0).status == 2
