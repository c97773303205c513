"""Walking back from a sentence."""

import re
from collections.abc import Iterator

from excerpta.document import BODY, HEADING, Document, Sentence

_MOST_SKIPPED = 60
"""Footnotes and page furniture between two body sentences."""
_CITATION = re.compile(
    r"\W*(?:See|Id|Ibid|Cf|Accord|E\.g)\b|.{0,120}\b\d+ [A-Z][\w. ]{0,16} (?:§+ ?)?\d.{0,50}$"
)
_STATEMENT = re.compile(r"(?:\b[a-z]{2,}\b.*?){5}")
_FEWEST_WORDS = 3


def earlier(
    document: Document, sentence: Sentence, limit: int, *, across_headings: bool = False
) -> Iterator[Sentence]:
    """Up to `limit` body sentences before `sentence`, nearest first."""
    for index in range(sentence.index - 1, max(sentence.index - limit - _MOST_SKIPPED, -1), -1):
        other = document.sentences[index]
        if other.kind == HEADING and not across_headings:
            return
        if other.kind == BODY:
            yield other
            if not (limit := limit - 1):
                return


def statement_before(document: Document, sentence: Sentence) -> Sentence | None:
    """The last sentence that says something: not a citation, and not a murmur such as "Mm-hmm"."""
    for other in earlier(document, sentence, 4):
        citation = _CITATION.match(other.text) and not _STATEMENT.search(other.text)
        if not citation and sum(word[0].isalpha() for word in other.text.split()) >= _FEWEST_WORDS:
            return other
    return None
