"""Time and memory to stream records as they grow tenfold, and to refuse input past a limit.

    python benchmarks/formats.py

Each file is made here, and read in a fresh process.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable
from itertools import chain, repeat
from pathlib import Path

TEXT = "The room was bright and the bed was comfortable. Breakfast was cold on both days."
SHEET = "xl/worksheets/sheet1.xml"


def lines(pieces: Iterable[str]) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        with path.open("w", encoding="utf-8") as stream:
            stream.writelines(pieces)

    return write


def archive(part: str, pieces: Iterable[str]) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
            if part == SHEET:
                packed.writestr("xl/workbook.xml", "<workbook/>")
            with packed.open(part, "w") as stream:
                stream.writelines(piece.encode() for piece in pieces)

    return write


def records(count: int) -> Callable[[Path], None]:
    return lines(json.dumps({"id": n, "text": TEXT}) + "\n" for n in range(count))


def rows(count: int) -> Callable[[Path], None]:
    return lines(chain(["id,text\n"], (f"{n},{TEXT}\n" for n in range(count))))


FILES = {
    "10k-records.jsonl": records(10_000),
    "100k-records.jsonl": records(100_000),
    "10k-rows.csv": rows(10_000),
    "100k-rows.csv": rows(100_000),
    "100-MB.txt": lines(repeat("word " * 200_000, 100)),
    "100-MB-line.jsonl": lines(repeat("word " * 200_000, 100)),
    "tiny-sentences.txt": lines(repeat("Go. " * 250_000, 49)),
    "deep.json": lines(["[" * 1_000_000]),
    "deep.html": lines(["<div>" * 1_000_000]),
    "1-GB-unpacked.docx": archive("word/document.xml", repeat(" " * 1_000_000, 1000)),
    "endless-row.xlsx": archive(SHEET, repeat("<c/>" * 1_000_000, 40)),
}


def measure(path: str) -> None:
    from excerpta.document import Failure
    from excerpta.reading import read_all

    start, outcome = time.process_time(), ""
    for count, item in enumerate(read_all([path]), start=1):
        outcome = item.message.partition(": ")[2] if isinstance(item, Failure) else f"{count} read"
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{Path(path).name:20} {time.process_time() - start:5.1f} s {megabytes:4.0f} MB  {outcome}"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, write in FILES.items():
            path = Path(folder, name)
            write(path)
            subprocess.run([sys.executable, __file__, path], check=True)
            path.unlink()


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        main()
