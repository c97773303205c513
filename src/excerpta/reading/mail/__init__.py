"""E-mail: what the sender wrote, apart from quoted replies and the signature."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from email.utils import parseaddr
from itertools import groupby

from excerpta.decoding import decode, preview
from excerpta.document import BODY, HEADING, Document, Failure, collapse
from excerpta.errors import InputError
from excerpta.reading.mail.lines import SIGNATURE, line_kinds
from excerpta.reading.passages import QUOTED, Passage, compose
from excerpta.reading.source import Source

MAX_MAIL_BYTES = 100_000_000
MAX_PARTS = 500
MAX_LINES = 2_000_000

_MBOX_SEPARATOR = re.compile(rb"^From \S+ +\w{3} \w{3} +\d+ \d\d:\d\d.*\n", re.MULTILINE)
_FORWARD_SUBJECT = re.compile(r"(?i)\s*(?:fwd?|wg|tr|rv)\s*:")
_ENCODED_WORD = r"=\?[\w*-]+\?[bBqQ]\?[!->@-~]*\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?: ?{_ENCODED_WORD})*")
_METADATA = ("from", "to", "cc", "date", "subject")
_LONGEST_FIELD = 2000
_LONG_HISTORY = 1000


class _ShortFields(Compat32):
    """The standard library takes quadratic time for the parameters of a header."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:_LONGEST_FIELD]


def read(source: Source) -> Iterator[Document | Failure]:
    data = source.read(MAX_MAIL_BYTES)
    if b"\0" in data[:100]:  # saved again as UTF-16 by an editor
        data = decode(data, source.name).encode()
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    messages = _MBOX_SEPARATOR.split(data)[1:] if _MBOX_SEPARATOR.match(data) else [data]
    for number, message in enumerate(messages, start=1):
        name = f"{source.name}, message {number}" if messages[1:] else source.name
        try:
            yield _read_message(message, name)
        except InputError as error:
            yield Failure(name, str(error))


def _read_message(data: bytes, name: str) -> Document:
    if not re.match(r"[\w-]+:|From |$", preview(data)):
        raise InputError(f"{name}: has no e-mail headers. Rename it .txt to read it as plain text.")
    lines = max(data.count(b"\n"), data.count(b"\r"))
    if lines > MAX_LINES or len(re.findall(rb"(?i)\nContent-Type:", data)) > MAX_PARTS:
        raise InputError(f"{name}: is past the limit of {MAX_PARTS} parts or {MAX_LINES:,} lines.")
    try:
        message = message_from_bytes(data, policy=_ShortFields())
        unread: list[str] = []
        parts = _text_parts(message, unread)
        for part in parts:
            part.get_params()  # Malformed parameters raise here, and not halfway through reading.
    except (RecursionError, MessageError, ValueError, TypeError) as error:
        raise InputError(f"{name}: is a damaged message. Save it again as .eml.") from error
    fields = {key: _decoded_words(_raw_field(message, key)) for key in _METADATA}
    if parts and (
        message["Snapshot-Content-Location"] or name.lower().endswith((".mht", ".mhtml"))
    ):
        from excerpta.reading.html import read_page

        return read_page(_content(parts[0], name), name)
    forwarded = bool(_FORWARD_SUBJECT.match(fields["subject"]))
    passages = [p for part in parts for p in _passages(part, name, forwarded)]
    if not any(passage.text.strip() for passage in passages) and unread:
        raise InputError(f"{name}: has no text, only attachments. Save them, and name those files.")
    document = compose(
        name,
        [Passage(fields["subject"], HEADING), *passages],
        metadata={key: text for key, text in fields.items() if text},
        warnings=_warnings(passages, unread),
    )
    # A message with no words of its own is quoted from what others wrote.
    wrote = any(passage.kind == BODY and passage.text.strip() for passage in passages)
    speaker = _sender(message) if wrote and not forwarded else None
    sentences = tuple(
        replace(s, location=replace(s.location, speaker=speaker))
        if s.kind == BODY and not s.location.speaker
        else s
        for s in document.sentences
    )
    return replace(document, sentences=sentences)


def _warnings(passages: list[Passage], unread: list[str]) -> Iterator[str]:
    yield from (f"The attachment {label!r} was not read." for label in unread)
    own, quoted = (sum(len(p.text) for p in passages if p.kind == kind) for kind in (BODY, QUOTED))
    if own and quoted > max(2 * own, _LONG_HISTORY):
        yield "Most of this message quotes earlier ones, which are left out."


def _text_parts(part: Message, unread: list[str]) -> list[Message]:
    """The parts that a mail program shows. The names of attachments are added to `unread`."""
    if not part.is_multipart():
        kind = part.get_content_type()
        is_text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
        if is_text and part.get_content_disposition() != "attachment":
            return [part]
        if not (part["Content-ID"] and kind.startswith("image/")) and "signature" not in kind:
            unread.append(_label(part))
        return []
    children = [child for child in part.get_payload() if isinstance(child, Message)]
    shown = [_text_parts(child, unread) for child in children]
    if part.get_content_subtype() == "alternative":
        # The last is the richest; a newsletter's plain part often only says to look there.
        return next((parts for parts in reversed(shown) if parts), [])
    return [text for parts in shown for text in parts]


def _raw_field(message: Message, key: str) -> str:
    return next((str(text) for name, text in message.raw_items() if name.lower() == key), "")


def _sender(message: Message) -> str | None:
    """The name or else the address. It is decoded last, since a name may hold a comma."""
    name, address = parseaddr(collapse(_raw_field(message, "from"))[:300])
    return _decoded_words(name or address) or None


def _label(part: Message) -> str:
    return _decoded_words(str(part.get_filename() or part.get_content_type()))[:100]


def _decoded_words(raw: str) -> str:
    """A header's text, which may be in RFC 2047's encoded words or in raw 8-bit bytes."""
    text = raw
    with suppress(InputError, MessageError, ValueError):
        text = collapse(decode(text.encode(errors="surrogateescape"), ""))
        text = _ENCODED_WORDS.sub(
            lambda run: "".join(decode(word, "", code) for word, code in decode_header(run[0])),
            text,
        )
    return collapse(text.encode(errors="replace").decode())


def _content(part: Message, name: str) -> str:
    data = part.get_payload(decode=True)
    text = decode(data, name, part.get_content_charset()) if isinstance(data, bytes) else ""
    return re.sub(r"\r\n?", "\n", text)


def _passages(part: Message, name: str, forwarded: bool) -> list[Passage]:
    text = _content(part, name)
    if part.get_content_type() == "text/html":
        return _html_passages(text, name, forwarded)
    if str(part.get_param("format")).lower() == "flowed":
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?m)^(?!-- $|>)(.*\S) \n(?=[^>\n])", rf"\1{joint}", text)
    lines = text.split("\n")
    marked = zip(line_kinds(lines, forwarded), lines, strict=True)
    return [
        Passage("\n".join(re.sub(r"^(?:> ?)+", "", line) for _, line in group), kind)
        for kind, group in groupby(marked, key=lambda pair: pair[0])
    ]


def _html_passages(text: str, name: str, forwarded: bool) -> list[Passage]:
    from excerpta.reading.html import text as html_text

    root = html_text.parse_html(text, name)
    html_text.drop_unseen(root)
    for hidden in root.xpath("//*[contains(translate(@style, ' ', ''), 'display:none')]"):
        hidden.clear(keep_tail=True)
    kinds = dict.fromkeys(root.iter("pre"), html_text.VERBATIM)
    kinds |= dict.fromkeys(root.xpath("//div[contains(@class, '_signature')]"), SIGNATURE)
    if not forwarded:
        replies = root.xpath("//blockquote[@type='cite' or contains(@class, 'quote')]")
        kinds |= dict.fromkeys(replies, QUOTED)
    lines = [
        passage._replace(text=line)
        for passage in html_text.passages_of(root, name, kinds)
        for line in (*passage.text.split("\n"), "")
    ]
    found = line_kinds([line.text for line in lines], forwarded)
    marked = [
        line if kind == BODY else line._replace(kind=kind)
        for line, kind in zip(lines, found, strict=True)
    ]
    return [
        Passage("\n".join(line.text for line in group), kind, label)
        for (kind, label), group in groupby(marked, key=lambda line: (line.kind, line.label))
    ]
