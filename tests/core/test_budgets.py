"""What holds of every summary, whatever the text and the budget."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import excerpta
from excerpta.reading import from_text
from excerpta.text.words import count_words

WORDS = (
    "rent deposit She It However the boiler Dr. leaks 3.5 months “notice” 停车场 पानी é (a)".split()
)
ENDS = [". ", "? ", ".\n\n", "\r\n", "。", " ", ":\n- ", "\u00a0"]
texts = st.lists(
    st.tuples(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14), st.sampled_from(ENDS)),
    max_size=14,
).map(lambda parts: "".join(" ".join(words) + end for words, end in parts))
topic_lists = st.sampled_from([None, ["rent"], ["rent", "repairs: who mends the boiler"]])

LEASE = (
    "The rent is 900 pounds a month. The deposit is five weeks of rent. "
    "The landlord must repair the boiler within a week. Parking is not included."
)


@given(texts, topic_lists, st.integers(1, 40), st.booleans())
def test_excerpts_are_verbatim_ordered_and_within_the_word_cap(text, topics, words, always):
    summary = excerpta.summarize(text, topics, words=words, always_answer=always)
    spans = {(s.start, s.end) for s in summary.sources["text"].sentences if s.kind == "body"}
    assert sum(count_words(excerpt.text) for excerpt in summary) <= words
    assert [e.sentence for e in summary] == sorted({e.sentence for e in summary})
    for excerpt in summary:
        assert excerpt.text == " ".join(text[excerpt.start : excerpt.end].split())
        assert (excerpt.start, excerpt.end) in spans or (excerpt.cut and len(summary) == 1)
        assert bool(excerpt.topics) == (excerpt.role == "selected")
        assert excerpt.role == "selected" or excerpt.supports


@given(texts, topic_lists, st.integers(1, 4))
def test_no_topic_gets_more_sentences_than_asked(text, topics, sentences):
    summary = excerpta.summarize(text, topics, sentences=sentences)
    for name in summary.topics:
        count = sum(name in excerpt.topics for excerpt in summary)
        assert count <= sentences
        assert (count == 0) == (name in summary.not_covered)


@given(st.lists(texts, min_size=1, max_size=3), st.integers(1, 60))
def test_answers_keep_the_word_cap(documents, words):
    answer = excerpta.ask("How much is the rent?", documents, words=words, always_answer=True)
    assert sum(count_words(excerpt.text) for excerpt in answer) <= words


@given(texts)
def test_sentences_lose_no_text(text):
    sentences = from_text(text, "any").sentences
    assert "".join("".join(s.text.split()) for s in sentences) == "".join(text.split())


def test_a_general_summary_has_exactly_the_sentences_asked_for():
    assert len(excerpta.summarize(LEASE, sentences=3)) == 3
    assert len(excerpta.summarize(LEASE, sentences=50)) == 4


def test_ratio_is_a_share_of_the_words():
    summary = excerpta.summarize(LEASE, ratio=0.5)
    assert 7 <= sum(len(e.text.split()) for e in summary) <= len(LEASE.split()) // 2


def test_a_budget_in_the_callers_own_unit():
    summary = excerpta.summarize(LEASE, words=60, length=len)
    assert 0 < sum(len(excerpt.text) for excerpt in summary) <= 60


def test_a_sentence_is_cut_around_the_topic_only_if_nothing_fits():
    filler = "the tenant shall sweep the yard and clean the windows and " * 30
    text = f"Each spring {filler}remove all asbestos from the cellar before the lease ends."
    (excerpt,) = excerpta.summarize({"sentences": [text]}, "asbestos", words=8)
    assert excerpt.cut and "asbestos" in excerpt.text and len(excerpt.text.split()) == 8


def test_topics_take_turns_at_a_word_budget():
    summary = excerpta.summarize(LEASE, ["rent", "boiler"], words=17)
    assert [list(excerpt.topics) for excerpt in summary] == [["rent"], ["boiler"]]


def test_a_topic_without_room_is_told_apart_from_one_not_covered():
    summary = excerpta.summarize(LEASE, ["rent", "boiler"], words=9)
    assert summary.not_covered == ()
    assert "no room for 'boiler'" in summary.warnings[0]


def test_a_sentence_that_two_topics_choose_appears_once():
    (excerpt,) = excerpta.summarize(LEASE, ["boiler", "repairs"], sentences=1)
    assert list(excerpt.topics) == ["boiler", "repairs"]


def test_always_answer_fills_a_number_but_gives_one_sentence_for_all():
    assert len(excerpta.summarize(LEASE, "volcanoes", sentences=3, always_answer=True)) == 3
    assert len(excerpta.summarize(LEASE, "volcanoes", sentences="all", always_answer=True)) == 1


@pytest.mark.parametrize(
    "budget",
    [
        {"sentences": 0},
        {"sentences": "many"},
        {"sentences": True},
        {"words": -5},
        {"words": 2.5},
        {"ratio": 0},
        {"ratio": 20},
        {"ratio": float("nan")},
        {"words": 10, "sentences": 1},
    ],
)
def test_senseless_budgets_are_refused(budget):
    with pytest.raises(excerpta.ExcerptaError, match=next(iter(budget))):
        excerpta.summarize(LEASE, **budget)


def test_all_guarantees_one_sentence_even_among_ties():
    assert len(excerpta.ask("zebra", LEASE, method="mmr", sentences="all", always_answer=True)) == 1


@pytest.mark.parametrize("unit", ["words", "sentences"])
def test_an_enormous_budget(unit):
    assert excerpta.ask("rent", LEASE, **{unit: 10**400}).excerpts
