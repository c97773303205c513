"""What a sentence needs by its form, in any language: in a quotation, in a list, in an answer."""

import re
from collections.abc import Iterator

from excerpta.document import BODY, Document, Sentence
from excerpta.selection.context import lexicon as lex
from excerpta.selection.context.nearby import earlier, later
from excerpta.text.words import count_words

_LONGEST_QUOTATION = 6
_LONGEST_LIST = 40
_MOST_LED_IN = 150  # words
_LONGEST_SHORT_ITEM = 20
_LONGEST_SHORT_ANSWER = 5

# The same mark opens in one language and closes in another, so its neighbours decide. An
# apostrophe counts only at a word's start, or after punctuation.
_QUOTE = re.compile(
    r"""
    (?=[„「『」』"“”«»'‘’]) (?:
    (?P<opens> [„「『] | (?<![^\s(\[:：，—-])(?:["“”«»](?=[^\s,;)])|['‘](?=[A-Z]))
               | (?<=[\u3001-\u9fff])“ | (?<!\S)«(?=\s) )
    | (?P<closes> [」』”»] | (?<=\S)["“«](?!\w) | (?<=[.,!?…])['’](?!\w) ) )
    """,
    re.VERBOSE,
)
_SPEECH = re.compile(rf"\b(?:{'|'.join(lex.SPEECH_VERBS)})\b")
_MARKER = re.compile(
    r"""\s*(?:
      (?P<bullet>[-*+–—](?=\s)|[•◦▪‣●○■·\uf0b7])
      | \(?(?: (?P<roman>[ivx]{1,5}) | (?P<letter>[a-z]) | (?P<number>\d{1,2}) )[.)](?=\s)
      | \(?(?P<capital>[A-Z])\) | (?P<clause>\d{1,2}(?:\.\d{1,2})+)\.?(?=\s) )\s*""",
    re.VERBOSE,
)
_LEAD_IN = re.compile(r"(?:[:：]\s*[-–—]?|[–—])$")
_GOES_ON = re.compile(r"(?:[;,:]|\b(?:and|or))$")
_FORM_FIELD = re.compile(r"[:：]|___")
_ANNOUNCES = re.compile(r"\b(?:the following|as follows)\b")
_SAYS_NOTHING = re.compile(r"\bagreed?s?\b[^:]{0,40}\b(?:as follows|the following)\W*$", re.I)
_ENDS_SENTENCE = re.compile(r"[.!?。！？।؟]\W{0,4}$")
_QUESTION = re.compile(r"[?？؟]\W{0,4}$")
_ANSWER_LABEL = re.compile(r"(?:A|Ans|Answer)[:.]\s")
_ANSWER_WORD = re.compile(
    r"""\W{0,6}(?:(?:well|oh|uh|um),?\ )*
    (?: (?:yes|no|yeah|yep|nope|sure|absolutely|certainly|definitely|of\ course|probably|maybe
          |perhaps|sometimes|never|correct|exactly)\ ?[,.!;:—–-]
      | (?:because|not|only\ (?:if|when|with|in|for|after|on)
          |the\ (?:short\ )?answer|(?:it|that)\ depends)\b )""",
    re.VERBOSE | re.IGNORECASE,
)


def quotation_opening(document: Document, sentence: Sentence) -> int | None:
    """For the later part of a quotation, the sentence where it begins."""
    before = [
        other
        for other in earlier(document, sentence, _LONGEST_QUOTATION)
        if other.paragraph == sentence.paragraph
    ]
    marks = _marks(sentence)
    if not marks or not marks[0]:
        for other in before:
            if found := _marks(other):
                # A stray mark is never closed, and must not tie the rest of its paragraph to it.
                return other.index if found[-1] and _closes(document, sentence) else None
    elif before and _QUOTE.match(sentence.text) and not _is_attributed(sentence):
        # "It was dark," Varga said. "We saw nothing."
        return before[0].index if _is_attributed(before[0]) else None
    return None


def _is_attributed(sentence: Sentence) -> bool:
    return bool(_marks(sentence) and _SPEECH.search(_unquoted(sentence)))


def _marks(sentence: Sentence) -> list[bool]:
    """For each quotation mark, whether it opens. A quotation within another is left out."""
    marks: list[bool] = []
    for found in _QUOTE.finditer(sentence.text):
        if found["closes"] and marks[-2:] == [True, True]:
            marks.pop()
        else:
            marks.append(bool(found["opens"]))
    return marks


def _closes(document: Document, sentence: Sentence) -> bool:
    for other in document.sentences[sentence.index : sentence.index + _LONGEST_QUOTATION]:
        if (
            other.kind == BODY
            and other.paragraph == sentence.paragraph
            and (marks := _marks(other))
        ):
            return not marks[0]
    return False


def _unquoted(sentence: Sentence) -> str:
    parts, start = [], 0
    for found in _QUOTE.finditer(sentence.text):
        if found["opens"] and start >= 0:
            parts.append(sentence.text[start : found.start()])
        start = -1 if found["opens"] else found.end()
    return " ".join([*parts, sentence.text[start:] if start >= 0 else ""])


def lead_in(document: Document, sentence: Sentence) -> int | None:
    """For a list's item, or for what follows a colon, the sentence that introduces it."""
    style, words = _item(document, sentence)
    fragment = words[:1].islower() or not _ENDS_SENTENCE.search(words)
    short = count_words(words) <= _LONGEST_SHORT_ITEM
    if style and not (fragment or short):
        return None
    for steps, other in enumerate(_over_items(document, sentence, style)):
        if _SAYS_NOTHING.search(other.text):
            return None
        if _leads_in(other) and not (style and _item(document, other)[0] == style):
            colon = other.text[-1] in ":：" and not _QUESTION.search(words)
            directly = colon and not steps and (short or _QUOTE.match(words))
            return other.index if style or fragment or directly else None
        if style and _ANNOUNCES.search(other.text) and not _item(document, other)[0]:
            return other.index
    return None


def led_in(document: Document, sentence: Sentence) -> list[int]:
    """For a sentence that ends in a colon, what it introduces.

    That is all of a list or none of it, since half of the exceptions would mislead.
    """
    if sentence.text[-1] not in ":：" or not _leads_in(sentence):
        return []
    first = next(later(document, sentence), None)
    if first is None or _SAYS_NOTHING.search(sentence.text):
        return []
    items = _marked_items if _item(document, first)[0] else _unmarked_items
    found, words = [], 0
    for item in items(document, sentence):
        found.append(item.index)
        if (words := words + count_words(item.text)) > _MOST_LED_IN:
            return []
    return [] if found and _GOES_ON.search(document.sentences[found[-1]].text) else found


def _marked_items(document: Document, lead: Sentence) -> Iterator[Sentence]:
    """The items after `lead`, with their later sentences and their own sub-lists."""
    following = later(document, lead)
    yield (last := next(following))
    style, outer = _item(document, last)[0], _item(document, lead)[0]
    for other in following:
        if mark := _item(document, other)[0]:
            belongs = mark == style or (mark != outer and not _ENDS_SENTENCE.search(last.text))
        else:
            belongs = other.paragraph == last.paragraph
        if not belongs:
            return
        yield (last := other)


def _unmarked_items(document: Document, lead: Sentence) -> Iterator[Sentence]:
    """Without marks, only what cannot stand alone is surely a part: phrases, or a quotation."""
    for other in later(document, lead):
        ends = _ENDS_SENTENCE.search(other.text)
        continues = other.text[0].islower() or _QUOTE.match(other.text)
        if _FORM_FIELD.search(other.text) or (ends and not continues):
            return
        yield other
        if ends:
            return


def _leads_in(sentence: Sentence) -> bool:
    """Whether it ends in a colon, and is more than a label such as "Archive Date:"."""
    words = [word for word in sentence.text.split() if word[0].isalpha()]
    return bool(_LEAD_IN.search(sentence.text)) and not all(word[0].isupper() for word in words)


def _item(document: Document, sentence: Sentence) -> tuple[str | None, str]:
    """The style of the sentence's list mark, if any, and its words."""
    if found := _MARKER.match(sentence.text):  # a record's own sentences keep their marks
        return found.lastgroup, sentence.text[found.end() :]
    before = document.sentences[sentence.index - 1]
    if sentence.index and before.kind != BODY and before.paragraph == sentence.paragraph:
        found = _MARKER.fullmatch(f"{before.text} ")
    return found and found.lastgroup, sentence.text


def _over_items(document: Document, sentence: Sentence, style: str | None) -> Iterator[Sentence]:
    """The items before `sentence`, nearest first, and then the sentence before the list."""
    inside_item = None
    for other in earlier(document, sentence, _LONGEST_LIST):
        if inside_item is not None and inside_item != other.paragraph:
            return
        yield other
        if style and _item(document, other)[0]:
            inside_item = None
        elif style and other.paragraph != sentence.paragraph:
            inside_item = other.paragraph  # it may be a later sentence of an item
        elif style or _ENDS_SENTENCE.search(other.text) or count_words(other.text) > 40:
            return  # without marks, a list is a run of phrases that have no full stop


def question_asked(document: Document, sentence: Sentence) -> int | None:
    """For an answer that says little by itself, its question."""
    if _QUESTION.search(sentence.text):
        return None
    english = document.language == "en"
    leans = bool(
        english and (_ANSWER_WORD.match(sentence.text) or _ANSWER_LABEL.match(sentence.text))
    )
    for other in earlier(document, sentence, 3):
        replied = other.location.speaker != sentence.location.speaker
        length = count_words(other.text)
        if _QUESTION.search(other.text) and (length > 2 or not other.location.speaker):
            brief = count_words(sentence.text) <= _LONGEST_SHORT_ANSWER
            return other.index if leans or replied or brief else None
        if length > 2:
            return None
        leans = leans or bool(english and _ANSWER_WORD.match(other.text))  # "Yes. Twice a year."
    return None
