import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from excerpta.decoding import decode, read_text
from excerpta.errors import InputError

WESTERN = "Das Café ist „groß“ – 4 € für Crème brûlée.\r\n¿Qué año? L’été à 20 °C, 5 m².\n"
RUSSIAN = "Завтрак был холодным, но персонал был вежлив.\n"
CHINESE = "图书馆于上周六正式开放。馆内藏书很多，并设有儿童阅览室。"
POLISH = "Śniadanie było zimne, a pokój był mały. Obsługa była miła i mogą być dumni."


@pytest.mark.parametrize("text", [WESTERN, RUSSIAN, CHINESE, "Yes."])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_is_read_with_or_without_a_mark(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize(
    "text",
    [WESTERN, "ÉTÉ À LA PLAGE", "A reeleição não é fácil.", "Hyvää päivää, käyttää.", "Það á"],
)
def test_windows_1252(text):
    assert decode(text.encode("cp1252"), "a.txt") == text


def test_a_windows_byte_pasted_into_utf_8_spoils_nothing():
    assert decode("Crème brûlée. ".encode() + b"It\x92s good.", "a") == "Crème brûlée. It’s good."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8-r"),
        (CHINESE, "gbk"),
        ("朝食は冷たかったです。", "shift_jis"),
        (POLISH, "cp1250"),
        ("The café wasn’t open, and it’s a pity.", "mac-roman"),
    ],
)
def test_another_code_page_is_refused_unless_declared(text, encoding):
    with pytest.raises(InputError, match=r"^a\.txt: .*Save it as UTF-8"):
        decode(text.encode(encoding), "a.txt")
    assert decode(text.encode(encoding), "a.html", encoding) == text


@pytest.mark.parametrize("label", ["iso-8859-1", "utf-16", "windows-1251", "zlib", "nonsense"])
def test_utf_8_wins_over_a_wrong_label(label):
    assert decode(WESTERN.encode(), "a.html", label) == WESTERN


def test_binary_data_is_refused_and_padding_is_not():
    with pytest.raises(InputError, match="binary"):
        decode(random.Random(1).randbytes(2000), "a.txt")
    assert decode(b"A short line.\0\0\0\0\0\0\0\0\x1a", "a.txt") == "A short line."


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_text(tmp_path / "gone.txt")
    with pytest.raises(InputError, match=r"folder|cannot be read"):
        read_text(tmp_path)


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cf"])))
def test_any_text_survives_utf_8_and_utf_16(text):
    assert decode(text.encode(), "a") == decode(text.encode("utf-16"), "a") == text
