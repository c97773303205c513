from pathlib import Path
from runpy import run_path

Repairs = run_path(str(Path(__file__).parents[2] / "benchmarks" / "gum.py"))["Repairs"]


def test_a_pronoun_is_repaired_by_a_name_and_not_by_another_pronoun():
    record = {
        "id": "a",
        "text": "Ada came. She sat. She left.",
        "sentence_spans": [[0, 9], [10, 18], [19, 28]],
        "entities": [{"id": 1, "mentions": [{"sentence": n, "pronoun": n > 0} for n in range(3)]}],
        "dangling_pronouns": [{"sentence": n, "entity": 1} for n in (1, 2)],
    }
    repairs = Repairs()
    repairs.measure([record], lambda _, index: range(max(index - 1, 0), index))
    assert (repairs.repaired, repairs.added) == ([True, False], [0, 1, 1])
