import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from excerpta.document import collapse
from excerpta.reading.plain import from_text

PROSE = "The keeper climbs the tower twice a night and trims the lamp."


def texts(text, kind="body"):
    return [sentence.text for sentence in from_text(text).sentences if sentence.kind == kind]


def sections(text):
    return [s.location.section for s in from_text(text).sentences if s.kind == "body"]


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n"])
@pytest.mark.parametrize(
    "heading",
    [
        "NIGHT DUTIES",
        "Night Duties",
        "The night's work",
        "2.3 Night duties",
        "4 Methods",
        "Article IV",
        "II",
        "Who Keeps the Light?",
    ],
)
def test_a_heading_is_the_section_of_what_follows(heading, gap):
    text = gap.join([PROSE, heading, PROSE])
    assert texts(text, "heading") == [heading]
    assert sections(text) == [None, heading]


@pytest.mark.parametrize(
    "line",
    [
        "AFFIRMED.",
        "AFFIRMED",
        "Reversed and Remanded",
        "The mayor resigned.",
        "The mayor resigned",
        "We do not agree",
        "NO DOGS ALLOWED",
        "Rent: 500",
        "- Spare Wicks",
        "THE SELLER SHALL NOT BE LIABLE",
    ],
)
def test_a_short_statement_is_body(line):
    assert line.lstrip("- ") in texts(f"{PROSE}\n\n{line}\n\n{PROSE}")


def test_an_underlined_heading():
    document = from_text(f"Oil stores\n==========\n{PROSE}")
    assert [s.kind for s in document.sentences] == ["heading", "mark", "body"]


@pytest.mark.parametrize(
    "markers", [("1.", "2."), ("-", "-"), ("(a)", "(b)"), ("•", "•"), ("", "")]
)
def test_items_are_paragraphs_without_their_markers(markers):
    text = "Bring these:\n{} Lamp Oil\n{} Spare Wicks\n".format(*markers) + PROSE
    body = [s for s in from_text(text).sentences if s.kind == "body"]
    assert [s.text for s in body] == ["Bring these:", "Lamp Oil", "Spare Wicks", PROSE]
    assert [s.paragraph for s in body] == [0, 1, 2, 3]


def test_an_initial_is_not_a_marker():
    assert texts("B. Marsh kept the light.") == ["B. Marsh kept the light."]


def test_clauses_are_cited_by_number_and_title():
    text = (
        "LEASE\n"
        "1. Return of Keys. The tenant shall (a) lock up; (b) leave; and (c) post the keys.\n"
        "2. The tenant may keep a cat.\n"
        "12. Termination\n"
        "12.3 Either party may end the lease.\n"
        "12.4 Notice: It must be in writing.\n"
        "(a) A letter will do.\n"
    )
    assert list(zip(sections(text), texts(text), strict=True)) == [
        ("1. Return of Keys", "The tenant shall (a) lock up; (b) leave; and (c) post the keys."),
        ("LEASE", "The tenant may keep a cat."),
        ("12.3 Termination", "Either party may end the lease."),
        ("12.4 Notice", "It must be in writing."),
        ("12.4 Notice", "A letter will do."),
    ]


def test_a_dissent_outlasts_its_own_headings():
    text = f"We reverse.\n\nWREN, J., dissenting. I would affirm.\n\nII\n\nA\n\n{PROSE}"
    assert sections(text) == [None, "WREN, J., dissenting", "WREN, J., dissenting / II-A"]


def test_citing_a_dissent_does_not_open_one():
    assert set(sections(f"See Ames v. Orr, 9 U.S. 1 (Wren, J., dissenting).\n\n{PROSE}")) == {None}


@pytest.mark.parametrize(
    "entries", ["Lamps ........ 1\nOil ........ 4", "Lamps 1\nOil 4", "Lamps\nOil"]
)
def test_contents_are_not_body(entries):
    text = f"Contents\n\n{entries}\n\nLamps\n\n{PROSE}"
    assert (texts(text), sections(text)) == ([PROSE], ["Lamps"])


def test_references_are_not_body_but_an_appendix_is():
    entry = "Marsh, B. (2031). Lamps of the north. Skerry Press."
    assert texts(f"{PROSE}\n\nReferences\n\n{entry}\n\nAppendix A\n\n{PROSE}") == [PROSE, PROSE]


def test_prose_under_a_heading_named_references_is_body():
    assert texts("References\n\nWe will ask for two.") == ["We will ask for two."]


def test_a_forms_blanks_are_not_body():
    filled = "The rent is ________ a month, payable in advance to the landlord."
    assert texts(f"{filled}\nName: __________ Date: ________") == [filled]


def test_a_transcript_has_speakers():
    text = (
        "[00:05] Ann Roe: Is it lit? It looks dark.\n\nKeeper: yes\n\nAnn Roe: Good.\n\nKeeper: 42."
    )
    body = [s for s in from_text(text).sentences if s.kind == "body"]
    assert [(s.location.speaker, s.text, s.paragraph) for s in body] == [
        ("Ann Roe", "Is it lit?", 0),
        ("Ann Roe", "It looks dark.", 0),
        ("Keeper", "yes", 1),
        ("Ann Roe", "Good.", 2),
        ("Keeper", "42.", 3),
    ]
    assert body[0].location.time == "00:05"


@pytest.mark.parametrize(
    "lines",
    [
        ["Oil: Keep it cool.", "Wicks: Keep them dry.", "Glass: Keep it clean."],
        ["Name: Ann Roe", "Date: 4 May", "Name: Bo Lind", "Date: 5 May"],
    ],
)
def test_labels_are_not_speakers(lines):
    assert texts("\n".join(lines)) == lines


LINES = [
    "",
    "Contents",
    "References",
    "NIGHT DUTIES",
    "1.",
    "2.1 Term. It",
    "(a)",
    "- ",
    "-----",
    "A: b",
    "B: c",
    "A:",
    "II",
    "A",
    "x ..... 4",
    "Orr, J., dissenting.",
    "____",
    "12",
    PROSE,
]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*LINES, "\n", "\n", "\r\n\r\n", " "]), max_size=24).map("".join)
    | st.text()
)
def test_sentences_are_the_whole_text_and_some_are_body(text):
    document = from_text(text)
    assert document.text == text
    assert "".join(s.text for s in document.sentences).replace(" ", "") == "".join(text.split())
    for index, s in enumerate(document.sentences):
        assert (s.index, s.text) == (index, collapse(text[s.start : s.end]))
        assert s.text
    if any(character.isalnum() for character in text):
        assert any(s.kind == "body" for s in document.sentences)


@pytest.mark.parametrize("author", ["WREN, Circuit Judge:", "PER CURIAM:"])
def test_the_author_of_an_opinion_is_no_section(author):
    text = f"COUNSEL\n\nAda Pell argued the cause.\n\n{author}\n\nThe tenant appeals."
    assert from_text(text).sentences[-1].location.section is None
