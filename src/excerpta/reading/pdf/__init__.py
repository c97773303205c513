"""PDF files."""

import threading

import pypdfium2

from excerpta.document import Document, Location
from excerpta.errors import InputError
from excerpta.reading.layout import Block, build_document

_lock = threading.Lock()  # PDFium is not thread-safe


def read_pdf(data: bytes, id: str) -> Document:
    """The text of a PDF, with page numbers."""
    text, blocks = "", []
    with _lock:
        try:
            with pypdfium2.PdfDocument(data) as pdf:
                for number, page in enumerate(pdf, 1):
                    start = len(text)
                    text += page.get_textpage().get_text_range().replace("\ufffe", "") + "\n\n"
                    blocks.append(Block(start, len(text), location=Location(page=number)))
        except pypdfium2.PdfiumError as error:
            raise InputError(f"{id}: {error}") from None
    if not text.strip():
        raise InputError(f"{id}: the PDF has no text. If it is a scan, run OCR on it first.")
    return build_document(id, text, blocks)
