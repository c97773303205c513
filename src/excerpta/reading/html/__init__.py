"""Web pages: the article, without the menus, notices and comments around it."""

import re
from collections.abc import Iterator

from excerpta.document import BODY, HEADING, Document, collapse
from excerpta.errors import InputError
from excerpta.reading.html.text import (
    VERBATIM,
    Element,
    drop_unseen,
    parse_html,
    passages_of,
    text_of,
)
from excerpta.reading.passages import CAPTION, NOTICE, Passage, compose
from excerpta.reading.source import Source
from excerpta.text.paragraphs import MARKER, is_finished

_CHARSET = re.compile(r"""<(?:meta|\?xml)[^<>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I)
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
# A class such as "has-sidebar" or "tag-cookies" describes the content, and is not its role.
_DESCRIBING_CLASS = re.compile(r"(?:category|tag|topic|has|with|no|is)[-_]|.*[:\[]")
_RIGHTS_LINE = re.compile(
    r"(?i)(?:copyright\s*)?©|copyright (?:\(c\) )?\d{4}|.*all rights reserved"
)

_FOREIGN_WORDS = frozenset(
    """cookie cookies consent onetrust cookiebot comments comment disqus newsletter advert
    advertisement ad ads promo sponsored related recommended outbrain taboola share sharing
    sharedaddy social subscribe""".split()
)
_FRAME_WORDS = frozenset(
    """nav navbar navigation navbox menu breadcrumb breadcrumbs sidebar footer masthead toolbar
    pagination pager modal popup skip byline editsection catlinks printfooter noprint hatnote
    toc reflist visuallyhidden""".split()
)
_FRAME_CLASSES = frozenset("sr-only visually-hidden screen-reader-text hidden d-none".split())
_FRAME_TAGS = frozenset("nav aside footer dialog menu".split())
_FRAME_ROLES = frozenset(
    "navigation banner contentinfo complementary dialog alertdialog search menu toolbar".split()
)
_LANDMARKS = "//*[@itemprop='articleBody']", "//article", "//*[self::main or @role='main']"
_TEXT_TAGS = frozenset("p h1 h2 h3 h4 h5 h6 a em strong b i code td th tr".split())
_CAPTIONS = "//*[contains(@class, 'caption') or contains(@class, 'credit-line')]"
_PARAGRAPH_CHARACTERS = 200
_SITE_LINKS = 20


def read(source: Source) -> Iterator[Document]:
    declared = _CHARSET.search(source.opening)
    yield read_page(source.text(declared=declared[1] if declared else None), source.name)


def read_page(text: str, name: str) -> Document:
    root = parse_html(text, name)
    title = collapse(root.findtext("head/title") or "")
    drop_unseen(root)
    headline = next((collapse(text_of(h)) for h in root.iter("h1") if h.find("a") is None), "")
    is_site = len(root.findall(".//a")) >= _SITE_LINKS
    _drop_surroundings(root)
    sizes = _prose_sizes(root)
    article = _article(root, sizes)
    # Statutes and mail archives come as one preformatted block, which is then no code.
    kinds = {
        pre: VERBATIM
        for pre in article.iter("pre")
        if 2 * sizes[pre] > sizes[article] and pre.find("code") is None
    }
    kinds |= {e: CAPTION for e in root.xpath(_CAPTIONS) if 4 * sizes[e] < sizes[article]}
    passages = _with_notices(passages_of(article, name, kinds), is_site)
    if headline and article.find(".//h1") is None and any(p.kind == BODY for p in passages):
        passages.insert(0, Passage(headline, HEADING))
    if not passages:
        raise InputError(f"{name}: has no text. If scripts build the page, print it to a PDF.")
    return compose(name, passages, metadata={"title": title} if title else {})


def _with_notices(passages: list[Passage], is_site: bool) -> list[Passage]:
    """Set apart copyright lines, and the dates and labels that a site puts around its prose."""
    prose = [n for n, p in enumerate(passages) if p.kind == BODY and not _is_scrap(p.text)]
    story = range(prose[0], prose[-1]) if is_site and len(prose) > 2 else range(len(passages))

    def is_notice(n: int, text: str) -> bool:
        rights = len(text) < _PARAGRAPH_CHARACTERS and _RIGHTS_LINE.match(text)
        listed = MARKER.match(text) or "\t" in text
        return bool(rights) or (n not in story and not listed and _is_scrap(text))

    return [
        p._replace(kind=NOTICE) if p.kind == BODY and is_notice(n, p.text) else p
        for n, p in enumerate(passages)
    ]


def _is_scrap(text: str) -> bool:
    return len(text) < 80 and not is_finished(text)


def _prose_sizes(root: Element) -> dict[Element, int]:
    """How many characters of text outside links each element holds."""
    sizes: dict[Element, int] = {}
    for element in reversed(list(root.iter())):
        size = len((element.text or "").strip())
        size += sum(sizes[child] + len((child.tail or "").strip()) for child in element)
        sizes[element] = 0 if element.tag == "a" and element.get("href") else size
    return sizes


def _drop_surroundings(root: Element) -> None:
    """Empty what is marked as not the content, unless the content turns out to lie inside it."""
    sizes = _prose_sizes(root)
    landmarks = {
        *root.iter("h1", "main"),
        *root.xpath("//*[@role='main' or @itemprop='articleBody']"),
    }
    holders: set[Element] = set()
    for landmark in landmarks:
        for element in (landmark, *landmark.iterancestors()):
            if element in holders:
                break
            holders.add(element)
    foreign = {element for element in root.iter() if _FOREIGN_WORDS & _name_words(element)}
    pending = [(root, False)]
    while pending:
        element, in_article = pending.pop()
        share = sizes[element] / max(sizes[root], 1)
        is_content = element.tag in ("html", "body", "main") or share > (
            0.25 if element in holders else 0.95 if element in foreign else 0.6
        )
        is_content |= element.tag == "p" and in_article and sizes[element] > _PARAGRAPH_CHARACTERS
        if not is_content and (element in foreign or _is_frame(element, in_article)):
            element.clear(keep_tail=True)
        else:
            in_article |= element.tag in ("article", "main", "section")
            pending += [(child, in_article) for child in element]


def _is_frame(element: Element, in_article: bool) -> bool:
    words = _name_words(element)
    classes = element.get("class", "")
    return bool(
        element.tag in _FRAME_TAGS
        or (not in_article and (element.tag == "header" or element.get("id") == "header"))
        or element.get("role") in _FRAME_ROLES
        or _FRAME_WORDS & words
        # "hidden md:block" shows on a wide screen.
        or (_FRAME_CLASSES.intersection(classes.split()) and not re.search(r":|-md-|-lg-", classes))
        or element.get("hidden") not in (None, "until-found")
        or element.get("aria-hidden") == "true"
        or _HIDDEN_STYLE.search(element.get("style", ""))
    )


def _name_words(element: Element) -> set[str]:
    """The words of an element's classes and id, less an id that only repeats its heading."""
    names = [name for name in element.get("class", "").split() if not _DESCRIBING_CLASS.match(name)]
    if (given := element.get("id")) and element.tag not in _TEXT_TAGS:
        first = (
            element if element.tag == "span" else next(element.iter("h1", "h2", "h3", "h4"), None)
        )
        heading = "" if first is None else text_of(first)
        if _letters(given) != _letters(heading):
            names.append(given)
    return {word.lower() for name in names for word in _NAME_WORD.findall(name)}


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text[:200])).lower()


def _article(root: Element, sizes: dict[Element, int]) -> Element:
    """The narrowest element that is marked as the content and holds a good part of the prose."""
    for path in _LANDMARKS:
        marked: list[Element] = root.xpath(path)
        if marked:
            largest = max(marked, key=sizes.__getitem__)
            inside = set(largest.iter())
            rivals = max((sizes[other] for other in marked if other not in inside), default=0)
            if sizes[largest] > max(3 * rivals, 0.4 * sizes[root]):
                return largest
    return root
