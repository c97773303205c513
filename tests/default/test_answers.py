"""The default method on questions, and with no focus."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import excerpta

EXAMPLES = Path(__file__).parents[2] / "examples"
DOCUMENTS = [*excerpta.read(EXAMPLES / "harbour"), *excerpta.read(EXAMPLES / "lease.md")]


def text_of(summary):
    return " ".join(excerpt.text for excerpt in summary)


@pytest.mark.parametrize(
    ("question", "has", "lacks"),
    [
        ("Why did the harbour wall collapse?", "scoured the sand", "regatta"),
        ("How much will rebuilding the wall cost?", "£2.4 million", "Mooring"),
        ("How much is the rent?", "£1,150", "boiler"),
        ("Can I have a dog?", "no dogs", "keys"),
    ],
)
def test_the_answer_without_its_unrelated_neighbours(question, has, lacks):
    answer = text_of(excerpta.ask(question, DOCUMENTS))
    assert has in answer and lacks not in answer


@pytest.mark.parametrize("question", ["Who won the election?", "Is smoking allowed?", "tourism"])
def test_the_documents_are_silent(question):
    assert excerpta.ask(question, DOCUMENTS).not_covered == (question,)


def test_what_two_documents_say_alike_is_said_once():
    texts = [
        "Pollen triggers asthma attacks.",
        "Pollen triggers asthma attacks.",
        "Smoke triggers asthma.",
    ]
    answer = excerpta.ask("What triggers asthma?", texts)
    assert sorted(excerpt.text for excerpt in answer) == [texts[0], texts[2]]


@pytest.mark.parametrize("question", ["Are pets allowed?", "pets"])
def test_each_of_several_leases_gives_its_own_answer(question):
    rules = [
        "No pets of any kind may be kept at the flat.",
        "The Tenant may keep a dog with the Landlord's written consent.",
        "Animals are not allowed, except a guide dog.",
    ]
    clauses = [s.text for s in DOCUMENTS[-1].sentences if s.kind == "body" and "dogs" not in s.text]
    leases = [" ".join([*clauses[:10], rule, *clauses[10:]]) for rule in rules]
    assert {excerpt.text for excerpt in excerpta.ask(question, leases)} == set(rules)


def leaflet(subject, detail):
    opening = " ".join(f"Part {n} of this guide is about {subject}." for n in range(18))
    filler = " ".join(f"Sheet {n} can be had from the front desk." for n in range(32))
    return f"{opening} {filler} {detail} {filler}"


def test_keywords_that_one_sentence_has_are_not_padded_with_its_neighbours():
    hit = "Bees swarm in June when the colony is crowded."
    leaflets = [leaflet(f"bus route {n}", "Fares rose.") for n in range(4)]
    assert text_of(excerpta.ask("bees swarm", [*leaflets, leaflet("parks", hit)])) == hit


def test_a_question_of_fact_is_pointed_however_many_documents_answer_it():
    fares = [f"The fare on route {n} is {n + 2} pounds." for n in range(6)]
    leaflets = [leaflet("the buses", fare) for fare in fares]
    answer = excerpta.ask("How much is the fare?", leaflets)
    assert {excerpt.text for excerpt in answer} == set(fares)


def test_a_citation_with_a_remark_in_brackets_is_no_answer():
    text = (
        "We review a grant of summary judgment afresh. "
        "Quill v. Marsh, 12 F.9th 34, 56 (14th Cir. 2040) (en banc). "
        "We review facts for clear error."
    )
    assert "Quill" not in text_of(excerpta.ask("How does the court review?", text))


def test_an_answer_does_not_depend_on_earlier_questions():
    questions = ["What happened to the fishing boats?", "Why did the wall collapse?"]
    *_, after = excerpta.Summarizer().ask_each(questions, DOCUMENTS)
    assert after == excerpta.ask(questions[1], DOCUMENTS)


def test_no_documents_and_no_question():
    assert excerpta.ask("Anything?", []).not_covered == ("Anything?",)
    with pytest.raises(excerpta.ExcerptaError, match="question is empty"):
        excerpta.ask(" ", DOCUMENTS)


def test_a_general_summary_of_an_opinion_has_its_facts_and_its_ruling():
    (opinion,) = excerpta.read(EXAMPLES / "opinion.txt")
    summary = text_of(excerpta.summarize(opinion))
    assert "delivery driver" in summary and "is affirmed" in summary


def test_a_general_summary_leaves_its_last_words_unused_rather_than_quote_chatter():
    (opinion,) = excerpta.read(EXAMPLES / "opinion.txt")
    text = opinion.text.replace("This appeal followed.", "This appeal followed. So there.")
    budgets = range(30, 50)
    assert not any("So there." in text_of(excerpta.summarize(text, words=n)) for n in budgets)
    filled = (excerpta.summarize(text, words=n, always_answer=True) for n in budgets)
    assert any("So there." in text_of(summary) for summary in filled)


def test_threads_share_a_summarizer():
    summarizer = excerpta.Summarizer()

    def summarize(document):
        return summarizer.summarize(document, ["costs", "the wall"], scores=True)

    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(summarize, DOCUMENTS * 3))
    assert together == [summarize(document) for document in DOCUMENTS] * 3


def test_an_encoder_of_ones_own():
    class Letters:
        def encode(self, texts):
            return np.array(
                [[t.lower().count(c) for c in "abcdefghijklmnopqrstuvwxyz"] for t in texts]
            )

    summarizer = excerpta.Summarizer(encoder=Letters())
    assert "£1,150" in text_of(summarizer.summarize(DOCUMENTS[-1], "rent"))
    assert "£1,150" in text_of(summarizer.ask("How much is the rent?", DOCUMENTS))


def test_a_scorer_of_ones_own_must_score_every_sentence():
    class Lazy:
        def score(self, topic, sentences):
            return [1.0]

    with pytest.raises(excerpta.ExcerptaError, match="one finite number for each"):
        excerpta.Summarizer(scorer=Lazy()).summarize(DOCUMENTS[0], "costs")


def test_a_path_is_not_a_text():
    with pytest.raises(excerpta.ExcerptaError, match=r"excerpta\.read"):
        excerpta.summarize(EXAMPLES / "lease.md")


def test_the_library_prints_nothing_and_a_summary_prints_well(capfd):
    summary = excerpta.summarize(DOCUMENTS[-1], ["rent", "parking"], sentences=1)
    assert capfd.readouterr() == ("", "")
    assert "£1,150" in str(summary) and "Not covered: parking" in str(summary)
    assert "<mark" in summary._repr_html_()
    (record,) = summary.to_records()
    assert (record["topic"], record["section"]) == ("rent", "2. Rent")


def test_a_question_needs_a_word():
    with pytest.raises(excerpta.ExcerptaError, match="no word"):
        excerpta.ask("?", DOCUMENTS)


def test_a_document_in_another_language_among_english_ones():
    answer = excerpta.ask("How much is the deposit?", ["房子在三楼。押金是三千元。", DOCUMENTS[0]])
    assert "三千元" in text_of(answer)


def test_documents_with_one_id_are_told_apart():
    records = [{"id": "a", "text": f"{cause} triggers asthma."} for cause in ("Smoke", "Pollen")]
    answer = excerpta.ask("What triggers asthma?", records)
    assert sorted(answer.sources) == ["a", "a (2)"]


def test_a_bare_citation_is_no_answer():
    text = (
        "We review a grant of summary judgment de novo. "
        "See Marlow v. Tench Freight Co., 88 F.3d 410, 415 (9th Cir. 2031) (standard of review)."
    )
    assert "de novo" in text_of(
        excerpta.ask("How is summary judgment reviewed?", text, sentences=1)
    )


@pytest.mark.parametrize(
    "aside",
    [
        "38 N.S.C.A. 5108, 7104 (Weir 2031); 38 N.F.R. 3.156 (2040).",
        "Figure 1: The weir and the mill race at Orby Mill.",
    ],
)
def test_a_general_summary_has_no_bare_citation_or_caption(aside):
    text = (
        f"The weir at Orby Mill was rebuilt in stone. {aside} The mill race had silted up. {aside} "
        "Volunteers cleared it over one summer. Flour is ground there again."
    )
    assert aside not in text_of(excerpta.summarize(text, sentences=3, context=False))


def test_a_judgments_general_summary_has_its_holding():
    facts = " ".join(f"The miller shut the sluice at Orby Weir on day {n}." for n in range(1, 20))
    holding = "We therefore hold that no such duty arose."
    text = f"{facts} {holding} Costs follow. Accordingly, the judgment is affirmed."
    assert holding in text_of(excerpta.summarize(text, sentences=3))
