"""Walking back from a sentence, or on from it."""

from collections.abc import Iterator

from excerpta.document import BODY, HEADING, Document, Sentence
from excerpta.text.citations import is_citation

_MOST_SKIPPED = 60
"""Footnotes and page furniture between two body sentences."""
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


def later(document: Document, sentence: Sentence) -> Iterator[Sentence]:
    """The body sentences after `sentence`, up to the next heading."""
    for index in range(sentence.index + 1, len(document.sentences)):
        other = document.sentences[index]
        if other.kind == HEADING:
            return
        if other.kind == BODY:
            yield other


def statement_before(document: Document, sentence: Sentence) -> Sentence | None:
    """The last sentence that says something: not a citation, and not a murmur such as "Mm-hmm"."""
    for other in earlier(document, sentence, 4):
        wordy = sum(word[0].isalpha() for word in other.text.split()) >= _FEWEST_WORDS
        if wordy and not is_citation(other.text):
            return other
    return None
