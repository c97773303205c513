"""The review table, in CSV and XLSX."""

import csv
import io
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from excerpta.writing import xlsx


@pytest.fixture(params=["csv", "xlsx"])
def table(request, render):
    def rows(summaries):
        data = render(summaries, request.param)
        if request.param == "csv":
            return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
        return [[str(cell or "") for cell in row] for row in workbook(data).worksheets[0].values]

    return rows


def workbook(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def test_a_row_is_a_document_and_a_column_a_topic(table, lease, failure):
    assert table([failure, lease]) == [
        ["Document", "rent", "deposit", "pets", "parking", "stairs", "Notes"],
        ["scan.pdf", *["Failed"] * 5, "Failed: scan.pdf: It has no text."],
        [
            "lease.pdf",
            "(Context: Ilse Brannock lets the flat.)\nShe asks €840 a month. [p. 2, 3.1 Rent]",
            "… the deposit is two months … [p. 2, 3.1 Rent, cut to fit]",
            "Not covered",
            "Not covered\n\n"
            "Close call, not in the summary: Bicycles stay outside. [p. 2, 3.1 Rent]",
            "No room left in the budget",
            "Warning: Page 3 is a scan.",
        ],
    ]


def test_an_answer_has_a_row_for_each_excerpt(table, answers):
    question, context = "Is the dam safe?", "The dam leaks. [0:12, Ana]"
    assert table(answers) == [
        ["Question", "Answer", "Document", "Citation", "Context", "Score", "Notes"],
        [question, "The dam leaks.", "talk.vtt", "0:12, Ana", "", "0.75", ""],
        [question, "It is old.", "talk.vtt", "0:12, Ana", context, "0.75", ""],
        [question, "Seepage has doubled.", "log.csv", "row 7", "", "0.75", ""],
        ["Who pays?", "Not covered", "", "", "", "", ""],
    ]


def test_a_topic_without_a_column_is_not_lost(table, lease, quoting):
    assert "notes: The roof leaks." in table([lease, quoting("The roof leaks.")])[2][-1]


@pytest.mark.parametrize(
    "texts",
    [["word " * 20_000], ["😀" * 20_000], [f"Line {n}." for n in range(400)]],
    ids=["long", "two units each", "many lines"],
)
def test_what_a_cell_cannot_hold_goes_on_below(table, quoting, texts):
    rows = table([quoting(*texts)])[1:]
    cells = [row[1] for row in rows]
    assert all(len(c.encode("utf-16-le")) <= 2 * 32_767 and c.count("\n") <= 253 for c in cells)
    assert all(row[0] == "notes" and "Continued" in row[2] for row in rows[1:])
    whole = "".join(f"{text} [notes, notes]" for text in texts)
    assert "".join("".join(cells).split()) == "".join(whole.split())


FORMULAS = ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1+1", "a;=1+1", 'a;"=1+1"', "＝1+1", "#N/A"]


@pytest.mark.parametrize("text", FORMULAS)
@pytest.mark.parametrize("separator", ",;")
def test_no_csv_cell_is_a_formula(render, quoting, text, separator):
    data = render([quoting(text, text, label=text)], "csv")
    assert data.startswith(b"\xef\xbb\xbf")
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@＝\t"))]


@pytest.mark.parametrize("text", FORMULAS)
def test_a_workbook_holds_such_text_unchanged_as_text(render, quoting, text):
    book = workbook(render([quoting(text, label=text)], "xlsx"))
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {
        "s",
        "n",
        "inlineStr",
    }
    assert book["Excerpts"]["D2"].value == text.strip()


def test_text_that_looks_like_excels_escape_is_escaped(render, quoting):
    archive = zipfile.ZipFile(io.BytesIO(render([quoting("a_x0041_b")], "xlsx")))
    assert any(b"a_x005F_x0041_b" in archive.read(name) for name in archive.namelist())


@settings(max_examples=15)
@given(st.text(st.characters() | st.sampled_from("\x00\x0b\ud800\uffff"), min_size=1))
def test_any_text_gives_a_workbook_that_opens(render, quoting, text):
    assert workbook(render([quoting(text, label=text)], "xlsx")).sheetnames == [
        "Review",
        "Excerpts",
    ]


def test_the_second_sheet_lists_each_excerpt(render, lease):
    sheet = workbook(render([lease], "xlsx"))["Excerpts"]
    assert [row[1:3] + row[4:6] for row in sheet.values] == [
        ("Topic", "Role", "Score", "Page"),
        (None, "context", None, 2),
        ("rent", "selected", 0.75, 2),
        ("deposit", "selected", 0.75, 2),
        ("parking", "close call", 0.75, 2),
    ]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", "A1:L5")


def test_a_row_is_as_high_as_its_text(render, quoting):
    sheet = workbook(render([quoting("Short."), quoting("word " * 200)], "xlsx"))["Review"]
    assert sheet.row_dimensions[2].height < 40 < 150 < sheet.row_dimensions[3].height


def test_a_full_sheet_goes_on_in_another(render, lease, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 3)
    book = workbook(render([replace(lease, document=name) for name in "abc"], "xlsx"))
    reviews = [sheet for sheet in book if sheet.title.startswith("Review")]
    assert [[row[0] for row in sheet.values] for sheet in reviews] == [
        ["Document", "a", "b"],
        ["Document", "c"],
    ]
