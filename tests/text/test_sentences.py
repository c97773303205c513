import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from excerpta.text.sentences import split_sentences


def split(text, language="en"):
    return [" ".join(text[start:end].split()) for start, end in split_sentences(text, language)]


# Each example is cut at its bars.
ENGLISH = [
    "Dr. Oake met Prof. Lind at St. Anne's on Feb. 9.|They left at 4:15 p.m. and flew home.",
    "It was sold by Tern Ltd.|Nobody bought it from Tern Inc. in the U.S. Virgin Islands.",
    "He moved to the U.S.|She stayed with K. T. Marsh, M.D., in Leeds.",
    "Use a soft cloth, e.g. Flannel or felt.|Oil, wax, etc. are not needed.",
    "She said no.|Berth No. 7 is shown in Fig. 2 and in Ex. B of the file.",
    "It rose by 3.5 per cent.|2019 was worse.|See www.example.org for more.",
    "Lee v. Orr Bros. Co., 88 F. Supp. 2d 101 (D. Md. 2040), controls.|We affirm.",
    "See 28 U.S.C. § 1291; Fed. R. App. P. 4(a).|Id. at 12.|Id.|The appeal is timely.",
    "She sued under the Act, Wend. Code § 4-1.|He left Wend.|Code § 5 applies.",
    "It is cited in 12 Wend. L. Rev. 33 and Tr. of Oral Arg. 8.|It is not binding.",
    "The gate was... well, old.|It “was oiled . . . and shut” in May.",
    "He wrote that it “is over . . . .”|Then he left...|But he came back.",
    "“Is it safe?” she asked.|“Is it far?” Tom asked.|“No!”|They set off.",
    'The pipe is 4" wide.|It leaks.|"Stop it now," he said.|"It is late."',
    "“ ‘Nobody came.’ ”|That was all.",
    "It held (by two votes. See below) that he lost.|(He had hoped to win.)|He appealed.",
    "Bees dance.[4]|Ants do not. [5] [6]|Wasps sting.12|They are No.1 Pests here.",
    "The wall fell.|The roof held.",
    "It was late.|iPhones were banned.|mRNA was not.",
    "great room.|bad food, approx. two stars.|would stay again",
    "so we left .|then it rained ?|Yes .",
    "1. Open the valve.|Wait a minute.",
    "The term ends in May.|(b) The rent is due monthly.",
]
OTHERS = [
    (
        "de",
        "Am 9. Mai kam z. B. Dr. Voß.|Es kostet ca. 3 Mio. Euro.|Er wurde 70.|Das ist alt.",
    ),
    ("de", "Sie rief: „Komm her!“|Dann ging sie in die Hauptstr. 4 zurück."),
    ("fr", "M. Roux est venu.|« Il pleut. »|Vraiment ?|Oui."),
    ("es", "La Sra. Ruiz llegó.|¿Vino sola?|¡No!"),
    ("zh", "桥长2.5公里。|他说：“明天通车。”|真的吗？！|是的。"),
    ("ja", "彼は「明日行く。必ず。」と言った。|雨が降った。|「行こう。」と答えた。"),
    ("hi", "डॉ. राव कल आए।|क्या वे रुकेंगे?|नहीं।"),
    ("ar", "وصل د. سمير أمس.|هل سيبقى؟|نعم سيبقى."),
    ("ru", "Проф. Орлов живёт на ул. Мира.|Он врач."),
]


@pytest.mark.parametrize(("language", "example"), [("en", text) for text in ENGLISH] + OTHERS)
def test_sentence_ends(language, example):
    joint = "" if language in ("zh", "ja") or "fell" in example else " "
    assert split(example.replace("|", joint), language) == example.split("|")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \r\n"])
def test_wrapped_lines_make_whole_sentences(line_end):
    lines = [
        "The ferry to the island was cancelled twice in",
        "March, and the harbour master wrote to Mrs.",
        "Quill to say that he was sorry under rule",
        "12. Nobody answered him.",
        "",
        "     A narrower passage is set in",
        "     from the margin, as quoted",
        "     words often are.",
    ]
    assert split(line_end.join(lines)) == [
        "The ferry to the island was cancelled twice in March, and the harbour master wrote to "
        "Mrs. Quill to say that he was sorry under rule 12.",
        "Nobody answered him.",
        "A narrower passage is set in from the margin, as quoted words often are.",
    ]


def test_a_text_may_be_wrapped_at_two_widths():
    wide = [
        f"The keeper rowed out to the reef on day {day} with the Northern Lights Board "
        "and found that the lamp had been left to burn low by whoever came before him."
        for day in range(8)
    ]
    narrow = [
        f"The crew should check whether buoy {number} is as sound as the others "
        "(that is, free of weed) and write down what they find in the ledger that "
        "hangs by the door of the old boat shed on the quay."
        for number in range(8)
    ]
    paragraphs = [textwrap.fill(s, 62) for s in wide] + [textwrap.fill(s, 38) for s in narrow]
    assert split("\n\n".join(paragraphs)) == wide + narrow


@pytest.mark.parametrize(
    "rest",
    [
        "in the spring by the well known author of Northern\nHarbours: A Guide, who agreed.",
        "again\n\n\nbefore anyone had time to read it.",
    ],
)
def test_neither_a_colon_nor_the_end_of_a_page_breaks_a_wrapped_sentence(rest):
    text = (
        "The harbour master wrote a long report on the state of\n"
        "the wall, which was sent to the council and was praised\n"
        f"{rest}"
    )
    assert split(text) == [" ".join(text.split())]


@pytest.mark.parametrize(
    "lines",
    [
        ["The pump was mended on Monday", "The tank is still empty", "Water comes by lorry"],
        ["Bring these:", "dry socks", "a map", "two torches"],
        ["The tenant shall:", "(a) pay the rent; and", "(b) heat the rooms."],
        ["Name: Ada Finch", "Role: Keeper of the northern lights and buoys", "Post: Skerry"],
    ],
)
def test_lines_that_stand_alone_are_not_joined(lines):
    assert split("\n".join(lines)) == lines


def test_a_ruling_keeps_its_last_word():
    assert split("The judgment is\n\nReversed.") == ["The judgment is Reversed."]


def test_speech_without_punctuation_is_cut_where_it_starts_afresh():
    turn = "okay we lifted the boat out of the water and scraped her hull for the whole of a day"
    assert split(" ".join([turn] * 9)) == [turn] * 7 + [f"{turn} {turn}"]


@pytest.mark.parametrize("text", ["字" * 3000, "x" * 9000, "one, two, " * 3000])
def test_no_piece_is_endless(text):
    assert max(map(len, split(text))) <= 500


def test_a_long_punctuated_sentence_stays_whole():
    text = "The builder shall " + "mend the roof, paint the doors, " * 110 + "and leave."
    assert split(text) == [text]


PIECES = [
    *".?!…\"“”'()[]。」।:;,-•1aA字 \n\r\t\xa0\x1c",
    "Mr",
    "U.S",
    "No",
    " the ",
    " The ",
    "\n\n",
    "[1]",
    "word " * 40,
]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(),
    st.sampled_from(["en", "de"]),
)
def test_spans_are_ordered_and_trimmed_and_lose_nothing(text, language):
    spans = split_sentences(text, language)
    pieces = [text[start:end] for start, end in spans]
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert all(a[1] <= b[0] for a, b in pairwise(spans))
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_colour_codes_and_nuls_hide_no_sentence_end():
    text = "\x1b[31mThe build failed.\x1b[0m The disk is full.\x00 Free some room."
    assert len(split_sentences(text)) == 3
