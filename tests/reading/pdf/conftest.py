import textwrap
import zlib

import pytest


class Sheet:
    """A page set in Courier, whose letters are 0.6 of the size wide. y is from the top."""

    def __init__(self):
        self.operators = []

    def put(self, text, x=72, y=100, size=10, bold=False, turn="1 0 0 1"):
        coded = text.replace("ﬁ", "\x01").encode("cp1252").hex()
        font = f"/{'B' if bold else 'R'} {size} Tf"
        self.operators.append(f"BT {font} {turn} {x} {792 - y} Tm <{coded}> Tj ET")
        return self

    def lines(self, lines, x=72, y=100, size=10, leading=12):
        for i, line in enumerate(lines):
            self.put(line, x, y + i * leading, size)
        return self

    def wrap(self, text, width=60, **place):
        return self.lines(textwrap.wrap(text, width), **place)

    def rule(self, y):
        self.operators.append(f"72 {792 - y} 144 0.5 re f")
        return self

    def picture(self):
        self.operators.append("q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q")
        return self


def build(*sheets, packed=True):
    """The bytes of a PDF with these pages."""
    encoding = "<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>"
    font = "<</Type/Font/Subtype/Type1/BaseFont/{}/Encoding" + encoding + ">>"
    fonts = f"<</Font<</R {font.format('Courier')}/B {font.format('Courier-Bold')}>>>>"
    kids = " ".join(f"{4 + 2 * i} 0 R" for i in range(len(sheets)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(sheets)}/Kids[{kids}]/MediaBox[0 0 612 792]>>".encode(),
        fonts.encode(),
    ]
    for sheet in sheets:
        content = "\n".join(sheet.operators).encode()
        content, method = (
            (zlib.compress(content), b"/Filter/FlateDecode") if packed else (content, b"")
        )
        objects.append(
            b"<</Type/Page/Parent 2 0 R/Resources 3 0 R/Contents %d 0 R>>" % (len(objects) + 2)
        )
        objects.append(b"<</Length %d%s>>\nstream\n%s\nendstream" % (len(content), method, content))
    data, table = bytearray(b"%PDF-1.4\n"), bytearray(b"0000000000 65535 f \n")
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % (size, len(data))
    return bytes(data + b"xref\n0 %d\n" % size + table + trailer)


@pytest.fixture(scope="session")
def sheet():
    return Sheet


@pytest.fixture(scope="session")
def pdf():
    return build
