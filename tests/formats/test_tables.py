import csv
import datetime
import io
import logging
import warnings
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

COMMENTS = [
    "The café was bright, and the bed was soft.",
    'Breakfast was cold; the "fresh" rolls were hard.',
    "Staff were kind.\nWe will come back.",
]
HEADER = ["id", "name", "score", "comment"]
ROWS = [[str(7 + n), "Ana Quill", f"{n},5", text] for n, text in enumerate(COMMENTS)]
LAYOUTS = {
    "plain": [HEADER, *ROWS],
    "title": [["What our guests said, spring season"], [], HEADER, *ROWS],
    "padded title": [["Guest survey", "", "", ""], ["", "", "", ""], HEADER, *ROWS],
    "export details": [["Exported", "2031-01-02"], ["Description", "All guests"], HEADER, *ROWS],
    "groups": [["Guest", "", "Feedback", ""], HEADER, *ROWS],
    "gaps": [HEADER, ROWS[0], [], ROWS[1], HEADER, ROWS[2], ["", "", "", ""]],
    "units and total": [HEADER, ["", "", "(points)", ""], *ROWS, ["Total", "", "4,5", ""]],
    "capitals": [[f"{name.upper()} " for name in HEADER], *ROWS],
    "reversed": [row[::-1] for row in [HEADER, *ROWS]],
    "offset": [[], *(["", *row, ""] for row in [HEADER, *ROWS])],
    "no header": ROWS,
    "unknown names": [["Nr", "Gast", "Punkte", "Meinung"], *ROWS],
    "a question": [["Time", "Name", "Score", "Please tell us about your stay with us."], *ROWS],
    "survey tool": [
        ["ResponseId", "Q1", "Q2", "Q3"],
        ["Response ID", "Your name", "How many points do you give us?", "Tell us about your stay."],
        ['{"ImportId":"_recordId"}', *(f'{{"ImportId":"QID{n}"}}' for n in (1, 2, 3))],
        *ROWS,
    ],
    "one column": [["comment"], *([text] for text in COMMENTS)],
    "one column, no header": [[text] for text in COMMENTS],
}


def as_csv(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_every_layout_with_every_separator(files, layout, separator):
    assert files.texts("a.csv", as_csv(LAYOUTS[layout], delimiter=separator)) == COMMENTS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_a_workbook(files, layout):
    assert files.texts("a.xlsx", files.xlsx(Guests=LAYOUTS[layout])) == COMMENTS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["a.csv", "a.txt", "-"])
def test_as_excel_saves_it(files, name, encoding):
    content = as_csv([HEADER, *ROWS], delimiter="\t").encode(encoding)
    assert files.texts(name, content) == COMMENTS


def test_a_row_has_an_id_a_place_and_the_other_cells(files):
    first, *_, last = files.read("a.csv", "sep=;\n" + as_csv(LAYOUTS["title"], delimiter=";"))
    assert (first.id, first.metadata) == ("7", {"name": "Ana Quill", "score": "0,5"})
    assert [s.location.to_dict() for s in last.sentences] == [{"row": 6}] * 2
    assert files.read("a.csv", as_csv(ROWS))[1].id == "a.csv, row 2"


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("text\nGood, clean room\nBad, dirty room", ["Good, clean room", "Bad, dirty room"]),
        ("Nice, but far too loud.\nFine, thanks.", ["Nice, but far too loud.", "Fine, thanks."]),
        ('id\ttext\n1\t"Great" he said\n2\tA 6" nail', ['"Great" he said', 'A 6" nail']),
        ('id , text\n1 , "Good, clean" \n2 , Bad', ["Good, clean", "Bad"]),
        (r"id,text" + "\n" + r'1,"A \"big\", soft bed"', ['A "big", soft bed']),
        ("Opinion\ngood\ntoo noisy at night for us", ["good", "too noisy at night for us"]),
        ("name,opinion\nAna,good\nBo,too noisy at night", ["good", "too noisy at night"]),
        (",who,said\n0,Ana,It was far too noisy.", ["It was far too noisy."]),
        ("Guest,Comments\nAna,Good.\nExported in May by the front desk", ["Good.", ""]),
        (
            "kind,said\nGripe,too loud for our taste\nFeedback,nice",
            ["too loud for our taste", "nice"],
        ),
        ("Exported,2031-01-02\nSource,Desk\nguest,comment\nAna,Good", ["Good"]),
        ("Guest survey\n\ncomment\nGood", ["Good"]),
        ("n,comment\n1,Good\n2,\n3,Bad", ["Good", "", "Bad"]),
        (
            "编号,意见\n1,房间很干净而且安静。\n2,早餐是凉的。",
            ["房间很干净而且安静。", "早餐是凉的。"],
        ),
        (
            "1,Feedback,The room was very clean.\n2,Feedback,Cold.",
            ["The room was very clean.", "Cold."],
        ),
    ],
)
def test_tables_typed_by_hand(files, content, texts):
    assert files.texts("a.csv", content) == texts


def test_a_long_cell(files):
    assert len(files.one("a.csv", "id,text\n1," + "Word. " * 25_000).text) == 149_999


def test_a_choice_between_columns_is_told_and_can_be_made(files, caplog):
    content = "n,Liked,Disliked\n1,The garden was lovely in the rain.,It was too cold.\n"
    with caplog.at_level(logging.INFO, "excerpta"):
        assert files.texts("a.csv", content) == ["The garden was lovely in the rain."]
    assert "reading 'Liked', not 'Disliked'" in caplog.text
    for column in ("disliked", "C"):
        assert files.texts("a.csv", content, column) == ["It was too cold."]
    assert "'n', 'Liked', 'Disliked'" in files.failure("a.csv", content, "Hated")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,comment\n", "no rows"),
        ("id,score\n1,4\n2,5", "no text"),
        (",,\n,,\n", "no text"),
        ("id,text\n1,Завтрак был холодным".encode("cp1251"), "UTF-8"),
        pytest.param("a," * 20_000, "limit", id="wide"),
    ],
)
def test_a_table_without_readable_text_is_refused(files, content, message):
    assert message in files.failure("a.csv", content)


@pytest.mark.parametrize(
    ("row", "message"), [("2,Cold, hard rolls", "more cells"), ('2,"Cold rolls', "not closed")]
)
def test_a_broken_row_stops_no_other(files, row, message):
    first, broken, *rest = files.texts("a.csv", f'id,text\n1,Good\n{row}\n3,Bad\n4,"So, so"\n')
    assert broken.message.startswith("a.csv, row 3: ")
    assert message in broken.message
    assert [first, *rest] == ["Good", "Bad", "So, so"]


def test_every_sheet_with_a_table_is_read(files, caplog):
    content = files.xlsx(
        About=[["Exported from the front desk on Monday."]],
        May=[["day", "comment"], [datetime.date(2031, 5, 1), "Good._x000D_\nClean."]],
        Sums=[["n"], [2]],
        June=[["score", "comment"], [0.1 + 0.2, "Bad."]],
    )
    with caplog.at_level(logging.INFO, "excerpta"):
        may, june = files.read("a.xlsx", content)
    assert (may.id, may.text) == ("a.xlsx, sheet May, row 2", "Good.\nClean.")
    assert (may.metadata, june.metadata) == ({"day": "2031-05-01"}, {"score": "0.3"})
    assert june.sentences[0].location.to_dict() == {"section": "June", "row": 2}
    assert "sheet About" in caplog.text
    assert "sheet Sums" in caplog.text


def edited(files, old, new):
    with zipfile.ZipFile(io.BytesIO(files.xlsx(Guests=[HEADER, *ROWS]))) as archive:
        return files.zip({n: archive.read(n).replace(old, new) for n in archive.namelist()})


def test_a_sheet_that_understates_its_size_loses_no_rows(files):
    assert files.texts("a.xlsx", edited(files, b'ref="A1:D4"', b'ref="A1"')) == COMMENTS


def test_threads_leave_the_warning_filters_as_they_were(files):
    data, filters = files.xlsx(Guests=[HEADER, *ROWS * 30]), list(warnings.filters)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: len(files.read("a.xlsx", data)), range(8))) == {90}
    assert warnings.filters == filters


def test_a_damaged_or_endless_sheet_is_refused(files):
    assert "damaged" in files.failure("a.xlsx", edited(files, b"</row>", b"</wor>"))
    assert "limit" in files.failure("a.xlsx", edited(files, b'<row r="4"', b'<row r="9999999999"'))


cells = st.text('ab é,;|\t"\n.', max_size=12).map(lambda text: f"A{text}z")


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_any_cell_comes_back_as_it_was_written(files, rows, separator):
    content = as_csv([("text", "note"), *rows], delimiter=separator)
    assert [(d.text, d.metadata["note"]) for d in files.read("a.csv", content)] == rows


def test_a_row_with_endless_cells_is_refused_before_it_is_parsed(files):
    content = edited(files, b'<row r="2">', b'<row r="2">' + b"<c/>" * 4_000_000)
    assert "limit" in files.failure("a.xlsx", content)
