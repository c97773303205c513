"""What the built-in topic sets quote, on small fictional documents."""

import pytest

import excerpta
from excerpta.corpus.pool import Pool
from excerpta.scoring.cascade.roles import all_roles

ROLES = {role.name: role for role in all_roles()}
CAPTION = """Submitted: March 3, 2031

Filed: April 9, 2031

Orla Quill, Quill & Marsh LLP, of Port Avel, argued for appellants.

Tobias Fenn, Assistant County Attorney, argued the cause for appellee.

Before ASH, WREN, and LOCKE, Circuit Judges.

"""
OPENING = "This appeal is about a mooring. The harbour board withdrew the licence. " * 2


def quoted(text, topic_set, name, sentences=2):
    topics = [topic for topic in excerpta.load_topics(topic_set) if topic.name == name]
    summary = excerpta.summarize(text, topics, sentences=sentences, context=False)
    return [excerpt.text for excerpt in summary]


def document(tmp_path, *paragraphs, name="case.txt"):
    (tmp_path / name).write_text("\n\n".join(paragraphs), encoding="utf-8")
    (read,) = excerpta.read(tmp_path / name)
    return read


def test_a_bare_order_has_only_a_ruling():
    text = f"{CAPTION}AFFIRMED."
    assert quoted(text, "court-opinion", "ruling") == ["AFFIRMED."]
    for name in ("facts", "claims", "findings"):
        assert not quoted(text, "court-opinion", name)


def test_counsel_are_not_even_a_close_call():
    topics = excerpta.load_topics("court-opinion")
    assert "claims" not in excerpta.summarize(f"{CAPTION}AFFIRMED.", topics).close_calls


@pytest.mark.parametrize(
    "fact",
    [
        "The district court sentenced Harl to ninety months for a warehouse burglary.",
        "Harl pled guilty to selling forged permits in violation of 18 U.S.C. § 9001(a).",
        "On 4 May 2029 the board towed the barge from its mooring and sold it.",
    ],
)
def test_facts_follow_a_caption(fact):
    text = (
        f"{CAPTION}{fact} Harl had no lawyer at the time. He appealed. "
        "Harl argues that the penalty is excessive. It is not. We affirm."
    )
    assert quoted(text, "court-opinion", "facts", 1) == [fact]


def test_facts_are_this_cases_and_begin_at_the_beginning():
    story = "In May 2028 Ms Orrin leased a stall in the covered market from the council."
    text = (
        f"{story} The roof leaked all that winter. Her stock was ruined. "
        "In June 2029 she sued the council for the loss of her stock and her trade. "
        "In Pell v Dunmore [2011] AC 4 a tenant was injured in 2008 by a falling slate. "
        "If she had sued in 2028, the position might be different."
    )
    assert quoted(text, "court-opinion", "facts", 1) == [story]
    assert not any("Pell" in s or "If she" in s for s in quoted(text, "court-opinion", "facts", 4))


@pytest.mark.parametrize(
    "claim",
    [
        "The appellant's main contention is that the notice was served too late.",
        "Harl raises two issues, the search of his van and the length of his sentence.",
        "It was submitted on behalf of the tenant that the notice was served too late.",
        "The tenants maintain that the notice was served too late to have any effect.",
    ],
)
def test_a_claim_is_a_point_that_a_party_takes(claim):
    text = (
        "Harl does not argue that the officers lacked a warrant for the house. "
        "No one could contend that the statute is a model of clear drafting. "
        "The rule stops a party from asserting one thing here and another elsewhere. "
        "Parliament did not always insist on a written notice in such cases. "
        f"{claim} The point is a short one."
    )
    assert quoted(text, "court-opinion", "claims") == [claim]


def test_findings_are_in_the_courts_own_voice():
    holding = "We hold that the notice was valid although it named the wrong street."
    text = (
        f"The notice named the wrong street. {holding} "
        "The clerk wrote that “we consider the notice void because it cannot be understood.” "
        "Accordingly, Harl contends, no competent evidence shows that he was warned."
    )
    assert quoted(text, "court-opinion", "findings") == [holding]


@pytest.mark.parametrize(
    "sentence",
    [
        "The county concedes that the order cannot be upheld on that ground.",
        "He wrote again, asking that his sentence be vacated for want of notice.",
        "In such a case we are to reverse the judgment only for a clear abuse.",
        "The Act applies to the case of an employee who is dismissed for redundancy.",
    ],
)
def test_talk_of_a_disposal_is_no_ruling(sentence):
    text = f"Harl was fined. {sentence} The judgment is affirmed."
    assert quoted(text, "court-opinion", "ruling") == ["The judgment is affirmed."]


DISMISS = "I would dismiss the appeal."
ALLOW = "For these reasons I would therefore allow the appeal."


@pytest.mark.parametrize(
    "opinions",
    [
        [OPENING + DISMISS, "LORD ASH", OPENING + ALLOW],
        [OPENING + DISMISS, "LORD ASH", ALLOW, "LADY WREN", OPENING + ALLOW],
        [OPENING + DISMISS, "Lord Justice Ash:", OPENING + ALLOW],
        [OPENING + DISMISS, "ASH LJ:", OPENING + ALLOW],
        # The dissent comes first.
        ["LORD ASH", OPENING + ALLOW, "LADY WREN (with whom Lord Locke agrees)", OPENING + DISMISS],
        ["LORD ASH", OPENING + ALLOW, "LADY WREN", OPENING + DISMISS, "LORD LOCKE", DISMISS],
        [f"{OPENING}I am in the minority. {ALLOW}", "LADY WREN", OPENING + DISMISS],
        [OPENING * 2, "LORD ASH (dissenting)", ALLOW, "LADY WREN", OPENING + DISMISS],
        # Neither of these is a dissent.
        [f"{OPENING}I do not dissent from that view. {DISMISS}", "LORD ASH", OPENING + ALLOW],
        [f"{OPENING}{DISMISS} I would allow the cross-appeal.", "LORD ASH", OPENING + ALLOW],
    ],
)
def test_an_outvoted_judge_does_not_give_the_ruling(tmp_path, opinions):
    ruling = quoted(document(tmp_path, *opinions), "court-opinion", "ruling")
    assert DISMISS in ruling and ALLOW not in ruling


def test_the_leading_opinion_gives_the_ruling(tmp_path):
    judgment = document(tmp_path, OPENING + DISMISS, "LORD ASH", "So I would dismiss this appeal.")
    assert quoted(judgment, "court-opinion", "ruling", 1) == [DISMISS]


@pytest.mark.parametrize("opening", ["I respectfully dissent.", "Mr. Justice Ash dissenting."])
def test_a_dissent_needs_no_heading(opening):
    text = f"{OPENING}Affirmed.\n\n{opening}\n\nAccordingly, the judgment should be reversed."
    assert quoted(text, "court-opinion", "ruling", 1) == ["Affirmed."]


@pytest.mark.parametrize("name", ["ruling", "reasoning"])
def test_one_judgments_dissent_does_not_reach_the_next(tmp_path, name):
    split = document(tmp_path, OPENING + DISMISS, "LORD ASH", OPENING + ALLOW)
    plain = document(tmp_path, OPENING + ALLOW, name="other.txt")
    alone = ROLES[name].logits(Pool([plain]))
    assert ROLES[name].logits(Pool([split, plain]))[-len(alone) :] == pytest.approx(alone)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        (
            "purpose",
            "Item 2 this morning is a discussion of the new ferry timetable.",
            "We went through the agenda of the last meeting rather quickly, I thought.",
        ),
        (
            "decisions",
            "Right, let's go for the steel hull and the smaller of the two engines.",
            "We keep running into the same old question about the hull and the engine.",
        ),
        (
            "decisions",
            "We agreed to paint both of the ferries green before the summer season.",
            "So that, more or less and give or take, is what we decided.",
        ),
        (
            "actions",
            "The treasurer will send the new figures to everyone after the meeting.",
            "The sensor will send a signal to the bridge when the ramp is down.",
        ),
        (
            "concerns",
            "My main concern is that the ramp will ice over in the winter.",
            "As far as the paint is concerned, we have plenty of it in the store.",
        ),
        (
            "concerns",
            "I'm worried that the yard cannot deliver the hull before the spring.",
            "I wouldn't be too worried about the colour of the seats at this stage.",
        ),
    ],
)
def test_meetings(name, right, wrong):
    text = f"Ines: {wrong}\n\nTom: {right}\n\n" + "Raj: Fine.\n\nInes: Thank you.\n\n" * 3
    (only,) = quoted(text, "meeting", name)
    assert right in only


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        (
            "limitations",
            "Our study does not account for soil that freezes during the winter months.",
            "A limitation of these methods is that every probe must be dug up each year.",
        ),
        (
            "limitations",
            "We did not test the sensor on slopes or on fields with standing water.",
            "We do not need any buried probe, and we only require a common phone.",
        ),
        (
            "future_work",
            "We plan to repeat the trial on clay soil and over a whole year.",
            "Section 6 sums up the trial and outlines some ideas for future work.",
        ),
    ],
)
def test_papers(name, right, wrong):
    text = f"Soil moisture decides when a field needs water. We measure it. {wrong} {right}"
    assert quoted(text, "research-paper", name) == [right]
