import random

import pytest

import excerpta
from excerpta.corpus.pool import Pool
from excerpta.reading import from_text
from excerpta.text.speech import breaks_off, hesitation, substance

CHATTER = [
    "Um, so I think, I think it's, uh, you know, it's [inaudible]",
    "Yeah, I mean, I think that's, uh, that's right, you know.",
    "Okay, so, um, can everybody hear me?",
    "Well, I don't know, I think it's kind of, you know, the thing.",
    "Right, right, yeah, I think so.",
    "One two three, one two three, is it, is it on?",
]
POINTS = [
    "The ferry timetable changes in April, so the early ferry leaves the north pier at dawn.",
    "Repairs to the north pier will cost the harbour about a tenth of its yearly budget.",
    "Ticket prices for the ferry stay the same until the pier repairs are paid from the budget.",
]


def talk():
    lines = [f"{line[:-1]} {'so ' * n}{line[-1]}" for n in range(5) for line in CHATTER]
    random.Random(0).shuffle(lines)
    for at, point in zip((12, 19, 26), POINTS, strict=True):
        lines.insert(at, point)
    return lines


def as_turns(lines):
    return "\n\n".join(f"{('Ana', 'Ben')[n % 2]}: {line}" for n, line in enumerate(lines))


def as_captions(lines):
    cues = (f"00:{n:02}:00.000 --> 00:{n:02}:09.000\n{line}" for n, line in enumerate(lines))
    return "WEBVTT\n\n" + "\n\n".join(cues)


@pytest.mark.parametrize(
    ("name", "form"), [("a.txt", as_turns), ("a.vtt", as_captions), ("a.txt", "\n\n".join)]
)
def test_a_general_summary_of_speech_has_its_points_and_no_chatter(write, name, form):
    (document,) = excerpta.read(write(name, form(talk())))
    summary = excerpta.summarize(document, sentences=3, context=False)
    assert [excerpt.text for excerpt in summary] == POINTS


def test_prose_and_a_mail_with_its_sender_are_not_speech(write):
    (mail,) = excerpta.read(write("a.eml", f"From: Ana <ana@example.org>\n\n{' '.join(POINTS)}"))
    assert mail.sentences[-1].location.speaker
    assert not Pool([mail]).spoken
    assert not Pool([from_text(" ".join(POINTS), "text")]).spoken


def test_a_speakers_name_may_have_a_particle():
    text = "\n\n".join(["Ms. Ana d'Arlen: The pier is closed.", "Ben: It reopens in May."] * 3)
    assert excerpta.summarize(text, "closed").excerpts[0].location.speaker == "Ms. Ana d'Arlen"


def test_hesitations_remarks_and_stutters_count_alike():
    assert hesitation("um the the pier [cough] is clo closed") == 4 / 8
    assert hesitation(POINTS[1]) == 0


def test_substance_is_what_names_a_subject():
    assert substance("Yeah, I mean, um, the ferries {laugh} kind of need the pier") == [
        "ferri",
        "pier",
    ]


@pytest.mark.parametrize("text", ["So the pier is—", "So the pier is...", "So the pier is"])
def test_a_sentence_may_break_off(text):
    assert breaks_off(text)
    assert not breaks_off("So the pier is closed.")
