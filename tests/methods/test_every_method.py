"""What every preset promises, whatever it does inside."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from excerpta import ExcerptaError, Summarizer
from excerpta.methods import PRESETS, build_method
from excerpta.topic import Focus

FERRY = [
    "The ferry to Gull Island leaves every hour from the north quay.",
    "A return ticket costs eight crowns.",
    "In winter the last ferry sails at four.",
    "The library opens at nine on weekdays.",
    "Members may borrow ten books for three weeks.",
    "The market fills the square on Wednesdays and Saturdays.",
    "Fishermen sell the morning's catch beside the ferry.",
    "Household waste is collected on Mondays.",
]
REFERENCE = "The ferry leaves every hour.\nIn winter the last one sails at four."
QUESTION = "When does the ferry sail?"
WAYS = [
    (name, kind)
    for name in PRESETS
    for kind in ("topic", "question", "general")
    if (name, kind) != ("keyword", "general")
]
summarizer = cache(Summarizer)


@pytest.fixture(params=WAYS, ids="-".join)
def run(request):
    name, kind = request.param

    def call(content, **options):
        field = "text" if isinstance(content, str) else "sentences"
        record = {"id": "town", field: content, "summary": REFERENCE}
        options = {"always_answer": True, "context": False, **options}
        if kind == "question":
            foci = [Focus.question(QUESTION, [REFERENCE])]
            return next(summarizer(name).ask_each(foci, record, **options))
        topics = ["ferry: when it sails"] if kind == "topic" else None
        return summarizer(name).summarize(record, topics, **options)

    return call


def texts(summary):
    return [excerpt.text for excerpt in summary]


@pytest.mark.parametrize("nothing", ["", [], [" "]])
def test_empty_input(run, nothing):
    assert not run(nothing).excerpts


def test_one_sentence(run):
    assert texts(run(FERRY[:1])) == FERRY[:1]


def test_duplicates_are_told_apart_by_place(run):
    places = [excerpt.sentence for excerpt in run(FERRY[:1] * 7, sentences=3)]
    assert 1 <= len(places) == len(set(places)) <= 3


@pytest.mark.parametrize("content", [["It is what it is.", "So were they."], ["?!", "…"]])
def test_stop_words_or_marks_only(run, content):
    assert texts(run(content, sentences=1)) in ([content[0]], [content[1]])


def test_a_sentence_budget_is_filled_in_order(run):
    places = [excerpt.sentence for excerpt in run(FERRY, sentences=3)]
    assert len(places) == 3
    assert places == sorted(places)


@pytest.mark.parametrize("words", [2, 9, 25])
def test_a_word_budget_is_kept(run, words):
    assert 0 < len(" ".join(texts(run(FERRY, words=words, context=True))).split()) <= words


def test_the_same_result_twice(run):
    assert run(FERRY, sentences=4) == run(FERRY, sentences=4)


PIECES = ["ferry", "The", "sails", "of", "Île", "港口", "9", ".", ". ", "?", " ", "\n", "\r\n\r\n"]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=4)
@given(st.lists(st.sampled_from(PIECES), min_size=5, max_size=60).map(" ".join))
def test_odd_text_comes_back_verbatim(run, text):
    for excerpt in run(text, sentences="all"):
        assert excerpt.text == " ".join(text[excerpt.start : excerpt.end].split())


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("klsun", "Did you mean klsum"),
        ("klsum:750", "takes no number"),
        *((f"two-stage-tfidf:{n}", "number of words") for n in ("", "0", "-5", "many", "7.5", "²")),
    ],
)
def test_a_wrong_name_says_what_is_right(name, message):
    with pytest.raises(ExcerptaError, match=message):
        build_method(name, None)
