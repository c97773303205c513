"""Whether one full stop, question mark or ellipsis ends its sentence."""

import re
from enum import Enum, auto
from functools import lru_cache

from excerpta.text import abbreviations as known
from excerpta.text.words import UNSPACED_RUN

_REACH = 40  # characters of context on either side
_OPENERS = "\"'“‘„‚«»([{¿¡*_"
_DOTTED_STARTERS = frozenset("Id Ibid Cf Mr Mrs Ms Dr".split())
_NEXT = re.compile(r"""(\s*)((?:["'“‘„‚«»(\[¿¡*_]\s?){0,4})(\S{0,30})""")
_LETTERS = re.compile(r"[^\W\d_]*")
_WORD_START = re.compile(r"[—–/()\[“\"]|--")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,4}\.-?)+[^\W\d_]{1,2}|(?:[A-Z][a-z]{0,5}\.)+[A-Z][a-z]{0,5}")
_NO_VOWEL = re.compile(r"[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,4}|[A-Z][a-z]+['’](?:[nrl]|[^n]t)")
_LABEL = re.compile(r"(?:[A-Z]{1,4}-?\d\S*|[A-Z]|[IVXLC]{2,6}|[ivx]{1,5})(?![\w'’])")
_ITEM_NUMBER = re.compile(
    r"(?:\W{0,2}|(?:Fig\.|Figure|Table) )"
    r"(?:\d{1,3}(?:\.\d{1,3}){0,4}|[A-Za-z]|[IVX]{1,5}|[ivx]{1,5})"
)
_NEW_ITEM = re.compile(r"\((?:[a-z]|[ivx]{2,4})\)\s+[A-Z]")
_SPACED_PAIR = re.compile(r"\b([a-z])\.\s[^\W\d]$")  # "z. B."
_SHORT_FORM = re.compile(r"(?:^|[,;(]|\b(?:[Ss]ee|[Uu]nder)) ?[A-Z][a-z]{1,4}$")
_STATUTE = re.compile(r"\s+(?:Code|Laws|Acts)\s+(?:Ann\.\s+)?§")  # after a state's short form
_YEAR = re.compile(r"\s\(\d{4}\)")  # after a title
_ATTRIBUTION = re.compile(
    r"\s+(?:[\w.]+\s){1,3}(?:said|says|asked|asks|cried|shouted|replied|wrote|added|exclaimed)[.,]"
)


class _Form(Enum):
    WORD = auto()
    LEADING = auto()
    NUMBERING = auto()
    TRAILING = auto()


def ends_sentence(text: str, start: int, mark: re.Match[str], language: str) -> bool:
    """Whether the sentence that began at `start` ends with `mark`."""
    ahead = _NEXT.match(text, mark.end())
    assert ahead is not None
    gap, openers, following = ahead.groups()
    if not following or following[0] in ",;:.)]?!%":
        return following.startswith(".") and bool(gap and openers)
    stop, before = mark["stop"], text[max(start, mark.start() - _REACH) : mark.start()]
    if not gap:
        return _ends_without_space(before, stop, following)
    if not before.strip().strip(_OPENERS):
        return False
    lower = following[0].islower() and following[1:3] == following[1:3].lower()
    if lower and not (openers and _NEW_ITEM.match(text, ahead.start(2))):
        return _ends_before_lower_case(text[start], before, mark, language)
    if "?" in stop or "!" in stop:
        return (
            not _ATTRIBUTION.match(text, mark.end())
            if mark["closers"]
            else not _YEAR.match(text, mark.end())
        )
    if stop != "." and not before.endswith("["):
        return _ellipsis_ends(mark, following)
    if mark.start() - start < 12 and _ITEM_NUMBER.fullmatch(before):
        return False
    if _SHORT_FORM.search(before) and _STATUTE.match(text, mark.end()):
        return False
    return _full_stop_ends(before, mark, openers, following, language)


def _full_stop_ends(
    before: str, mark: re.Match[str], openers: str, following: str, language: str
) -> bool:
    word = _last_word(before)
    form = _form(word, language)
    if (mark["note"] or "")[:1].isdecimal() and not mark["closers"]:
        return form is _Form.WORD and not word.isupper()  # a footnote's mark, but not "No.1"
    if form is _Form.WORD:
        return not _is_cited_name(before, word, following)
    if mark["closers"].strip(")]") or mark["note"]:
        return not following[0].isdigit() or bool(mark["closers"])
    if form is _Form.LEADING:
        return word in ("V", "ms", "MS") and _starts(following)  # a numeral, a unit, a disease
    if form is _Form.NUMBERING:
        return _ends_after_numbering(word, following, language)
    return _starts(following) and openers != "("


def _ends_after_numbering(word: str, following: str, language: str) -> bool:
    if word.lower() in ("id", "ibid"):
        return following[0] not in "§¶" and (not following[0].isdigit() or word == "Ibid")
    if word.islower() and following == "I":
        return True
    if _LABEL.match(following) or not following[0].isalpha():
        return False
    if word.islower() or word == "No":
        return not following.endswith(".") or _form(following[:-1], language) is _Form.WORD
    return _starts(following)


def _last_word(before: str) -> str:
    if before[-1].isspace():
        return ""
    word = before.rsplit(None, 1)[-1]
    if len(word) == 1 and (pair := _SPACED_PAIR.search(before[-6:])):
        return f"{pair[1]}.{word}"
    return word if word.isalpha() else _WORD_START.split(word)[-1].lstrip(_OPENERS)


@lru_cache(maxsize=1 << 14)
def _form(word: str, language: str) -> _Form:
    lower = word.lower()
    if word.isdigit():
        ordinal = language in known.DOTTED_ORDINALS and len(word) <= 3
        return _Form.TRAILING if ordinal else _Form.WORD
    if lower in known.OTHER_LEADING.get(language, ()):
        return _Form.LEADING
    if lower in known.LEADING:
        return _Form.LEADING
    if lower in known.NUMBERING:
        return _Form.NUMBERING
    if (
        lower in known.TRAILING
        or lower in known.OTHER_TRAILING.get(language, ())
        or (len(word) == 1 and word.isalpha() and not UNSPACED_RUN.match(word))
        or ((word.istitle() or (word.isupper() and len(word) > 2)) and lower in known.CITING)
        or _DOTTED.fullmatch(word)
        or _NO_VOWEL.fullmatch(word)
    ):
        return _Form.TRAILING
    if language == "de" and re.fullmatch(r"\d\d?\.\d\d?|[IVX]+|\w+str", word):
        return _Form.TRAILING
    return _Form.WORD


def _starts(following: str) -> bool:
    """Whether `following` is a typical first word, and not an initial such as "A."."""
    letters = _LETTERS.match(following)
    assert letters is not None
    word = letters[0]
    if following.startswith((".", "-"), len(word)) and word not in _DOTTED_STARTERS:
        return False
    return word[:1].isupper() and word.lower() in known.STARTERS


def _is_cited_name(before: str, word: str, following: str) -> bool:
    """An unlisted short form shows by its company: "12 Harv. L. Rev. 3", "4 Cranch. 75"."""
    if not (word.istitle() and word.isalpha() and len(word) <= 6):
        return False
    earlier = before.split()[-2:-1]
    if not earlier or _starts(following):
        return False
    cited = earlier[0].isdigit() or (earlier[0].endswith(".") and earlier[0][0].isupper())
    if not cited or earlier[0].lower().rstrip(".") in known.LEADING:
        return following[0] in "§&"
    return following[0] in "§&" or following.rstrip(",").endswith(".") or following[0].isdigit()


def _ellipsis_ends(mark: re.Match[str], following: str) -> bool:
    dots = mark["stop"].count(".") + 3 * mark["stop"].count("…")
    if mark["closers"].strip("]") or mark["note"]:
        return True
    if dots == 3:
        return _starts(following) and following != "I"
    return dots < 6 and following[0].isupper()


def _ends_before_lower_case(first: str, before: str, mark: re.Match[str], language: str) -> bool:
    """Only in writing that does without capitals: a chat, a survey's answers, tokenised text."""
    if mark["closers"] or mark["note"] or mark["stop"].count(".") > 1 or "…" in mark["stop"]:
        return False
    word = _last_word(before)
    if not word:
        return True
    return (
        first.islower()
        and len(word) > 1
        and not word.isdigit()
        and _form(word.title(), language) is _Form.WORD
    )


def _ends_without_space(before: str, stop: str, following: str) -> bool:
    """A lost space ("it fell.The next day"), or a script that needs none."""
    if UNSPACED_RUN.match(following):
        return bool(UNSPACED_RUN.match(before[-1:]))
    word = before[-3:]
    return (
        len(stop) == 1
        and len(word) == 3
        and word.isalpha()
        and word.islower()
        and following.rstrip(",").isalpha()
        and following.istitle()
        and _starts(following)
    )
