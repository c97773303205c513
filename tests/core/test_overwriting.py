"""No output takes the place of an input."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from excerpta.writing import FORMATS

LEASE = "The rent is 900 pounds a month. Two keys are issued."
QUESTION = {"question": "What is the rent?", "references": ["The rent is 900 pounds."]}
FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(autouse=True)
def files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("docs/a.txt", "docs/deep/b.md", "docs/c.svg", "away/d.txt", "afar/e.txt"):
        write(name, LEASE)
    write("questions.txt", "rent")
    write("topics.toml", "[topics.rent]")
    write("town.jsonl", [{"text": LEASE}])
    write("set.jsonl", [{"cluster": "town", **QUESTION}, {"cluster": "docs", **QUESTION}])
    write("bare.jsonl", [QUESTION])
    shutil.copytree(FIXTURES / "model-v1", "model")
    shutil.copytree(FIXTURES / "index-v1", "index")
    Path("docs/link.txt").symlink_to("../away/d.txt")
    Path("docs/linked").symlink_to("../afar")
    Path("docs/loop").symlink_to(".")
    Path("alias.txt").symlink_to("docs/a.txt")


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "summarize docs/a.txt -o docs/a.txt",
        "summarize docs -o docs/a.txt",
        "summarize docs -o docs/deep/../deep/b.md",
        "summarize docs -o alias.txt",
        "summarize docs -o away/d.txt",
        "summarize docs -o afar/e.txt",
        "summarize docs --topics topics.toml -o topics.toml",
        "summarize docs --model model -o model/model.json",
        "summarize index -o index/excerpta-index",
        "ask @questions.txt docs/a.txt -o questions.txt",
        "ask rent docs/deep -o docs/deep/b.md",
        "sentences docs -o docs/a.txt",
        "discover topics docs --assign kmeans --count 1 -o docs/a.txt",
        "evaluate set.jsonl -o set.jsonl",
        "evaluate set.jsonl -o town.jsonl",
        "evaluate set.jsonl -o docs/a.txt",
        "evaluate set.jsonl --model model -o model/model.json",
        "evaluate bare.jsonl --documents docs -o docs/a.txt",
        "concentration set.jsonl -o town.jsonl",
        "concentration set.jsonl --plot docs/c.svg",
    ],
)
def test_an_input_is_never_replaced(cli, command):
    before, arguments = everything(), command.split()
    done = cli(*arguments)
    assert done.status == 2, done.err
    assert f"{arguments[-1]} is" in done.err and "would be lost" in done.err
    assert everything() == before


def test_a_file_on_standard_input_is_never_replaced():
    command = [sys.executable, "-m", "excerpta", "sentences", "-", "-o", "docs/a.txt"]
    with Path("docs/a.txt").open() as source:
        done = subprocess.run(command, stdin=source, capture_output=True)
    assert (done.returncode, Path("docs/a.txt").read_text()) == (2, LEASE)


def test_the_plot_and_the_report_are_two_files_however_they_are_spelled(cli):
    assert cli("concentration", "set.jsonl", "--plot", "p.svg", "-o", "docs/../p.svg").status == 2


@pytest.mark.parametrize(
    "command",
    [
        *(f"summarize docs --method lead --format {name}" for name in FORMATS if name != "xlsx"),
        "ask rent docs --method lead",
        "sentences docs",
        "evaluate set.jsonl --method lead",
    ],
)
def test_an_earlier_output_among_the_inputs_is_replaced_and_not_read(cli, command):
    output = Path("docs/out.txt")
    assert cli(*command.split(), "-o", output).status == 0
    first = output.read_bytes()
    again = cli(*command.split(), "-o", output)
    assert (again.status, output.read_bytes()) == (0, first)
    assert ".excerpta" not in again.err


def test_an_output_that_was_edited_is_the_users_document(cli):
    arguments = ["summarize", "docs", "--method", "lead", "-o", "docs/out.md"]
    cli(*arguments)
    assert "out.md" not in cli("sentences", "docs").out
    with Path("docs/out.md").open("a") as output:
        output.write("\nMy own note.\n")
    assert cli(*arguments).status == 2
    assert "My own note." in cli("sentences", "docs").out


def test_an_output_elsewhere_is_replaced_and_leaves_nothing_beside_it(cli):
    before = everything().keys()
    assert cli("summarize", "docs", "--method", "lead", "-o", "questions.txt").status == 0
    assert everything().keys() == before and "900" in Path("questions.txt").read_text()
