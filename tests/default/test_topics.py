"""The default method on topics."""

from pathlib import Path

import pytest

import excerpta
from excerpta import Topic
from excerpta.scoring.cascade.roles import roles_of
from excerpta.topic import Focus, parse_topic

EXAMPLES = Path(__file__).parents[2] / "examples"
(LEASE,) = excerpta.read(EXAMPLES / "lease.md")
(OPINION,) = excerpta.read(EXAMPLES / "opinion.txt")
PAPER = """Soil moisture decides when a field needs water. Buried probes measure it well.
However, existing probes are too costly for small farms and often fail within a year.
In this paper, we propose a method that estimates moisture from the echo of a phone's Wi-Fi signal.
Farms of many sizes took an interest. Experiments on nine fields show that our method outperforms
cheap probes by 14%. A limitation of our study is that all the fields had sandy soil.
In future work we plan to test clay."""
MEETING = """Ines: Right, the purpose of today's meeting is to settle the launch.

Tom: I'm worried that the battery supplier is too slow.

Ines: The weather has been awful, hasn't it?

Raj: So we agreed to launch in October.

Tom: I'll send the revised schedule by Friday.

Ines: Our next meeting is on 4 June."""
QUAKE = """Shops in Talvera stayed shut for a second day after an earthquake. The quake had a
magnitude of 6.1. Its epicenter was 20 miles east of the town. It struck at 5:40 a.m. on Sunday.
Officials said that eleven people were killed. Some 300 houses collapsed. Soldiers are handing out
tents and food. The town is known for its almond fair."""


def chosen(document, topic, **options):
    summary = excerpta.summarize(document, topic, **{"sentences": 1, "context": False} | options)
    return " ".join(excerpt.text for excerpt in summary)


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("rent", "£1,150"),
        ("pets", "one cat"),
        ("governing_law", "England"),
        ("May the tenant sublet?", "written consent"),
        ("term: how long the lease lasts", "eighteen months"),
        (Topic("x", keywords=["audible", "music"]), "Music"),
        (
            Topic("x", examples=["The owner must maintain the heating, plumbing and roof."]),
            "boiler",
        ),
    ],
)
def test_a_topic_from_a_name_a_description_keywords_or_examples(topic, words):
    assert words in chosen(LEASE, topic)


@pytest.mark.parametrize(
    "topic",
    ["parking", "insurance", "Is smoking allowed?", "utilities: who pays for gas and electricity"],
)
def test_near_misses_are_not_covered(topic):
    summary = excerpta.summarize(LEASE, topic)
    assert summary.not_covered == summary.topics and not summary.excerpts


def test_a_budget_is_not_padded():
    assert len(excerpta.summarize(LEASE, "May the tenant sublet?", sentences=5)) == 1


def test_a_close_call_stays_outside_the_summary():
    class Unsure:
        def score(self, topic, sentences):
            return [0.4 if "cat" in sentence.text else 0.1 for sentence in sentences]

    summary = excerpta.Summarizer(scorer=Unsure()).summarize(LEASE, "pets")
    assert summary.not_covered == ("pets",) and not summary.excerpts
    assert "one cat" in summary.close_calls["pets"].text


def test_all_looks_past_the_first_few():
    fruits = "apples pears plums cherries figs grapes lemons melons peaches dates limes".split()
    facts = [f"The price of {fruit} rose by {n + 2} pence." for n, fruit in enumerate(fruits)]
    text = " ".join(["The market opens at dawn.", *facts, "A band played."])
    summary = excerpta.summarize(text, "price rises", sentences="all")
    assert [excerpt.text for excerpt in summary] == facts


def test_the_end_of_a_long_document_and_of_a_long_sentence_count():
    filler = " ".join(f"Crate {n} was stacked in bay {n % 9}." for n in range(3000))
    duties = "sweep the yard, oil the hinges, paint the gate, clear the gutters, " * 55
    text = f"{filler} The tenant shall {duties}and remove all asbestos from the cellar."
    assert "asbestos" in chosen(text, "who must remove the asbestos")


@pytest.mark.parametrize(
    ("document", "topic_set", "expected"),
    [
        (
            OPINION,
            "court-opinion",
            {
                "facts": "driver",
                "claims": "argues",
                "findings": "did not err",
                "ruling": "affirmed",
            },
        ),
        (
            PAPER,
            "research-paper",
            {
                "problem": "too costly",
                "method": "we propose",
                "results": "14%",
                "limitations": "sandy",
                "future_work": "clay",
            },
        ),
        (
            MEETING,
            "meeting",
            {
                "purpose": "settle the launch",
                "decisions": "October",
                "actions": "by Friday",
                "concerns": "battery",
                "next_meeting": "4 June",
            },
        ),
        (
            QUAKE,
            "earthquake",
            {
                "magnitude": "6.1",
                "location": "20 miles",
                "time": "5:40",
                "casualties": "eleven",
                "damage": "300 houses",
                "relief": "tents",
            },
        ),
        (
            LEASE,
            "contract",
            {
                "parties": "Orrin",
                "term": "eighteen",
                "payment": "£1,150",
                "governing_law": "England",
            },
        ),
    ],
)
def test_built_in_sets(document, topic_set, expected):
    topics = {topic.name: topic for topic in excerpta.load_topics(topic_set)}
    for name, words in expected.items():
        assert words in chosen(document, topics[name]), name


def test_the_ruling_is_this_courts_own():
    text = (
        "The district court affirmed the fine. The county asks us to affirm. We vacate a fine only "
        "when it is excessive. This one was ten times the harm. The order is vacated.\n\n"
        "Judge Amory, dissenting. I would affirm the order."
    )
    assert chosen(text, "ruling") == "The order is vacated."


@pytest.mark.parametrize(
    ("topic", "purity"),
    [
        ("outcome", 1),
        ("ruling: what the court decided", 1),
        ("approach: what the authors did", 1),
        ("payment method", 0),
        ("issue of shares", 0),
        ("results: side effects of the vaccine in children", 0),
    ],
)
def test_a_role_word_about_another_subject_is_no_role(topic, purity):
    assert roles_of(Focus.on(parse_topic(topic)))[1] == purity


GERMAN = "Das Museum öffnet im Mai. Der Eintritt kostet acht Euro. Hunde sind nicht erlaubt."


@pytest.mark.parametrize(
    ("text", "topic", "words"),
    [
        (GERMAN, "Wie viel kostet der Eintritt?", "acht Euro"),
        (GERMAN, "pets: whether dogs are allowed", "Hunde"),
        ("博物馆五月开放。门票每人八元。馆内不准带狗。", "门票多少钱", "八元"),
        ("博物館は五月に開きます。入場料は八百円です。犬は入れません。", "ticket price", "八百円"),
        ("संग्रहालय मई में खुलेगा। टिकट की कीमत आठ रुपये है। कुत्ते अंदर नहीं आ सकते।", "टिकट की कीमत", "आठ"),
        (
            "يفتح المتحف في مايو. سعر التذكرة ثمانية دنانير. الكلاب ممنوعة.",
            "ما هو سعر التذكرة؟",
            "ثمانية",
        ),
        (
            "The museum opens in May. Tickets cost eight pounds. Dogs are banned.",
            "门票多少钱",
            "eight",
        ),
    ],
)
def test_other_languages_unasked(text, topic, words):
    assert words in chosen(text, topic)


@pytest.mark.parametrize("topic", ["Impfung: Nebenwirkungen bei Kindern", "Parkplatz", "zebra"])
def test_not_covered_in_another_language(topic):
    assert excerpta.summarize(GERMAN, topic).not_covered
    assert excerpta.ask(topic, GERMAN).not_covered


def test_stop_words_cover_nothing():
    assert excerpta.summarize("It is what it is. And so on.", "costs: prices").not_covered


@pytest.mark.parametrize(
    ("topic", "sentence"),
    [
        ("claims", "Claims must be filed within 30 days of the loss."),
        ("orders", "Orders are shipped within two days."),
        ("claims: how to file a claim", "Claims must be filed within 30 days of the loss."),
        ("risks: the main risks", "The main risks are currency swings and strikes."),
        ("risks", "The main risks are currency swings and strikes."),
    ],
)
def test_a_roles_name_may_be_a_plain_subject(topic, sentence):
    assert (
        chosen(f"The firm is based in Leeds. {sentence} The office is shut in August.", topic)
        == sentence
    )


def test_a_role_that_is_described_is_not_met_by_its_name_alone():
    text = "The cup is broken. I did not drop it on purpose. Pass me the cloth, please."
    assert excerpta.summarize(text, "purpose: the purpose and agenda of the meeting").not_covered


def test_citing_a_dissent_does_not_begin_one():
    text = (
        "Smith was fined. He appeals. Smith relies on a dissenting opinion in Jones. "
        "See Jones at 4 (Wren, J., dissenting). The error was harmless. We affirm."
    )
    assert chosen(text, "ruling") == "We affirm."


def test_the_same_words_about_two_things_are_no_repeat():
    text = (
        "The garage is at the rear. It costs 50 pounds a month.\n\n"
        "The storeroom is in the cellar. It costs 50 pounds a month."
    )

    class Prices:
        def score(self, topic, sentences):
            return [float("pounds" in sentence.text) for sentence in sentences]

    assert len(excerpta.Summarizer(scorer=Prices()).summarize(text, "prices")) == 4


def test_half_a_surrogate_pair_is_no_error():
    assert "rent" in chosen("The rent \ud83d is 900 pounds.", "rent \udce9")


def test_topics_as_a_mapping_keep_their_descriptions():
    assert "£1,150" in chosen(LEASE, {"x": "the monthly rent"})
