import numpy as np
import pytest
from scipy import stats

from excerpta.metrics.bootstrap import estimate, paired_bootstrap

VALUES = np.random.default_rng(1).normal(30, 10, size=200)


def test_the_interval_of_a_mean_is_close_to_students():
    found = estimate(VALUES)
    low, high = stats.ttest_1samp(VALUES, 0).confidence_interval()
    assert found.value == pytest.approx(VALUES.mean())
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.2)
    assert found == estimate(VALUES)


def test_a_statistic_is_taken_of_pooled_rows():
    found = estimate([[1, 1], [1, 9]], lambda means: means[:, 0] / means[:, 1])
    assert (found.value, found.low, found.high) == pytest.approx((0.2, 1 / 9, 1))


@pytest.mark.parametrize("shift", [0, 0.1, 0.2, 1])
def test_p_is_close_to_the_paired_t_tests(shift):
    better = VALUES + shift + np.random.default_rng(2).normal(0, 1, size=200)
    found = paired_bootstrap(better, VALUES)
    assert found.p == pytest.approx(stats.ttest_rel(better, VALUES).pvalue, abs=0.04)
    assert found.difference.value == pytest.approx((better - VALUES).mean())
    assert found.p == paired_bootstrap(VALUES, better).p


def test_a_system_does_not_differ_from_itself():
    assert paired_bootstrap(VALUES, VALUES).p == 1


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_handful_of_items_proves_nothing(count):
    assert paired_bootstrap([1] * count, [0] * count).p > 0.05


def test_items_must_be_there_and_be_paired():
    with pytest.raises(ValueError, match="every item"):
        paired_bootstrap([1, 2], [1])
    with pytest.raises(ValueError, match="at least one"):
        estimate([])
