import pytest
from hypothesis import given
from hypothesis import strategies as st

from excerpta.selection.repeats import RepeatFinder


def repeats(chosen, new):
    finder = RepeatFinder()
    finder.add("chosen", chosen)
    return finder.find(new) == "chosen"


SAME = [
    ("The ferry sails at dawn.", "the ferry  sails at dawn"),
    ("The cause isn’t known.", "The cause is not known."),
    ("Rinse your filter often.", "However, rinse the filter often!"),
    ("The pool will close on 3 May for repairs.", "The pool will be shut for repairs on May 3."),
    ("The mill employs 1,200 people.", "Officials said that the mill employs 1200 people."),
    ("Twelve boats sank in the gale.", "In the gale, 12 boats sank."),
    ("Fares rose by 5 per cent.", "Fares rose by 5%."),
    ("Damp may cause more mould than normal.", "Damp might cause more mould than usual."),
    ("Varga sued Tovey in June.", "Tovey was sued by Varga in June."),
    ("It is important to mend leaks early.", "Mending leaks early is important."),
    (
        "The council will spend the grant on new lamps, benches and bins by the river path.",
        "The council will spend the whole grant on new lamps, benches and bins by the river path.",
    ),
    ("Das Freibad öffnet im Mai.", "Das Freibad öffnet im Mai!"),
    ("图书馆周六开放，停车免费。", "停车免费，图书馆周六开放。"),
    ("पानी नए कुएँ से आएगा।", "पानी नए कुएँ से आएगा"),
    ("* * *", "* * *"),
]
DIFFERENT = [
    (
        "The drug reduced pain in the older patients.",
        "The drug did not reduce pain in the older patients.",
    ),
    (
        "The drug reduced pain in the older patients.",
        "The drug rarely reduced pain in the older patients.",
    ),
    ("The drug reduced pain in the patients.", "The drug failed to reduce pain in the patients."),
    ("The drug raised the heart rate.", "The drug lowered the heart rate."),
    ("The clause is enforceable.", "The clause is unenforceable."),
    ("The solution was hypertonic.", "The solution was hypotonic."),
    ("The licence is exclusive.", "The licence is non-exclusive."),
    ("The employer pays the fee.", "The employee pays the fee."),
    ("Take the tablet before meals.", "Take the tablet after meals."),
    ("Take the tablet with food.", "Take the tablet without food."),
    ("Turn the valve on.", "Turn the valve off."),
    ("They voted for the plan.", "They voted against the plan."),
    ("The tenant may repaint the hall.", "The tenant must repaint the hall."),
    ("The plan was approved.", "The plan will be approved."),
    ("All the wells are dry.", "Some of the wells are dry."),
    ("Bring a passport and a visa.", "Bring a passport or a visa."),
    ("He signed the lease.", "She signed the lease."),
    ("Varga signed the lease.", "Tovey signed the lease."),
    ("The board chose plan A.", "The board chose plan B."),
    ("The patients took vitamin D.", "The patients took vitamin A."),
    ("The quake killed 12 people.", "The quake killed 21 people."),
    ("The dose was 1.5 mg.", "The dose was 15 mg."),
    ("The dose was .5 mg.", "The dose was 5 mg."),
    ("The low was -5 degrees.", "The low was 5 degrees."),
    ("The fee is $40.", "The fee is €40."),
    ("The effect held at p < 0.05.", "The effect held at p > 0.05."),
    ("Rents went from 5 to 10 marks.", "Rents went from 10 to 5 marks."),
    ("The risk went from high to low.", "The risk went from low to high."),
    ("The home side won 3-2.", "The home side won 2-3."),
    ("Varga sued Tovey.", "Tovey sued Varga."),
    ("Varga sued Tovey.", "Varga was sued by Tovey."),
    ("Varga is Tovey's father.", "Tovey is Varga's father."),
    ("More women than men have it.", "More men than women have it."),
    ("It eased pain but did not cure gout.", "It did not ease pain but cured gout."),
    ("The water is safe to drink.", "Is the water safe to drink?"),
    ("The water is safe to drink.", "It is not true that the water is safe to drink."),
    ("The tenant may keep a dog.", "The tenant may keep a dog if the landlord agrees."),
    ("Children enter the park free.", "Parents of children enter the park free."),
    ("Yes.", "No."),
    ("The motion passed.", "The motion passed not."),
    (
        "Das neue Mittel senkt bei älteren Patienten nach zwei Wochen den hohen Blutdruck.",
        "Das neue Mittel senkt bei älteren Patienten nach zwei Wochen den hohen Blutdruck nicht.",
    ),
    ("这种药能降低老年患者的血压。", "这种药不能降低老年患者的血压。"),
    ("停车费是每小时5元。", "停车费是每小时8元。"),
    ("气温是-5度。", "气温是5度。"),
    ("दवा से दर्द कम हुआ।", "दवा से दर्द कम नहीं हुआ।"),
    ("الدواء يخفض ضغط الدم.", "الدواء لا يخفض ضغط الدم."),
]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_a_light_rewording_is_a_repeat(one, other):
    assert repeats(one, other)
    assert repeats(other, one)


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_different_findings_both_stay(one, other):
    assert not repeats(one, other)
    assert not repeats(other, one)


@pytest.mark.parametrize(
    ("whole", "part"),
    [
        ("The gale sank 12 boats and flooded 30 cellars.", "The gale sank 12 boats."),
        ("The water is safe to drink, but it is not cheap.", "The water is safe to drink."),
        ("Dr. Varga told us that the old pump has rusted.", "The old pump has rusted."),
        ("图书馆周六正式开放，停车免费。", "图书馆周六正式开放。"),
    ],
)
def test_a_part_repeats_the_whole_but_not_the_reverse(whole, part):
    assert repeats(whole, part)
    assert not repeats(part, whole)


def test_thousands_of_sentences_on_one_pattern_stay_apart():
    finder = RepeatFinder()
    texts = [
        f"The gauge at station {n} read {n % 7} metres on the last visit." for n in range(2000)
    ]
    for key, text in enumerate(texts):
        assert finder.find(text) is None
        finder.add(key, text)
    assert finder.find("On the last visit, the gauge at station 1400 read 0 metres.") == 1400


@given(st.text())
def test_any_text_repeats_itself(text):
    assert repeats(text, text)


WORDS = st.sampled_from("pump valve tank leak pipe rust seal drain flood well gauge".split())


@given(st.lists(WORDS, min_size=2, max_size=30), st.sampled_from(["not", "7", "Varga"]), st.data())
def test_a_negation_a_number_or_a_name_is_always_news(words, extra, data):
    at = data.draw(st.integers(0, len(words) - 1))
    changed = [*words[:at], extra, *words[at:]]
    assert not repeats(f"The {' '.join(words)}.", f"The {' '.join(changed)}.")
