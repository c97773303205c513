"""Markdown: its prose, without code, front matter or markup."""

import html
import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from excerpta.document import Document
from excerpta.reading.html.text import drop_unseen, parse_html, passages_of
from excerpta.reading.length import has_more
from excerpta.reading.passages import compose
from excerpta.reading.source import Source, too_deep

MAX_MARKDOWN_BYTES = 5_000_000
MAX_MARKS = 300_000
"""Lines and signs of markup. The parser makes up to 2 kB of tokens for each."""

_MAX_NESTING = 100
_MARK = re.compile(r"\n(?!\n)|[|*_`~\[<>&\\]|[-+] |\d[.)] ")
_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+) *\n(?=(?:#.*\n|\n)*+[\w\"'-]+ *[:=])(?:.*\n)*?(?:\1|\.\.\.) *(?:\n|\Z)"
)
_OPEN_BRACKETS = re.compile(rf"(?:\[[^\[\]\x1b\n]*+){{{_MAX_NESTING}}}")
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,40}\]: *|\[\^[^\]\s]{1,40}\]", re.MULTILINE)
# Task boxes, GitHub's alerts, and the fences of formulas and of documentation tools' call-outs.
_SIGNS = re.compile(
    r"(?<=[-*+] )\[[ xX]\] |\[![A-Z]+\]|^ *:::.*|(?<=\S) \{#[\w-]+\} *$|^\$\$ *\n[^$]*\$\$ *$",
    re.MULTILINE,
)
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?) \w.*\n((?: *\n|    .*\n?)*+)", re.MULTILINE)
_WIKI_LINK = re.compile(r"(?<![\w`])\[\[(?:[^\[\]|\n]{1,200}\|)?([^\W\d][^\[\]|\n]{0,200})\]\]")
_HTML_TAG = re.compile(
    r"<(?:!--|/?(?:a|abbr|b|big|br|cite|code|del|em|font|i|img|ins|kbd|mark|p|q|s|samp|small|span"
    r"|strike|strong|sub|sup|tt|u|var|wbr|div|ul|ol|li|script|style)(?:\s*/?>|\s[^<>]*=))",
    re.IGNORECASE,
)


def read(source: Source) -> Iterator[Document]:
    text = re.sub(r"\r\n?", "\n", source.text(MAX_MARKDOWN_BYTES)).replace("\0", "")
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    if has_more(_MARK, text, MAX_MARKS):
        raise source.error(f"is past the limit of {MAX_MARKS:,} lines and marks. Split it up.")
    if _OPEN_BRACKETS.search(text):
        raise too_deep(source.name, _MAX_NESTING)
    text = _ADMONITION.sub(lambda match: re.sub(r"(?m)^    ", "", match[1]), text)
    text = _FOOTNOTE.sub(lambda match: "\n" if ":" in match[0][-2:] else "", text)
    text = _WIKI_LINK.sub(r"\1", _SIGNS.sub("", text))
    parser = MarkdownIt("js-default", {"html": True, "maxNesting": _MAX_NESTING})
    parser.add_render_rule("html_inline", _tag_or_text)
    # Addresses are of no use here, and one definition can be repeated without end.
    parser.add_render_rule("link_open", lambda *_: '<a href="#">')
    parser.add_render_rule("image", lambda *_: "")
    tokens = parser.parse(text)
    # Past its limit the parser drops text without a word.
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        raise too_deep(source.name, _MAX_NESTING)
    root = parse_html(parser.renderer.render(tokens, parser.options, {}), source.name)
    drop_unseen(root)
    yield compose(source.name, passages_of(root, source.name))


def _tag_or_text(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """In "List<String>" and "to <your name>", the brackets hold words and no markup."""
    content = tokens[index].content
    return content if _HTML_TAG.match(content) else html.escape(content)
