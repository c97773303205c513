"""The table of formats, and how a file's content and name decide between them."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module

from excerpta.decoding import HEAD_BYTES, binary, is_binary
from excerpta.document import Document, Failure
from excerpta.reading.columns import names_text
from excerpta.reading.plain import from_text
from excerpta.reading.source import Source

_log = logging.getLogger(__name__)
_MAIL_FIELDS = r"(?:[\w-]+:.*\n|[ \t].*\n)*?"


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: str
    module: str = ""
    """The module whose `read(source)` yields the documents. It loads on first use."""
    opening: str = "(?!)"
    """How a text starts if it is of this format, whatever its name."""


PLAIN = Format("plain text", ".txt .text .rst")
PDF = Format("PDF", ".pdf")
WORD = Format("Word", ".docx .docm .dotx", "word")
EXCEL = Format("Excel", ".xlsx .xlsm", "tables.workbook")
CSV = Format("CSV", ".csv .tsv .tab", "tables.delimited")
MARKDOWN = Format("Markdown", ".md .markdown .mdx", "markdown")
HTML = Format(
    "HTML",
    ".html .htm .xhtml",
    "html",
    r"(?is)(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype\s+html|html|head|body)[\s>]",
)
CAPTIONS = Format(
    "captions", ".srt .vtt .sbv", "subtitles", r"WEBVTT\b|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->"
)
MAIL = Format(
    "e-mail",
    ".eml .mbox .mht .mhtml",
    "mail",
    rf"(?i)(?:From .*\n)?(?={_MAIL_FIELDS}From:){_MAIL_FIELDS}(?:MIME-Version|Message-ID):",
)
JSON = Format("JSON", ".jsonl .ndjson .json", "json_records", r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
FORMATS = (PLAIN, PDF, WORD, EXCEL, CSV, MARKDOWN, HTML, CAPTIONS, MAIL, JSON)
SUFFIXES = {suffix: format for format in FORMATS for suffix in format.suffixes.split()}

_PICTURE = "is an image, not text. Run OCR on it first."
_NOT_READ = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|....ftyphei", _PICTURE),
    (rb"ID3[\x02-\x04]|OggS\x00|RIFF....WAVE|\x00...ftyp", "is a recording. Give its captions."),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\(\xb5/\xfd", "is compressed. Unpack it."),
    (rb"SQLite format 3\x00|PAR1\x15|ARROW1\x00", "is a database. Export it as CSV or JSON."),
    (rb"\{\\rtf", "is RTF, which is not supported. Save it as .docx."),
    (
        rb"\xd0\xcf\x11\xe0",
        "is an old Office or Outlook file, or one with a password, which is not supported. "
        "Save it as .docx, .xlsx or .eml, without a password.",
    ),
)


def read_format(source: Source) -> Iterator[Document | Failure]:
    """The documents of `source`, from the reader of the format that it really has."""
    named = SUFFIXES.get(source.suffix)
    format = _packed_format(source) or _text_format(source, named)
    if named not in (format, PLAIN, None):
        _log.warning("%s: is not %s, and is read as %s.", source.name, named.name, format.name)
    if format is PLAIN:
        yield from_text(source.text(), source.name)
    elif format is PDF:
        from excerpta.reading.pdf import read_pdf

        yield read_pdf(source.data, source.name)
    else:
        yield from import_module(f"excerpta.reading.{format.module}").read(source)


def _packed_format(source: Source) -> Format | None:
    if source.head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from excerpta.reading.archive import open_archive

        with open_archive(source) as archive:
            names = archive.namelist()
        for format, part in ((WORD, "word/document"), (EXCEL, "xl/workbook.xml")):
            if any(name.startswith(part) for name in names):
                return format
        raise source.error(
            "is a ZIP archive, or a format that is not supported. "
            "Unpack it, or save it as PDF, .docx or .xlsx."
        )
    for signature, problem in _NOT_READ:
        if re.match(signature, source.head, re.DOTALL):
            raise source.error(problem)
    # Stray bytes may stand before a PDF's header, but a text may also speak of that header.
    if header := re.search(rb"%PDF-\d\.\d", source.head):
        has_objects = re.match(rb"\s*(?:%[^\r\n]*\s+)*+\d+ \d+ obj", source.head[header.end() :])
        is_text = source.suffix in SUFFIXES and source.suffix != ".pdf"
        if header.start() == 0 or source.suffix == ".pdf" or (has_objects and not is_text):
            return PDF
    return None


def _text_format(source: Source, named: Format | None) -> Format:
    opening = source.opening
    if is_binary(opening) and named is not MAIL:
        raise binary(source.name)
    if not opening and len(source.head) < HEAD_BYTES:
        raise source.no_text()
    if named is not MARKDOWN and not (named and re.match(named.opening, opening)):
        for format in FORMATS:
            if re.match(format.opening, opening):
                return format
    if named not in (None, PLAIN, PDF, WORD, EXCEL):
        return named
    if opening.startswith("<?xml"):
        raise source.error("is XML, which is not supported. Save it as HTML, .docx or plain text.")
    if named is EXCEL or _starts_with_header(opening, source.column):
        return CSV
    if named in (PDF, WORD) and "\ufffd" in opening:
        raise source.error(f"is not {named.name}, or is damaged. Save or download it again.")
    return PLAIN


def _starts_with_header(opening: str, column: str | None) -> bool:
    """Whether a text without a telling name, such as Excel's "Unicode text", is a table."""
    first, _, rest = opening.partition("\n")
    for separator in "\t;,":
        cells = [cell.strip('"') for cell in first.split(separator)]
        if cells[1:] and rest.partition("\n")[0].count(separator) >= len(cells) - 1:
            is_list = not any(cell.startswith(" ") for cell in cells)
            if column in cells or (is_list and any(map(names_text, cells))):
                return True
    return False
