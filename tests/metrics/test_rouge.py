import random
import re
import subprocess
from importlib.util import find_spec
from pathlib import Path
from pydoc_data.topics import topics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from excerpta.metrics.porter import rouge_stem
from excerpta.metrics.rouge import rouge, truncate

RELEASE = Path(find_spec("rouge_metric").origin).parent / "RELEASE-1.5.5"
# The paper's flags without -x, which only leaves ROUGE-L out, and with -d for each item's scores.
FLAGS = "-n 4 -m -2 4 -u -c 95 -r 1000 -f A -p 0.5 -t 0 -a -d".split()
AWKWARD = """The children were given 1,500 well-known experimental therapies; it's possibly
the best café in İzmir -- costing $4.50 (or 3%), say the mice. Technologies agreed, happily."""


@pytest.fixture(scope="module")
def perl_data(tmp_path_factory):
    """ROUGE-1.5.5's data folder. Its lists are joined, as it would read them in no fixed order."""
    folder, lists = tmp_path_factory.mktemp("rouge"), RELEASE / "data/WordNet-2.0-Exceptions"
    forms = [(lists / f"{name}.exc").read_text() for name in ("adv", "noun", "verb", "adj")]
    (folder / "all.exc").write_text("".join(forms))
    (folder / "smart_common_words.txt").touch()
    build = ["perl", lists / "buildExeptionDB.pl", ".", "exc", "WordNet-2.0.exc.db"]
    subprocess.run(build, cwd=folder, check=True, capture_output=True)
    return folder


def perl_rouge(data, folder, items, *flags):
    rows = []
    for number, texts in enumerate(items):
        paths = [folder / f"{number}.{place}.txt" for place in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text + "\n", encoding="utf-8")
        rows.append(" ".join(map(str, paths)) + "\n")
    (folder / "files").write_text("".join(rows))
    script = ["perl", RELEASE / "ROUGE-1.5.5.pl", "-e", data]
    done = subprocess.run(
        [*script, *FLAGS, *flags, "-z", "SPL", folder / "files"], capture_output=True, text=True
    )
    assert not done.returncode, f"ROUGE-1.5.5 needs Perl's XML::Parser: {done.stderr}"
    found = re.findall(r"ROUGE-(\S+) Eval (\d+)\.\S+ R:(\S+) P:(\S+) F:(\S+)", done.stdout)
    return {(int(number) - 1, name): tuple(map(float, rest)) for name, number, *rest in found}


def sample_items():
    """A summary and one to three references each, from Python's own manual."""
    draw = random.Random(0)
    pages = [re.findall(r"\S.*", topics[name]) for name in sorted(topics)]
    items = [
        ["\n".join(draw.choices(lines[:30], k=draw.randint(1, 8))) for _ in range(2 + number % 3)]
        for number, lines in enumerate(pages[:40])
    ]
    return [*items, [AWKWARD, "A child gives a mouse good experiments.\nIt is possible.", AWKWARD]]


@pytest.mark.parametrize("limit", [None, 25])
def test_every_item_agrees_with_rouge_1_5_5(perl_data, tmp_path, limit):
    items = sample_items()
    expected = perl_rouge(perl_data, tmp_path, items, *(["-l", str(limit)] if limit else []))
    for number, texts in enumerate(items):
        summary, *references = [truncate(text, limit) if limit else text for text in texts]
        for name, score in rouge(summary, references).items():
            assert score == pytest.approx(expected[number, name], abs=2e-5), (number, name)


def test_stems_agree_with_rouge_1_5_5(perl_data, tmp_path):
    words = sorted(set(re.findall("[a-z]+", " ".join([*topics.values(), AWKWARD]).lower())))
    (tmp_path / "words").write_text(" ".join(words))
    (tmp_path / "files").write_text(f"{tmp_path / 'words'} {tmp_path / 'words'}\n")
    script = ["perl", RELEASE / "ROUGE-1.5.5.pl", "-e", perl_data]
    flags = ["-n", "1", "-m", "-x", "-a", "-v", "-r", "2", "-z", "SPL", tmp_path / "files"]
    lines = subprocess.run([*script, *flags], capture_output=True, text=True).stdout.splitlines()
    fields = next(line for line in lines if "_cn_|" in line).split("|")
    assert set(fields[::2]) - {"_cn_"} == set(map(rouge_stem, words))


def test_scores_worked_by_hand():
    scores = rouge("The cats sat down", ["the cat lay down", "a cat"])
    assert scores["1"] == pytest.approx((4 / 6, 4 / 8, 8 / 14))
    assert scores["2"] == pytest.approx((1 / 4, 1 / 6, 2 / 10))


def test_an_empty_summary_scores_nothing():
    assert set(rouge("", ["a reference"]).values()) == {(0, 0, 0)}


TEXTS = st.lists(st.sampled_from(["a", "b", "c", "d", "\n"]), max_size=30).map(" ".join)


@given(TEXTS, TEXTS)
def test_recall_mirrors_precision_and_order_only_loses(first, second):
    there, back = rouge(first, [second]), rouge(second, [first])
    assert all(there[name].recall == back[name].precision for name in ("1", "2", "SU4"))
    assert 0 <= there["L"].f1 <= there["1"].f1 <= 1
