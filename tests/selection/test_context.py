from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from excerpta.document import BODY
from excerpta.reading import from_record, from_text
from excerpta.selection.context import MOST_NEEDED, needs


def context(text, excerpt=None, language="en"):
    """What comes along with the sentence that holds `excerpt`, or with the last one."""
    document = replace(from_text(text, "text"), language=language)
    body = [sentence for sentence in document.sentences if sentence.kind == BODY]
    sentence = next(s for s in body if excerpt in s.text) if excerpt else body[-1]
    return [document.sentences[index].text for index in needs(document, sentence.index)]


# In each text, the last sentence needs the one between the bars, and no other.
LEANING = [
    "|Imre Halloran (born 3 April 1978) is an actor.| He lives in Cork.",
    "|Imre Halloran waived the point.| Tovey v. Pell, 57 F.3d 235 (2031). He raises no other.",
    "The club met in June. |Imre Halloran has run the bar for years.| The job is "
    "unpaid. He quit on Monday.",
    "|Mrs. Okonedo chairs the trust.| Mr. Pell keeps its books. She opened the meeting.",
    "Opinion for the court filed by Circuit Judge WREN.\n\nWREN, Circuit Judge:\n\n|Tobias Marl, "
    "convicted of fraud after a trial, appeals the denial of a motion.| He argues the search was "
    "unlawful.",
    "|Imre Halloran is an actor.|\n\nEarly Life\n\nHe was born in Cork.",
    "|A nurse checks the wound each day.| Then, he or she will change the dressing.",
    "|The pump was installed in 2019.| It failed twice last winter.",
    "|Residents of the east bank were moved on Sunday.| They returned on Friday.",
    "|The tenant paid late in three months.| His deposit was kept.",
    "Rain fell all week. |Yields were a third lower on clay.| This finding surprised the growers.",
    "|The survey used two drones.| Weather was fair. These drones were hired.",
    "|The wall had no foundation.| This explains the crack.",
    "|The first test was clean.| However, the second found lead.",
    "|The first test was clean.| The second, however, found lead.",
    "|The claim came too late.| See id. at 12. Therefore, the appeal fails.",
    "|The harbour master, Ilse Brannock, closed the lock.| Boats queued for hours. The "
    "delay was brief, Brannock said.",
    "|Odile Marsh founded the choir in 1998.| The hall was small. Marsh sold the piano.",
    '|The keeper said, "The gate is rotten.| Nobody has oiled a hinge in years. A flood '
    'would take the lot."',
    '|"The gate is rotten," the keeper said.| "Nobody has oiled a hinge in years."',
    "|The keeper said: 'The gate is rotten.| Nobody has oiled a hinge in years.'",
    "|Can the tenant keep a dog?| Only with written consent from the owner of the building.",
    "|Is the water tested?| Yes. The samples go to the county laboratory twice a year.",
    "Ana: |When does the new boiler arrive?|\n\nBen: Um.\n\nBen: The supplier has "
    "promised delivery before the end of March.\n\nAna: Good.\n\nBen: Fine.",
    "|Each walker should bring the following:|\n\n- A map\n- A whistle\n- Dry socks",
    "|The duty does not cover facts that:|\n\n(a) are public;\n\n(b) were known before; "
    "or\n\n(c) are found independently.",
    "|The buyer shall:|\n\n(a) inspect the goods for:\n\n(i) rust; and\n\n(ii) dents; "
    "and\n\n(b) pay within a month.",
]


@pytest.mark.parametrize("marked", LEANING)
def test_a_sentence_brings_what_it_leans_on_and_nothing_else(marked):
    excerpt = "The supplier" if marked.startswith("Ana") else None
    assert context(marked.replace("|", ""), excerpt) == [marked.split("|")[1]]


@pytest.mark.parametrize(
    "sentence",
    [
        "It is important to drain the pipes before winter.",
        "It is likely that prices will rise.",
        "It was held by the judge that the notice was void.",
        "It took three weeks to clear the road.",
        "It is raining in the hills.",
        "This Agreement is governed by the law of Norland.",
        "In this paper we measure the flow.",
        "This Court has no power to hear the claim.",
        "This year the harvest was late.",
        "Those who arrive late must wait outside.",
        "They say that a red sky means rain.",
        "The Supplier warrants that it owns the goods.",
        "Each party shall bear its own costs.",
        "The growers sold their apples early.",
        "Nadia Orlov said she would appeal.",
        "When the boiler failed, it flooded the cellar.",
        "A member may vote if he or she has paid.",
        "However long the wait, the ferry is worth the fare.",
        "The owners argue, however, that no law obliges a miller to repair a weir on public land.",
        "The boats were tarred, and these boats lasted longest.",
        "The office closes at noon.",
        "Jenkins said that she would appeal.",
        "The law guards the right of people to be safe in their homes.",
    ],
)
def test_a_sentence_that_stands_alone_brings_nothing(sentence):
    before = "Mary Tovey and two engineers inspected the old mill. The report was short. "
    assert context(before + sentence) == []


@pytest.mark.parametrize(
    "text",
    [
        'The sign read "Keep out. The field is private. Dogs are shot on sight.',
        'The crack is 6" long. The wall is sound.',
        "What is gout? Gout is a painful swelling of the joints caused by crystals.",
        "The parties agree as follows:\n\n1. The rent is due monthly.",
        "Each side may share Trade Information. The information is secret. Information "
        "is returned.",
        "The first test was clean.\n\nLater Results\n\nHowever, the second test found lead.",
    ],
)
def test_what_only_looks_like_a_link_brings_nothing(text):
    assert context(text) == []


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("de", "|Sie sagte: „Das Tor ist morsch.| Niemand hat es geölt.“"),
        ("de", "|Bitte bringen Sie mit:|\n\n- eine Karte\n- trockene Socken"),
        ("fr", "|Il a dit : « La porte est pourrie.| Personne ne la répare. »"),
        ("zh", "|馆长说：“图书馆周六开放。|欢迎大家前来参观。”"),
        ("zh", "|停车收费吗？|不收费。"),
    ],
)
def test_form_counts_in_any_language(language, marked):
    assert context(marked.replace("|", ""), language=language) == [marked.split("|")[1]]


def test_english_words_are_not_looked_for_in_other_languages():
    assert context("Pedro Ruiz vive en Lugo. He comprado una casa.", language="es") == []


def test_a_records_own_sentences_may_carry_their_list_marks():
    record = {"sentences": ["The kit must have:", "(a) a rope;", "", "(b) a lamp."]}
    assert needs(from_record(record, "kit"), 3) == (0,)


LEAD_IN = "The duty does not cover facts that:"


@pytest.mark.parametrize(
    ("rest", "wanted"),
    [
        (
            "(a) are public; or|(b) were known. Proof is in writing.|The duty lasts a year.",
            ["are public; or", "were known.", "Proof is in writing."],
        ),
        (
            "(a) are public in:|(i) print; or|(ii) speech; or|(b) were known.|7. Rent is due.",
            ["are public in:", "print; or", "speech; or", "were known."],
        ),
        ("were known before.|The duty lasts a year.", ["were known before."]),
        ("(a) are public; or|Later Rules|The duty lasts a year.", []),
        ("The Mill knew them. The Buyer found them.", []),
        ("Name: ________|Date: ________", []),
        ("|".join(f"({c}) {'were known long before and ' * 8}stay so." for c in "abcd"), []),
    ],
)
def test_a_lead_in_brings_its_whole_list_or_none_of_it(rest, wanted):
    assert context("\n\n".join([LEAD_IN, *rest.split("|")]), LEAD_IN) == wanted


WORDS = """He she it its they This these However , . . ? : " “ ” ( ) - (a) 1. Varga Ilse Mr. said
    the pump pumps of was and that 's n't Yes İ ß 中文 _ {x}"""
PIECES = [*WORDS.split(), "\n", "\n\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=120), st.text(max_size=20))
def test_only_a_few_body_sentences_are_needed_and_later_ones_only_after_a_colon(pieces, noise):
    document = replace(from_text(" ".join([*pieces, noise, *pieces]), "text"), language="en")
    for sentence in document.sentences:
        needed = needs(document, sentence.index)
        assert list(needed) == sorted(set(needed))
        assert sum(i < sentence.index for i in needed) <= MOST_NEEDED
        assert all(i != sentence.index and document.sentences[i].kind == BODY for i in needed)
        assert sentence.text.endswith((":", "：")) or all(i < sentence.index for i in needed)
