from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from excerpta import ExcerptaError, summarize
from excerpta.metrics.thesis_rouge import thesis_rouge
from excerpta.selection.oracle import align, beam_search, reference_sentences

SENTENCE = st.lists(st.sampled_from("abcdefgh"), min_size=1, max_size=6).map(" ".join)
RECORD = {
    "id": "storm",
    "sentences": [
        "A storm came",
        "Rain fell all night",
        "The bridge was closed",
        "Nobody was hurt",
    ],
    "summary": ["Nobody hurt", "The bridge closed"],
}


def chosen(record, **options):
    return [e.sentence for e in summarize(record, method="oracle", context=False, **options)]


def test_takes_as_many_sentences_as_the_reference_has():
    assert chosen(RECORD) == [2, 3]
    assert chosen(RECORD | {"summary": "Nobody was hurt. The bridge was closed."}) == [2, 3]


def test_keeps_a_budget():
    assert len(chosen(RECORD, sentences=3)) == 3
    assert chosen(RECORD, sentences=1) == [2]
    assert chosen(RECORD, words=3) == [3]


def test_a_record_without_a_summary_is_named():
    with pytest.raises(ExcerptaError, match="storm: the oracle needs a reference"):
        chosen(RECORD | {"summary": None})


def test_the_beam_recovers_from_a_tempting_first_choice():
    assert beam_search(["a b c x y", "a b", "c d e f"], ["a b c", "d e f"]) == [1, 2]
    assert beam_search(["a b c z", "a", "b c d e f"], ["a b c", "d e f"]) == [1, 2]


def test_finds_the_match_in_a_long_text_and_in_chinese():
    sentences = [f"filler number {n}" for n in range(2000)] + ["the needle is here"]
    assert beam_search(sentences, ["a needle is here"]) == [2000]
    assert beam_search(["今天天气很好。", "地震摧毁了房屋。"], ["房屋被地震摧毁"]) == [1]


@given(st.lists(SENTENCE, max_size=8), st.lists(SENTENCE, min_size=1, max_size=4))
def test_picks_distinct_sentences(sentences, reference):
    picks = beam_search(sentences, reference)
    assert len(set(picks)) == len(picks) == min(len(sentences), len(reference))


@given(st.lists(st.tuples(SENTENCE, SENTENCE), min_size=1, max_size=4))
def test_alignment_equals_the_best_permutation(pairs):
    sentences, reference = zip(*pairs, strict=True)

    def total(order):
        return sum(thesis_rouge(sentences[j], reference[i])["rouge1"] for i, j in order)

    best = max(total(enumerate(order)) for order in permutations(range(len(pairs))))
    assert total(align(sentences, reference).items()) == pytest.approx(best)


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("Roads closed\r\n\r\nAid arrives", ["Roads closed", "Aid arrives"]),
        ("The roads are closed. Aid arrives.", ["The roads are closed.", "Aid arrives."]),
        ("The roads are\nclosed. Aid arrives.", ["The roads are closed.", "Aid arrives."]),
        (" ", []),
    ],
)
def test_a_reference_is_split_as_it_was_written(reference, expected):
    assert reference_sentences(reference) == expected
