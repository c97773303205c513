from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from excerpta import ExcerptaError, Topic, load_topics, read
from excerpta.corpus.pool import Pool
from excerpta.encoders import Encoders
from excerpta.learning.assignment import assign_topics
from excerpta.learning.clustering import by_position
from excerpta.learning.examples import as_documents, build_examples, summary_of
from excerpta.learning.labels import read_labels
from excerpta.reading import from_record

EXAMPLES = Path(__file__).parents[2] / "examples" / "learning"
SENTENCES = [
    "The tenant’s dog is called “Rex”.",
    "Rent is due monthly — in advance.",
    "",
    "The oﬃce closes in 2031.",
    "Keys are returned at the end.",
]


def marks(*labels):
    pool = Pool([from_record({"id": "lease", "sentences": SENTENCES}, "")])
    return read_labels({"pets": list(labels)}, pool, ["pets"]).get("pets")


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        (3, (2,)),
        (1.0, (1,)),
        ('The tenant\'s dog is called "Rex".', (0,)),
        ("rent  is due\r\nmonthly - in\u00a0advance", (1,)),
        ("“The office closes”", (2,)),
        ("2031", (2,)),
        ("closes in 2031. Keys are returned at the end.", (2, 3)),
        ("advance. The office closes in 2031.", (2,)),
        ("Rent is due … returned at the end.", (1, 3)),
        ("Rent is due [...] in advance.", (1,)),
    ],
)
def test_a_label_finds_its_sentences(label, expected):
    assert marks(label) == expected


def test_only_an_empty_list_means_not_covered():
    assert marks() == ()
    assert marks(2) is None
    assert marks(" ") is None
    assert marks("", 0) == (0,)


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("Rent is due weekly", "lease: the passage 'Rent is due weekly'.*closest is sentence 1"),
        (5, "marks sentence 5, but its 5 sentences count from 0"),
        (-1, "marks sentence -1"),
        ("3", "could be an index or a passage"),
        (True, "has the label True"),
        ([0, 4], r"has the label \[0, 4\]"),
    ],
)
def test_a_bad_label_is_named(label, message):
    with pytest.raises(ExcerptaError, match=message):
        marks(label)


def examples_of(records, topics):
    def in_order(summaries, seeded):
        return assign_topics(summaries, seeded, "position", Encoders())

    return build_examples(as_documents(records), [Topic(name) for name in topics], in_order)


def test_labels_beat_the_summary_and_the_rest_is_reported():
    both = {"sentences": SENTENCES, "summary": ["Keys returned", "Rent due"], "labels": {"b": [0]}}
    (example,), warnings = examples_of([both, {"text": ""}, {"id": "x", "text": "Hi."}], "ab")
    assert example.marks == {"a": (3,), "b": (0,)}
    assert example.said == {"a": ("Keys returned",)}
    assert warnings == [
        "Left out for having no text: example 2.",
        "Left out for having neither a summary nor labels: x.",
    ]


def test_labels_in_a_spreadsheet_cell_are_json():
    (example,), _ = examples_of([{"sentences": SENTENCES, "labels": '{"a": [1]}'}], "a")
    assert example.marks == {"a": (1,)}


@given(st.integers(0, 30), st.integers(1, 8))
def test_topics_by_position_run_from_the_first_to_the_last(sentences, topics):
    found = by_position(sentences, topics)
    assert found == sorted(found)
    assert len(found) == sentences
    assert len(set(found)) == min(sentences, topics)
    assert sentences < 2 or (found[0], found[-1]) == (0, topics - 1)


@pytest.mark.parametrize(("way", "least"), [("meaning", 0.85), ("kmeans", 0.8)])
def test_summary_sentences_get_their_topics(way, least):
    summaries = [summary_of(document) for document in read(EXAMPLES / "pairs.jsonl")]
    usual, swapped = ["cause", "impact", "fix", "other"], ["impact", "cause", "fix"]
    found = assign_topics(summaries, load_topics(EXAMPLES / "topics.toml"), way, Encoders())
    right = [
        name == (swapped if number in (3, 6) else usual)[place]
        for number, names in enumerate(found)
        for place, name in enumerate(names)
    ]
    assert sum(right) / len(right) >= least
    if way == "meaning":  # it may leave a sentence out, but gives none a wrong topic
        assert right.count(False) == sum(names.count(None) for names in found)


def test_a_sentence_on_no_topic_gets_none():
    summaries = [
        ["The flood destroyed forty houses.", "The tenor sang an aria."],
        ["Roofs fell in."],
    ]
    topics = [Topic("damage", "houses and roofs that were destroyed")]
    assert assign_topics(summaries, topics, "meaning", Encoders()) == [["damage", None], ["damage"]]
