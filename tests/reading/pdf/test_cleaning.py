import textwrap

import pytest

from excerpta.reading.pdf import read_pdf

WEIR = (
    "The weir below the mill was rebuilt in the dry summer after the flood, when the river ran "
    "so low that the masons could stand on its bed and lay each stone by hand without a dam."
)
LOCK = (
    "Boats pass it through a lock on the northern bank, which is worked by a keeper who lives in "
    "the cottage beside the upper gate and takes a small toll from every crew that goes through."
)


@pytest.fixture
def read(pdf):
    def sentences(*sheets, kind="body"):
        return [s for s in read_pdf(pdf(*sheets), "a.pdf").sentences if s.kind == kind]

    return sentences


def texts(sentences):
    return [sentence.text for sentence in sentences]


@pytest.mark.parametrize(
    "head",
    [
        lambda n: "River Survey 2040",
        lambda n: f"{n + 6} RIVER SURVEY" if n % 2 else f"RIVER SURVEY {n + 6}",
        lambda n: f"Case: 40-112 Document: 9 Page: {n} Filed: 01/02/2040",
    ],
)
@pytest.mark.parametrize("foot", ["{}", "- {} -", "Page {} of 3"])
def test_a_sentence_crosses_pages_without_their_furniture(read, sheet, head, foot):
    lines = textwrap.wrap(f"{WEIR} {LOCK}", 62)
    pages = [
        sheet().put(foot.format(n), 290, 750).lines(lines[2 * n - 2 : 2 * n]).put(head(n), y=50)
        for n in (1, 2, 3)
    ]
    assert [(s.text, s.location.page) for s in read(*pages)] == [(WEIR, 1), (LOCK, 2)]


def test_pages_that_are_alike_keep_their_text(read, sheet):
    assert texts(read(*[sheet().wrap(WEIR, leading=24)] * 4)) == [WEIR] * 4


def test_slanted_stamps_are_left_out(read, sheet):
    page = sheet().put("DRAFT", 100, 130, 40, turn=".7 .7 -.7 .7").wrap(WEIR)
    assert texts(read(page.put("Received 4 May", 30, 300, turn="0 1 -1 0"))) == [WEIR]


def test_a_page_set_sideways(read, sheet):
    page = sheet()
    for i, line in enumerate(textwrap.wrap(WEIR, 60)):
        page.put(line, 100 + 12 * i, 700, turn="0 1 -1 0")
    assert texts(read(page)) == [WEIR]


def test_line_numbers_are_left_out(read, sheet):
    lines = textwrap.wrap(f"{WEIR} {LOCK}", 36)
    page = sheet().lines([f"{n:2}   {line}" for n, line in enumerate(lines, 1)], leading=24)
    last = sheet().lines([" 1   It holds", " 2   12 boats."], leading=24)
    assert texts(read(page, last)) == [WEIR, LOCK, "It holds 12 boats."]


@pytest.mark.parametrize(("size", "ruled"), [(8, False), (8, True), (10, True)])
def test_a_footnote_stays_out_of_the_sentence_it_interrupts(read, sheet, size, ruled):
    lines = textwrap.wrap(WEIR, 60)
    first = sheet().put("It is old.", y=600).put("1", 132, 596, 6).lines(lines[:2], y=630)
    first.put("1", y=696, size=6).put("The date is carved on a stone near the", 78, 700, size)
    second = sheet().lines(lines[2:]).put("eastern end.", y=700, size=size)
    pages = [page.rule(680) if ruled else page for page in (first, second)]
    assert texts(read(*pages)) == ["It is old.", WEIR]
    assert texts(read(*pages, kind="footnote")) == [
        "1 The date is carved on a stone near the eastern end."
    ]


def test_an_exponent_is_not_a_footnote_mark(read, sheet):
    page = sheet().put("It holds 10").put("6", 138, 96, 6).put("litres.", 148)
    assert texts(read(page)) == ["It holds 10⁶ litres."]


def test_small_print_is_not_a_footnote(read, sheet):
    assert texts(read(sheet().wrap(WEIR).wrap(LOCK, y=700, size=8))) == [WEIR, LOCK]


@pytest.mark.parametrize("by_row", [False, True])
def test_two_columns_under_a_title(read, sheet, by_row):
    lines = textwrap.wrap(" ".join([WEIR, LOCK, WEIR]), 36)
    half = (len(lines) + 1) // 2
    placed = [(line, 72 + 240 * (i // half), 130 + 12 * (i % half)) for i, line in enumerate(lines)]
    page = sheet().put("A Survey of the River and Its Works", 150, size=14, bold=True)
    for line, x, y in sorted(placed, key=lambda place: place[2]) if by_row else placed:
        page.put(line, x, y)
    assert texts(read(page)) == [WEIR, LOCK, WEIR]


def test_a_table_is_read_cell_by_cell(read, sheet):
    page = sheet().wrap(WEIR, 36).wrap(LOCK, 36, x=310)
    page.wrap("It is mended each May.", y=200).wrap("It is painted each June.", x=310, y=200)
    assert texts(read(page))[:2] == [WEIR, LOCK]


def test_a_sentence_resumes_after_a_figure(read, sheet):
    lines = textwrap.wrap(WEIR, 60)
    second = sheet().put("Figure 1: The weir.", size=8).lines(lines[2:], y=200)
    assert texts(read(sheet().lines(lines[:2]), second)) == [WEIR, "Figure 1: The weir."]


@pytest.mark.parametrize(
    ("head", "tail", "whole"),
    [
        ("main-", "tenance", "maintenance"),
        ("with-", "out", "without"),
        ("well-", "known", "well-known"),
        ("lock-", "keeper", "lock-keeper"),
        ("Anglo-", "Dutch", "Anglo-Dutch"),
        ("1990-", "94", "1990-94"),
        ("pre-", "and post-war", "pre- and post-war"),
    ],
)
def test_hyphens_at_a_lines_end(read, sheet, head, tail, whole):
    page = sheet().lines([f"The lock and its keeper have a ﬁle on the {head}", f"{tail} matter."])
    assert texts(read(page)) == [f"The lock and its keeper have a file on the {whole} matter."]


def test_headings_by_type_and_by_wording(read, sheet):
    page = sheet().put("How it was built", bold=True).wrap(WEIR, y=112)
    page.put("CONCLUSION", 250, 200).put("The judgment below is", y=224)
    page.put("AFFIRMED.", 300, 260, bold=True)
    page.put("WREN, Circuit Judge, dissenting:", y=300).wrap(LOCK, y=324)
    assert [(s.location.section, s.text) for s in read(page)] == [
        ("How it was built", WEIR),
        ("CONCLUSION", "The judgment below is AFFIRMED."),
        ("WREN, Circuit Judge, dissenting", LOCK),
    ]


def test_a_running_head_names_the_part_of_a_decision(read, sheet):
    heads = ["Syllabus"] * 2 + ["Opinion of the Court"] * 2
    pages = [
        sheet().put(head, 250, 50).wrap(text)
        for head, text in zip(heads, [WEIR, LOCK] * 2, strict=True)
    ]
    assert [sentence.location.section for sentence in read(*pages)] == heads
