import pytest

import excerpta

CLAUSES = {
    "term": "This Agreement continues until 30 June 2034.",
    "payment": "The price is £40 a bale.",
    "termination": "The Buyer is entitled, on a week's warning, to cancel this Agreement.",
    "warranties": "The looms are supplied without any warranty of fitness.",
    "liability": "Neither the Mill nor its agents will have any liability for spoiled cloth.",
    "indemnity": "The Buyer shall keep the Mill harmless from the carriers' demands.",
    "assignment": "The Buyer may not assign this Agreement.",
    "governing_law": "This Agreement shall be construed under the laws of Norland.",
    "disputes": "Both sides consent to venue in the county court at Orby.",
}
LOOKALIKES = [
    "If a part of this Agreement is invalid, the rest shall remain in full force and effect.",
    "This Agreement may not be amended, waived or terminated orally.",
    "The duty of secrecy shall survive the termination of this Agreement.",
    "The Mill is a limited liability company, and shall keep its registration.",
    "The Mill shall comply with all applicable laws and regulations.",
    "The Mill may decide on the assignment of weavers to shifts.",
    "The Buyer may disclose the patterns if a court of competent jurisdiction orders it.",
    "The Buyer shall collect the cloth from the yard.",
]


@pytest.mark.parametrize("name", CLAUSES)
def test_a_standard_clause_is_told_from_its_lookalikes(name):
    (topic,) = (topic for topic in excerpta.load_topics("contract") if topic.name == name)
    having = " ".join([*LOOKALIKES[:4], CLAUSES[name], *LOOKALIKES[4:]])
    for asked in (topic, name.replace("_", " ")):
        summary = excerpta.summarize(having, asked, sentences=1, context=False)
        assert [excerpt.text for excerpt in summary] == [CLAUSES[name]]
    assert excerpta.summarize(" ".join(LOOKALIKES), topic).not_covered == (name,)


def test_a_bare_name_also_finds_the_clause_in_an_unusual_form():
    unlimited = "The Buyer is liable for all losses that the Mill suffers."
    summary = excerpta.summarize(" ".join([*LOOKALIKES, unlimited]), "liability", sentences=1)
    assert [excerpt.text for excerpt in summary] == [unlimited]


def test_a_lease_names_its_parties_and_its_term_as_it_lets_the_place():
    letting = 'Ida Pell (the "Owner") lets the barn to Tom Orr (the "Tenant") for nine months.'
    summary = excerpta.summarize(" ".join([letting, *LOOKALIKES]), ["parties", "term"], sentences=1)
    assert [(e.text, set(e.topics)) for e in summary] == [(letting, {"parties", "term"})]


def test_the_parties_may_stand_under_a_lead_in():
    text = "\n\n".join(["This deed is made between:", "Orby Looms Ltd, of Orby.", *LOOKALIKES])
    assert "Orby Looms Ltd, of Orby." in [e.text for e in excerpta.summarize(text, "parties")]


def test_outside_a_contract_a_clauses_name_is_a_plain_subject():
    story = "The village has two bakers. Disputes between them began over a recipe. It rained."
    assert "recipe" in excerpta.summarize(story, "disputes", sentences=1).excerpts[-1].text
