import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge import Rouge

from excerpta.metrics.thesis_rouge import thesis_rouge

TEXTS = st.lists(
    st.sampled_from(["a", "b", "c", "The", "the", "dog,", "5.8", "U.S.", "end.", ".", "...", "\n"]),
    min_size=1,
    max_size=25,
).map(" ".join)


@settings(max_examples=300)
@given(TEXTS.filter(lambda text: text.strip(".")), TEXTS.filter(lambda text: text.strip(".")))
def test_equals_the_package_that_the_thesis_used(summary, reference):
    (theirs,) = Rouge().get_scores(summary, reference)
    expected = {f"rouge{n}": theirs[f"rouge-{n.lower()}"]["f"] for n in "12L"}
    assert thesis_rouge(summary, reference) == pytest.approx(expected, abs=1e-6)


def test_counts_each_word_once_and_keeps_case():
    assert thesis_rouge("the the cat", "The cat")["rouge1"] == pytest.approx(1 / 2)


@pytest.mark.parametrize("empty", ["", "..."])
def test_empty_text_scores_zero(empty):
    assert set(thesis_rouge(empty, "a b").values()) == {0}
    assert set(thesis_rouge("a b", empty).values()) == {0}
