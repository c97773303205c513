import pytest

from excerpta.evaluation.ratings import Rating, report_ratings

AXES = ["Topic", "Coherence"]


def sheet(item, rater, **scores):
    return [
        Rating(item=str(item), system=system, rater=rater, axis=axis, score=score)
        for system, given in scores.items()
        for axis, score in zip(AXES, given, strict=False)
    ]


def means(report):
    return {name: [cell.mean.value for cell in cells] for name, cells in report.rows.items()}


def test_an_item_counts_once_however_many_rated_it():
    ratings = [
        *sheet(1, "A", ours=(3, 2), lead=(1, 3)),
        *sheet(1, "B", ours=(2, 2), lead=(1, 3)),
        *sheet(2, "A", ours=(1, 3), lead=(2, 3)),
    ]
    report = report_ratings(ratings, ["lead", "ours"], AXES)
    assert means(report) == {"lead": [1.5, 3, 2.25], "ours": [1.75, 2.5, 2.125]}
    assert (report.axes[-1], report.items, report.raters) == ("Overall", 2, ("A", "B"))


def test_overall_is_the_mean_of_the_axes_as_in_the_thesis():
    # The MAIN row of Table 6.
    row = {"Topic 1": 2.69, "Topic 2": 2.51, "Coh.": 2.77, "Gram.": 2.86}
    ratings = [
        Rating(item=str(n), system="main", rater="A", axis=axis, score=2 + (n < (mean - 2) * 100))
        for axis, mean in row.items()
        for n in range(100)
    ]
    overall = report_ratings(ratings, ["main"], list(row)).rows["main"][-1]
    assert overall.mean.value == pytest.approx(2.71, abs=0.01)


def test_a_steady_lead_is_marked_and_a_wavering_one_is_not():
    ratings = [
        rating
        for n in range(21)
        for rating in sheet(n, "A", ours=(3, 3 - 2 * (n % 2)), lead=(2 - n % 2, 1 + 2 * (n % 2)))
    ]
    report = report_ratings(ratings, ["lead", "ours"], AXES)
    assert [list(cell.beats) for cell in report.rows["ours"]] == [["lead"], [], ["lead"]]
    assert not any(cell.beats for cell in report.rows["lead"])
    assert str(report).splitlines()[2].split() == ["(b)", "ours", "a", "3.00", "2.05", "a", "2.52"]


def test_a_few_items_prove_nothing():
    ratings = [rating for n in range(4) for rating in sheet(n, "A", ours=(3, 3), lead=(1, 1))]
    report = report_ratings(ratings, ["lead", "ours"], AXES)
    assert not any(cell.beats for cell in report.rows["ours"])
    assert "under 20 documents" in str(report)


def test_a_half_rated_item_is_left_out():
    report = report_ratings(sheet(1, "A", ours=(3, 3), lead=(1,)), ["lead", "ours"], AXES)
    assert (report.rows, report.items, report.unfinished) == ({}, 0, 1)
    assert report.to_dict()["systems"] == [] and "left out: 1" in str(report)
