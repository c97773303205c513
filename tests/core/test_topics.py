import pytest

from excerpta import ExcerptaError, Topic
from excerpta.topic import choose_topics, parse_topic

KNOWN = [Topic("rent", "what is paid"), Topic("pets"), Topic("other", ignore=True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rent", Topic("rent")),
        (" rent :  what is\npaid: in all ", Topic("rent", "what is paid: in all")),
        ("停车：如何收费", Topic("停车", "如何收费")),
        ("What happened at 9:30?", Topic("What happened at 9:30?")),
        ("Who runs https://example.org?", Topic("Who runs https://example.org?")),
    ],
)
def test_a_topic_as_typed(text, expected):
    assert parse_topic(text) == expected


def test_no_choice_means_all_that_are_not_ignored():
    assert choose_topics(None, KNOWN) == KNOWN[:2]


def test_a_name_picks_and_a_description_or_question_adds():
    chosen = choose_topics(["rent", "noise: loud music", "May I sublet?", "rent"], KNOWN)
    assert chosen == [KNOWN[0], Topic("noise", "loud music"), Topic("May I sublet?")]


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        (["rnt"], "Did you mean rent"),
        ([": no name"], "no name"),
        (["a: one", "a: two"], "Two different topics"),
        ([3], "not 3"),
        (["x: " + "y" * 20_000], "longer than"),
    ],
)
def test_mistakes_are_named(wanted, message):
    with pytest.raises(ExcerptaError, match=message):
        choose_topics(wanted, KNOWN)


def test_a_model_takes_only_its_own_topics():
    with pytest.raises(ExcerptaError, match="no topic 'noise'"):
        choose_topics(["noise: loud music"], KNOWN, only_known=True)
