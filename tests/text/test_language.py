import pytest
from hypothesis import given
from hypothesis import strategies as st

from excerpta.text.language import detect_language

EXAMPLES = {
    "de": "Wie teuer ist die Fahrt mit der Fähre?",
    "fr": "Quel est le prix du billet pour les enfants ?",
    "es": "¿Cuánto cuesta el billete para los niños?",
    "it": "Quanto costa il biglietto per i bambini della scuola?",
    "pt": "O barco não sai quando o mar está muito agitado.",
    "nl": "De veerboot vaart niet als het hard waait.",
    "sv": "Färjan går inte när det blåser och regnar.",
    "da": "Færgen sejler ikke, og det blev meget dyrt af den grund.",
    "no": "Ferja går ikke, og det ble mye dyrere av den grunn.",
    "fi": "Lautta ei kulje, kun tuuli on kova ja meri jäässä.",
    "pl": "Prom nie pływa, gdy wiatr jest zbyt silny.",
    "cs": "Přívoz nejezdí, když je vítr příliš silný.",
    "ro": "Bacul nu circulă când vântul este puternic și rece.",
    "hu": "A komp nem jár, ha erős a szél és nagy az eső.",
    "tr": "Rüzgar çok güçlü olduğu için bu vapur kalkmıyor.",
    "ru": "Паром не ходит в сильный ветер.",
    "uk": "Пором не ходить у сильний вітер.",
    "el": "Το πλοίο δεν φεύγει σήμερα.",
    "zh": "渡轮票价",
    "ja": "フェリーの運賃はいくらですか",
    "ko": "배 요금은 얼마입니까",
    "hi": "नाव का किराया",
    "ar": "كم ثمن تذكرة العبارة",
    "fa": "بلیت کشتی چند است",
    "he": "כמה עולה הכרטיס",
    "th": "ค่าเรือเท่าไร",
}


@pytest.mark.parametrize(("language", "text"), EXAMPLES.items())
def test_one_sentence_is_enough(language, text):
    assert detect_language(text) == language


@pytest.mark.parametrize(
    "text",
    [
        "",
        "12 34",
        "rent",
        "van der Waals forces",
        "de facto control",
        "de minimis, per se",
        "El Niño in Los Angeles",
        "die casting costs",
        "crème brûlée, café prices",
        "pros, cons, do's, non-compete",
        "α and β waves",
        "The sign said 出口 and we followed it out of the station.",
    ],
)
def test_english_when_unsure(text):
    assert detect_language(text) == "en"


def test_a_long_text_is_judged_by_more_than_its_opening():
    text = "This is the English abstract of the report. " * 20 + (EXAMPLES["de"] + " ") * 300
    assert detect_language(text) == "de"


@given(st.text())
def test_any_text_gets_a_code(text):
    assert len(detect_language(text)) == 2
