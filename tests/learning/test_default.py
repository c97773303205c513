"""The default learner, on small fictional reports."""

import json
import logging
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from excerpta import ExcerptaError, Summarizer, Topic
from excerpta.learning import learn
from excerpta.scoring.cascade import roles, subjects
from excerpta.scoring.stored import read_model, save_model

FIXTURE = Path(__file__).parents[1] / "fixtures" / "default-model-v1"
FILLERS = [
    "The team met on Monday morning.",
    "A copy of this report went to the archive.",
    "The weather stayed dry all week.",
    "Two visitors toured the yard.",
    "Lunch was served in the hall.",
    "The next review is planned for spring.",
    "Nobody had further questions.",
    "The gate was painted green.",
]
PARTS = ["pump", "valve", "boiler", "crane", "belt", "filter", "motor", "switch"]
NEW = [
    "The day began quietly.",
    "Our fitters swapped the broken compressor for a spare.",
    "A lorry brought the post.",
    "The bill came to 740 pounds.",
]


def reports(count):
    """`alpha` is a repair and `beta` its cost. Every other report has no cost."""
    chance = random.Random(0)
    for number, part in enumerate(PARTS[:count]):
        alpha = f"Our fitters swapped the broken {part} for a spare."
        beta = [] if number % 2 else [f"The bill came to {chance.randint(100, 999)} pounds."]
        sentences = [*chance.sample(FILLERS, 5), alpha, *beta]
        chance.shuffle(sentences)
        yield {"sentences": sentences, "labels": {"alpha": [alpha], "beta": beta}}


def chosen(model, texts, **options):
    summary = Summarizer(model=model).summarize({"sentences": texts}, context=False, **options)
    return {t: [e.sentence for e in summary if t in e.topics] for t in summary.topics}


def scores(summarizer, sentences, topics=None):
    return summarizer.summarize({"sentences": sentences}, topics, scores=True).scores


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    learn(reports(8), ["alpha", "beta", "post: deliveries of mail"], folder)
    return folder


@pytest.fixture(scope="module")
def summarizer(model):
    return Summarizer(model=model)


def test_examples_teach_topics_whose_names_say_nothing(model):
    assert chosen(model, NEW, topics=["alpha", "beta"], sentences="all") == {
        "alpha": [1],
        "beta": [3],
    }


def test_a_topic_is_not_covered_whether_or_not_an_example_lacked_it(model):
    quiet = ["The day began quietly.", "Swallows nest under the roof.", "A choir sang at dusk."]
    assert chosen(model, quiet, topics=["alpha", "beta"]) == {"alpha": [], "beta": []}


def test_a_topic_without_examples_scores_as_untrained(summarizer):
    assert scores(summarizer, NEW, "post") == scores(Summarizer(), NEW, "post: deliveries of mail")


def test_a_topic_scores_the_same_alone_as_among_others(summarizer):
    assert scores(summarizer, NEW, "beta")["beta"] == scores(summarizer, NEW)["beta"]


def test_one_example_helps(tmp_path):
    learn(reports(1), ["alpha", "beta"], tmp_path)
    assert chosen(tmp_path, NEW, topics="alpha", sentences=1, always_answer=True) == {"alpha": [1]}


def test_the_description_still_counts_after_one_example(tmp_path):
    example = {"sentences": ["It was Monday.", "A dog barked."], "labels": {"pets": [1]}}
    learn([example], "pets: cats and dogs", tmp_path)
    assert chosen(tmp_path, [*NEW, "Cats slept there."], sentences=1, always_answer=True) == {
        "pets": [4]
    }


def test_the_sentence_before_and_the_heading_above_can_be_the_cue(tmp_path):
    def text(seed):
        a, b, c, d, e, f = random.Random(seed).sample(FILLERS, 6)
        blocks = [f"{a} Take note of this. {b} {c}", f"REMARKS\n\n{d}", f"ANNEX\n\n{e} {f}"]
        order = random.Random(seed).sample(blocks[1:], 2)
        order.insert(seed % 3, f"NOTES\n\n{blocks[0]}")
        return {"text": "\n\n".join(order), "labels": {"alpha": [b], "beta": [d]}}

    learn(map(text, range(18)), ["alpha", "beta"], tmp_path)
    new = text(100)
    summary = Summarizer(model=tmp_path).summarize(new["text"], sentences=1, always_answer=True)
    assert {topic: [e.text] for e in summary for topic in e.topics} == new["labels"]


def test_learns_from_summaries(tmp_path):
    pairs = [
        {
            "sentences": report["sentences"],
            "summary": f"Fitters swapped a broken {part}. All is well.",
        }
        for report, part in zip(reports(8), PARTS, strict=True)
    ]
    report = learn(pairs, Topic("repair", examples=["A broken lamp was swapped."]), tmp_path)
    assert report.topics[0].learned == 1
    assert chosen(tmp_path, NEW, sentences="all") == {"repair": [1]}


def test_the_report_scores_documents_that_were_left_out(tmp_path):
    chance = random.Random(0)
    examples = [
        {
            "sentences": [
                f"Item {''.join(chance.choices('bdgklmaeiou', k=7))}." for _ in range(10)
            ],
            "labels": {"alpha": [chance.randrange(10)]},
        }
        for _ in range(15)
    ]
    assert learn(examples, "alpha", tmp_path).topics[0].learned < 0.5


def test_the_same_examples_give_the_same_model(model, tmp_path):
    learn(reports(8), ["alpha", "beta", "post: deliveries of mail"], tmp_path)
    first, second = read_model(model).arrays, read_model(tmp_path).arrays
    assert all(np.array_equal(first[name], second[name]) for name in first)


@pytest.mark.parametrize("sentences", [["Yes."], ["?!"], ["Same.", "Same."], ["the", "of", "…"]])
def test_learns_from_next_to_nothing(tmp_path, sentences):
    examples = [
        {"sentences": sentences, "labels": {"alpha": [0]}},
        {"sentences": sentences, "labels": {"alpha": [], "beta": []}},
    ]
    learn(examples, ["alpha", "beta"], tmp_path)
    assert len(scores(Summarizer(model=tmp_path), NEW)["alpha"]) == len(NEW)


@given(st.lists(st.sampled_from([*NEW, "", "?!", "the of", "12 345", "x " * 300]), max_size=8))
def test_any_document_gets_scores_from_0_to_1(summarizer, sentences):
    for values in scores(summarizer, sentences, ["alpha", "beta"]).values():
        assert len(values) == len(sentences)
        assert all(0 <= value <= 1 for value in values)


GERMAN = [
    "Die Gruppe traf sich am Montag in der Halle.",
    "Das Wetter blieb die ganze Woche über trocken.",
    "Es gab keine weiteren Fragen zu dem Bericht.",
]


def test_learns_in_german_and_warns_of_a_language_that_it_has_not_seen(tmp_path, caplog):
    def report(part, at):
        repair = f"Unsere Monteure haben die defekte {part} gegen eine neue getauscht."
        return {"sentences": [*GERMAN[:at], repair, *GERMAN[at:]], "labels": {"alpha": [at]}}

    learn([report("Pumpe", 0), report("Leitung", 3), report("Walze", 1)], "alpha", tmp_path)
    assert "multilingual" in read_model(tmp_path).encoder
    assert chosen(tmp_path, report("Achse", 2)["sentences"], sentences="all") == {"alpha": [2]}
    with caplog.at_level(logging.WARNING):
        assert scores(Summarizer(model=tmp_path), NEW) == scores(Summarizer(), NEW, "alpha")
    assert "no example in its language (en)" in caplog.text


def test_another_encoder_is_refused_and_another_revision_is_named(model, tmp_path, caplog):
    with pytest.raises(ExcerptaError, match="works with no other"):
        Summarizer(model=model, encoder="some/other-encoder")
    save_model(replace(read_model(model), revision="earlier"), tmp_path, {})
    with caplog.at_level(logging.WARNING):
        Summarizer(model=tmp_path)
    assert "has changed since the model was learned" in caplog.text


@pytest.mark.parametrize(
    "name", ["phrases", "0.wording", "0.layout", "1.marked", "salience.layout"]
)
def test_weights_that_do_not_fit_are_refused_at_once(model, tmp_path, name):
    stored = read_model(model)
    arrays = {**stored.arrays, name: stored.arrays[name][1:]}
    save_model(replace(stored, arrays=arrays), tmp_path, {})
    with pytest.raises(ExcerptaError, match="damaged"):
        Summarizer(model=tmp_path)


def test_a_model_of_version_1_scores_as_it_did_even_if_the_cascade_is_retuned(monkeypatch):
    """If this fails, a feature has changed its meaning under stored weights."""
    monkeypatch.setattr(subjects, "WEIGHTS", {})
    monkeypatch.setattr(roles, "all_roles", tuple)
    text = (FIXTURE / "document.txt").read_text(encoding="utf-8")
    found = Summarizer(model=FIXTURE).summarize(text, scores=True).scores
    expected = json.loads((FIXTURE / "scores.json").read_bytes())
    assert found == {name: pytest.approx(v, rel=0.05, abs=1e-4) for name, v in expected.items()}
