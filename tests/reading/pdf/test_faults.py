import contextlib
import io
import random
import zlib
from concurrent.futures import ThreadPoolExecutor

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from excerpta.document import collapse
from excerpta.errors import InputError
from excerpta.reading.pdf import limits, read_pdf

TEXT = "The lock opens at six."


@pytest.fixture
def data(pdf, sheet):
    return pdf(sheet().put(TEXT))


def encrypted(data, password):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(data))
    writer.encrypt(password, "owner", permissions_flag=0, algorithm="RC4-128")
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


def test_stray_bytes_before_the_header(data):
    assert read_pdf(b"\r\n<!-- saved -->\r\n" + data, "a.pdf").text == TEXT


def test_a_file_locked_against_editing_is_read(data):
    assert read_pdf(encrypted(data, ""), "a.pdf").text == TEXT


def test_a_password_is_named(data):
    with pytest.raises(InputError, match=r"a\.pdf: .*password"):
        read_pdf(encrypted(data, "secret"), "a.pdf")


def test_a_file_cut_short_is_called_damaged(data):
    with pytest.raises(InputError, match="damaged"):
        read_pdf(data[:60], "a.pdf")


def test_a_scan_is_refused_even_with_a_stamp_on_each_page(pdf, sheet):
    pages = [sheet().picture().put(f"Archive copy {n}", y=30) for n in (1, 2, 3)]
    with pytest.raises(InputError, match=r"scan.*OCR"):
        read_pdf(pdf(*pages), "a.pdf")


def test_scanned_pages_are_named_and_blank_ones_are_not(pdf, sheet):
    scan = sheet().picture()
    document = read_pdf(pdf(scan, scan, sheet(), sheet().put(TEXT), scan), "a.pdf")
    assert [(s.text, s.location.page) for s in document.sentences] == [(TEXT, 4)]
    assert len(document.warnings) == 1
    assert document.warnings[0].startswith("Pages 1-2, 5 were left out: scanned")


def test_a_scan_with_a_text_layer_is_read(pdf, sheet):
    assert read_pdf(pdf(sheet().picture().put(TEXT)), "a.pdf").warnings == ()


def test_blank_pages_alone(pdf, sheet):
    with pytest.raises(InputError, match="no text"):
        read_pdf(pdf(sheet()), "a.pdf")


def test_too_many_pages(pdf, sheet):
    with pytest.raises(InputError, match="10,001 pages"):
        read_pdf(pdf(*[sheet()] * (limits.MAX_PAGES + 1), packed=False), "a.pdf")


def test_too_much_text_on_a_page(pdf, sheet):
    page = sheet().lines([f"{n} " * 2000 for n in range(10, 50)], size=1, leading=2)
    with pytest.raises(InputError, match="too much text"):
        read_pdf(pdf(page), "a.pdf")


def test_a_small_file_that_unpacks_to_a_huge_one(pdf, sheet):
    page = sheet()
    page.operators.append(" " * (limits.MAX_STREAM_BYTES + 1))
    with pytest.raises(InputError, match="unpacks"):
        read_pdf(pdf(page), "a.pdf")


def with_forms(depth, calls, packed):
    """A page that calls a form, which calls the next several times, and so on down to TEXT."""

    def stream(dictionary, content):
        data = zlib.compress(content.encode()) if packed else content.encode()
        head = f"<<{dictionary}/Length {len(data)}{'/Filter/FlateDecode' * packed}>>\nstream\n"
        return head.encode() + data + b"\nendstream"

    font = "/Font<</R<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>"
    uses = "/Resources<<" + font + "/XObject<</X {} 0 R>>>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count 1/Kids[3 0 R]/MediaBox[0 0 612 792]>>",
        f"<</Type/Page/Parent 2 0 R/Contents 4 0 R{uses.format(5)}>>".encode(),
        stream("", "/X Do"),
    ]
    for content in ["/X Do " * calls] * depth + [f"BT /R 10 Tf 72 700 Td ({TEXT}) Tj ET"]:
        form = "/Subtype/Form/BBox[0 0 612 792]" + uses.format(len(objects) + 2)
        objects.append(stream(form, content))
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF"


@pytest.mark.parametrize("packed", [True, False])
def test_nested_forms_are_read_unless_they_multiply(packed):
    assert read_pdf(with_forms(5, 1, packed), "a.pdf").text == TEXT
    with pytest.raises(InputError, match="nested parts"):
        limits.check_streams(with_forms(6, 10, packed), "a.pdf")


def test_threads_may_read_at_once(data):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: read_pdf(data, "a.pdf").text, range(40))) == {TEXT}


def check_spans(data):
    with contextlib.suppress(InputError):
        document = read_pdf(data, "a.pdf")
        assert all(s.text == collapse(document.text[s.start : s.end]) for s in document.sentences)
        kept = "".join(s.text for s in document.sentences)
        assert "".join(kept.split()) == "".join(document.text.split())
        assert all(s.location.page for s in document.sentences)


WORDS = [
    TEXT,
    "and so it goes on for a while, and on",
    "bro-",
    "1",
    "2 Note",
    "*",
    "(a)",
    "II",
    "____",
    "Syllabus",
    "-",
    "x ..... 3",
    "¨",
]
PLACED = st.tuples(
    st.sampled_from(WORDS),
    st.sampled_from([30, 72, 78, 204, 320]),
    st.integers(0, 130).map(lambda step: 6 * step),
    st.sampled_from([0, 6, 10, 10, 30]),
    st.booleans(),
)


@settings(max_examples=120)
@given(st.lists(st.lists(PLACED, max_size=25), min_size=1, max_size=3))
def test_any_layout_gives_spans_or_a_message(pdf, sheet, pages):
    sheets = [sheet() for _ in pages]
    for page, placed in zip(sheets, pages, strict=True):
        for place in placed:
            page.put(*place)
    check_spans(pdf(*sheets))


def test_corrupted_bytes_give_spans_or_a_message(pdf, sheet):
    data = pdf(sheet().wrap(TEXT * 9).rule(300), sheet().picture(), packed=False)
    chance = random.Random(1)
    for _ in range(200):
        corrupted = bytearray(data)
        for _ in range(chance.randint(1, 12)):
            corrupted[chance.randrange(len(data))] = chance.choice(b"0123456789-. /<>\x00\xff")
        check_spans(bytes(corrupted))
