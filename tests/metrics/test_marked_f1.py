import numpy as np
import pytest

from excerpta.metrics.labels import pooled, tally


def test_each_persons_marks_count():
    assert tally({1, 2}, [{1}, {1, 2, 3}]) == (3, 4, 4)
    assert tally({1, 2}, []) == (0, 0, 0)


@pytest.mark.parametrize(
    ("kind", "first"), [("recall", 1 / 4), ("precision", 1 / 2), ("f1", 1 / 3)]
)
def test_topics_count_equally_unless_nothing_is_picked_or_marked(kind, first):
    tallies = np.array([[1, 2, 4], [9, 9, 9], [0, 0, 0]], dtype=float)
    assert pooled(tallies, kind) == pytest.approx((first + 1) / 2)
