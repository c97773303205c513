import pytest

from excerpta import ExcerptaError, Topic, summarize

RECORD = {
    "sentences": [
        "The mayor said so.",
        "Aid, aid and more aid is on its way.",
        "Rescue teams bring aid.",
        "Teams rescue pets and get aid.",
        "It cost $5 by 9 a.m. today.",
    ]
}


def chosen(topic, **options):
    summary = summarize(RECORD, [topic], method="keyword", sentences=1, context=False, **options)
    return [excerpt.sentence for excerpt in summary]


@pytest.mark.parametrize(
    ("keywords", "expected"),
    [
        (["aid"], [1]),
        (["aid", "rescue", "teams"], [2]),
        (["teams rescue"], [3]),
        (["$"], [4]),
        (["A.M."], [4]),
        (["may", ""], []),
    ],
)
def test_the_earliest_sentence_with_the_most_distinct_keywords_wins(keywords, expected):
    assert chosen(Topic("help", keywords=keywords)) == expected


def test_the_description_stands_in_for_keywords():
    assert chosen("animals: what about the pets") == [3]


def test_the_random_sentence_needs_always_answer_and_is_seeded():
    assert chosen("volcano") == []
    picks = [chosen(f"volcano{n}", always_answer=True) for n in range(8)]
    assert picks == [chosen(f"volcano{n}", always_answer=True) for n in range(8)]
    assert len({pick for (pick,) in picks}) > 1


def test_needs_a_topic():
    with pytest.raises(ExcerptaError, match="needs a topic"):
        summarize(RECORD, method="keyword")
