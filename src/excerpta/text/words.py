"""Words, stems and word counts."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

from excerpta.text.stop_words import STOP_WORDS

# Thai, Lao, Burmese, Khmer, kana, Han and their punctuation: scripts written without spaces.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uf900-\ufaff\uff01-\uff9f\U00020000-\U0002fa1f"
)
# `\w` leaves out combining marks, and would break Hindi and Arabic words at their vowel signs.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u0610-\u061a\u064b-\u065f\u0670\u0900-\u0963\u0966-\u0dff"
UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_WORD = re.compile(f"(?:[^\\W_]|[{_MARKS}])+")
_ASCII_WORD = re.compile("[a-z0-9]+")
_stemmers = threading.local()  # a Snowball stemmer holds state


def count_words(text: str) -> int:
    """What `str.split` counts, but in scripts without spaces two characters count as one word."""
    count = len(text.split())
    if text.isascii() or not (runs := UNSPACED_RUN.findall(text)):
        return count
    others = len(UNSPACED_RUN.sub(" ", text).split())
    return max(count, others + (sum(map(len, runs)) + 1) // 2)


def words(text: str) -> list[str]:
    """Lower-case words without punctuation; in scripts without spaces, pairs of characters."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    found = []
    spaced = UNSPACED_RUN.sub(r" \g<0> ", unicodedata.normalize("NFKC", text).casefold())
    for word in _WORD.findall(spaced):
        if UNSPACED_RUN.match(word):
            found += [word[i : i + 2] for i in range(max(len(word) - 1, 1))]
        else:
            found.append(word)
    return found


@lru_cache(maxsize=1 << 16)
def stem(word: str, language: str = "en") -> str:
    """The Snowball stem of a lower-case word, or the word where its language has no stemmer."""
    if not hasattr(_stemmers, language):
        try:
            setattr(_stemmers, language, Stemmer.Stemmer(language, 0))
        except KeyError:
            setattr(_stemmers, language, None)
    stemmer = getattr(_stemmers, language)
    # Half a surrogate pair is not printable, and the stemmer cannot encode it.
    return str(stemmer.stemWord(word)) if stemmer and word.isprintable() else word


def stems(text: str, language: str = "en") -> list[str]:
    """The stems of all the words."""
    return [stem(word, language) for word in words(text)]


def terms(text: str, language: str = "en") -> list[str]:
    """The stems of the words that carry content."""
    return [stem(word, language) for word in words(text) if word not in STOP_WORDS]
