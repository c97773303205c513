import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from excerpta.corpus.pool import Pool
from excerpta.learning.default.regression import (
    Block,
    any_or_none,
    each_sentence,
    fit,
    in_proportion,
)
from excerpta.reading import from_record
from excerpta.scoring.learned.phrases import Phrases, Vocabulary
from excerpta.scoring.learned.verdict import Calibration, Evidence

OWNERS = np.array([0, 0, 0, 1, 1, 2])
MARKED = np.array([1.0, 0, 1, 0, 0, 1])
WEIGHTS = np.array([1.0, 2, 0.5])


def pool(*sentences):
    return Pool([from_record({"sentences": list(sentences)}, "")])


@pytest.mark.parametrize(
    "loss",
    [
        each_sentence(MARKED, WEIGHTS[OWNERS]),
        any_or_none(MARKED, OWNERS, WEIGHTS),
        in_proportion(MARKED * np.arange(1, 7), OWNERS, WEIGHTS),
    ],
)
def test_a_loss_gives_its_own_slopes(loss):
    logits = np.random.default_rng(0).normal(size=6)
    slopes = [(loss(logits + h)[0] - loss(logits - h)[0]) / 2e-6 for h in np.eye(6) * 1e-6]
    assert loss(logits)[1] == pytest.approx(slopes, abs=1e-6)


def test_any_or_none_by_hand():
    value, _ = any_or_none(MARKED, OWNERS, np.ones(3))(np.zeros(6))
    assert value == pytest.approx(-np.log(2 / 4 * 1 / 3 * 1 / 2))


def test_the_fit_agrees_with_scikit_learn_and_without_data_stays_at_its_start():
    chance = np.random.default_rng(0)
    columns = chance.normal(size=(60, 4))
    targets = columns[:, 0] + chance.normal(size=60) > 0
    (ours,) = fit([Block(columns, 2.0)], [each_sentence(targets)], steps=100)
    theirs = LogisticRegression(C=4, fit_intercept=False).fit(columns, targets).coef_[0]
    assert ours == pytest.approx(theirs, abs=0.02)
    (kept,) = fit([Block(columns, 2.0, 0.5)], [each_sentence(targets, 0.0)], steps=100)
    assert kept.tolist() == [0.5] * 4


def test_phrases_ignore_case_inflection_and_which_digits_a_number_has():
    first, second = (
        Phrases.of(pool("Pumps failed in 1999.")),
        Phrases.of(pool("pump fails in 2024")),
    )
    assert first.keys.tolist() == second.keys.tolist()
    assert (first.values**2).sum() == pytest.approx(4)  # 1 for each kind


def test_a_word_reaches_three_neighbours_either_way():
    vocabulary = Vocabulary(Phrases.of(pool("pump")).keys[:1])
    rows, columns, values = vocabulary.wording(pool("a", "pump", "b", "c", "d", "e"))
    matrix = np.zeros((6, vocabulary.width))
    np.add.at(matrix, (rows, columns), values)
    expected = [[0, 1, 0, 0, 0, 0], [0, 0, 1, 0.5, 0.3, 0], [1, 0, 0, 0, 0, 0]]
    assert matrix.transpose() == pytest.approx(np.array(expected))


TENTHS = st.integers(-80, 80).map(lambda tenths: tenths / 10)


@given(st.lists(TENTHS, min_size=1, max_size=8, unique=True), TENTHS.filter(bool))
def test_scores_keep_their_order_and_the_best_says_whether_the_topic_is_covered(logits, covered):
    evidence = Evidence(np.array(logits)[:, None], np.array([covered]))
    scores = Calibration(np.ones(1), np.ones(1)).scores(evidence)
    assert np.argsort(scores).tolist() == np.argsort(logits).tolist()
    passing = [covered > 0 and (logit >= 0 or logit == max(logits)) for logit in logits]
    assert (scores >= 0.5).tolist() == passing
