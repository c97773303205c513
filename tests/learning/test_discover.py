from pathlib import Path

import pytest

from excerpta import ExcerptaError, load_topics, read
from excerpta.learning.discovery import discover_domains, discover_topics

EXAMPLES = Path(__file__).parents[2] / "examples" / "learning"
PAIRS = EXAMPLES / "pairs.jsonl"
MIXED = [
    {"id": "q1", "text": "Earthquakes of magnitude 6 shook the coast.", "summary": "A quake."},
    {
        "id": "c1",
        "sentences": ["The court denied.", "", "The appeal failed."],
        "labels": {"a": [2]},
    },
    {"id": "q2", "text": "The earthquake had a low magnitude."},
    {"id": "c2", "text": "The court heard the appeal."},
    {"id": "q3", "text": "An earthquake shook the town."},
]


def ids(documents):
    return sorted(document.id for document in documents)


def test_domains_are_written_as_records_that_read_back_alike(cli, write, tmp_path):
    outcome = cli(
        "discover", "domains", write("m.jsonl", MIXED), "--count", 2, "-o", tmp_path / "d"
    )
    assert "domain-1 (3 documents)\n  terms: earthquake" in outcome.out
    courts = {document.id: document for document in read(tmp_path / "d" / "domain-2.jsonl")}
    assert ids(courts.values()) == ["c1", "c2"]
    assert courts["c1"].sentences[2].text == "The appeal failed."
    assert courts["c1"].metadata == {"labels": {"a": [2]}}
    assert cli("discover", "domains", tmp_path / "m.jsonl", "-o", tmp_path / "d").status == 2


def test_a_domain_by_keywords_has_them_all():
    (domain,) = discover_domains(MIXED, keywords=["Earthquake", "magnitude"])
    assert ids(domain.documents) == ["q1", "q2"]


@pytest.mark.parametrize(
    "flags",
    [
        ["--count", 3],
        ["--count", 3, "--assign", "kmeans"],
        ["--count", 3, "--documents"],
        ["--topics", EXAMPLES / "topics.toml"],
    ],
)
def test_proposed_topics_can_be_learned(cli, tmp_path, flags):
    outcome = cli("discover", "topics", PAIRS, *flags, "-o", tmp_path / "t.toml")
    assert outcome.out.count("terms: ") == 4
    topics = load_topics(tmp_path / "t.toml")
    assert [topic.ignore for topic in topics] == [False, False, False, True]
    assert all(topic.examples for topic in topics)
    learn = ("learn", PAIRS, "--topics", tmp_path / "t.toml", "--learner", "linear")
    assert cli(*learn, "-o", tmp_path / "model").status == 0


def test_seeds_keep_their_words_and_gain_examples():
    cause, *_, rest = discover_topics(read(PAIRS), seeds=["cause: what caused the outage"])
    assert (cause.topic.name, cause.topic.description) == ("cause", "what caused the outage")
    assert "caused" in cause.terms
    assert "An expired certificate caused the outage." in cause.topic.examples
    assert rest.topic.ignore


def test_topics_by_position():
    first, _, last = discover_topics(read(PAIRS), 3, assign="position")
    assert "An expired certificate caused the outage." in first.sentences
    assert "We renewed the certificate." in last.sentences


@pytest.mark.parametrize("assign", ["meaning", "kmeans"])
def test_identical_sentences_are_one_topic(assign):
    records = [{"text": "x", "summary": ["Same words here."] * 3}] * 4
    assert len(discover_topics(records, assign=assign)) == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["domains", "--count", 50], 1, "too few documents"),
        (["domains", "--keyword", "volcano"], 1, "None of the 10 documents has volcano"),
        (["domains", "--keyword", "disk", "--count", 2], 2, "not both"),
        (["domains", "-o", "-"], 2, "standard output"),
        (["domains", "-o", "x" * 5000], 1, "cannot be used"),
        (["topics", "--count", 500], 1, "too few sentences"),
        (["topics", "-t", "cause", "--count", 2], 2, "not both"),
    ],
)
def test_impossible_requests_get_one_line(cli, arguments, status, message):
    outcome = cli("discover", *arguments, PAIRS)
    assert (outcome.status, outcome.err.count("\n")) == (status, 1)
    assert message in outcome.err


@pytest.mark.parametrize("discover", [discover_domains, discover_topics])
@pytest.mark.parametrize("given", [PAIRS, str(PAIRS), MIXED[0]])
def test_a_path_or_one_record_is_no_corpus(discover, given):
    with pytest.raises(ExcerptaError, match="Give a list"):
        discover(given)


def test_a_record_with_text_and_sentences_keeps_its_labels_places(cli, write, tmp_path):
    sentences = ["It broke. That was bad.", "We fixed it."]
    record = {"text": " ".join(sentences), "sentences": sentences, "labels": {"fix": [1]}}
    cli("discover", "domains", write("m.jsonl", [record]), "--keyword", "fix", "-o", tmp_path / "d")
    (document,) = read(tmp_path / "d" / "domain-1.jsonl")
    assert (document.text, document.sentences[1].text) == (record["text"], "We fixed it.")
