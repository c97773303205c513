"""PDF files. The document's text is the pages' prose, cleaned and in reading order."""

from excerpta.document import Document
from excerpta.errors import InputError
from excerpta.reading.layout import build_document
from excerpta.reading.pdf.composition import compose
from excerpta.reading.pdf.extraction import drawn_pages
from excerpta.reading.pdf.footnotes import lift_footnotes
from excerpta.reading.pdf.furniture import remove_furniture
from excerpta.reading.pdf.geometry import Page
from excerpta.reading.pdf.lines import lay_out

_REMEDY = "Run OCR on the file first, for example with ocrmypdf."


def read_pdf(data: bytes, id: str) -> Document:
    """The sentences of a PDF, each with its page and section."""
    pages: list[Page] = []
    unreadable: list[int] = []
    number_edges: set[int] = set()
    for number, drawn in enumerate(drawn_pages(data, id), 1):
        if drawn is None:
            unreadable.append(number)
        else:
            pages.append(lay_out(drawn, number, number_edges))
    remove_furniture(pages)
    scanned = [page.number for page in pages if page.pictured and not page.columns]
    lift_footnotes(pages)
    text, blocks, page_turns = compose(pages)
    if not text:
        fault = "has no text on its pages, which may be blank or drawn as shapes"
        if scanned or unreadable:
            fault = "is a scan, with no text to quote" if scanned else "has no readable text"
        raise InputError(f"{id}: {fault}. {_REMEDY}")
    faults = {"scanned, with no text": scanned, "damaged, or in a font without letters": unreadable}
    warnings = [
        f"{_name_pages(numbers)} left out: {fault}. {_REMEDY}"
        for fault, numbers in faults.items()
        if numbers
    ]
    return build_document(id, text, blocks, warnings=warnings, pages=page_turns)


def _name_pages(numbers: list[int]) -> str:
    """For example, "Pages 2-4, 9 were"."""
    present = set(numbers)
    starts = [number for number in numbers if number - 1 not in present]
    ends = [number for number in numbers if number + 1 not in present]
    ranges = [str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=True)]
    listed = ", ".join(ranges[:12]) + (" and more" if len(ranges) > 12 else "")
    return f"Page {listed} was" if len(numbers) == 1 else f"Pages {listed} were"
