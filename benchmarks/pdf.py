"""Time and memory to read and split a PDF, as it grows tenfold.

    python benchmarks/pdf.py [PAGES...]

Each size is read in a fresh process. A page has a running head, 45 lines and a footnote.
"""

import random
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
import zlib
from pathlib import Path

WORDS = """
    the of and to in a that for court river tenant notice winter record harbour evidence agreement
    inspected repaired delivered before under without several northern reasonable maintenance
""".split()
LINES_A_PAGE = 45


def prose(lines: int) -> list[str]:
    chance = random.Random(0)
    sentences = (
        " ".join(chance.choices(WORDS, k=chance.randint(8, 35))).capitalize() + "."
        for _ in range(lines)
    )
    return textwrap.wrap(" ".join(sentences), 78)[:lines]


def page_content(number: int, lines: list[str]) -> bytes:
    placed = [(line, 72, 700 - 13 * i, 10) for i, line in enumerate(lines)]
    placed += [("Survey of the Harbour", 72, 745, 9), (str(number), 300, 40, 9)]
    placed += [(str(number % 99 + 1), 72, 84, 6), (lines[0].capitalize() + ".", 82, 80, 8)]
    shown = (f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for text, x, y, size in placed)
    return zlib.compress("\n".join(shown).encode())


def make_pdf(pages: int) -> bytes:
    lines = prose(pages * LINES_A_PAGE)
    kids = " ".join(f"{4 + 2 * i} 0 R" for i in range(pages))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {pages}/Kids[{kids}]/MediaBox[0 0 612 792]>>".encode(),
        b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>",
    ]
    for i in range(pages):
        content = page_content(i + 1, lines[i * LINES_A_PAGE : (i + 1) * LINES_A_PAGE])
        objects += [
            b"<</Type/Page/Parent 2 0 R/Resources 3 0 R/Contents %d 0 R>>" % (5 + 2 * i),
            b"<</Length %d/Filter/FlateDecode>>\nstream\n%s\nendstream" % (len(content), content),
        ]
    data, table = bytearray(b"%PDF-1.4\n"), bytearray(b"0000000000 65535 f \n")
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % (size, len(data))
    return bytes(data + b"xref\n0 %d\n" % size + table + trailer)


def peak_megabytes() -> float:
    status = Path("/proc/self/status")
    if status.exists():  # on Linux, ru_maxrss would start from the parent's peak
        return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure(path: str) -> None:
    import excerpta

    start = time.perf_counter()
    (document,) = excerpta.read(path)
    wall = time.perf_counter() - start
    print(
        f"{document.sentences[-1].location.page} pages, {len(document.sentences)} sentences: "
        f"{wall:.1f} s, {time.process_time():.1f} s of CPU, {peak_megabytes():.0f} MB at the peak"
    )


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["--measure"]:
        measure(arguments[1])
        return
    with tempfile.TemporaryDirectory() as folder:
        for pages in map(int, arguments or ["30", "300", "3000"]):
            path = Path(folder, f"{pages}.pdf")
            path.write_bytes(make_pdf(pages))
            subprocess.run([sys.executable, __file__, "--measure", path], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
