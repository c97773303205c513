"""Walking back from a sentence."""

import re
from collections.abc import Iterator

from excerpta.document import BODY, HEADING, Document, Sentence

_MOST_SKIPPED = 60
"""Footnotes and page furniture between two body sentences."""
_SIGNAL = re.compile(
    r"\W{0,6}(?:See(?: also| generally|,? e\.g\.,?)? (?:[A-Z0-9]|id\.)|(?:Id|Ibid|Cf)\b)"
)
_REPORTED = re.compile(
    r" v\. |§|\b(?:n|App|Tr|pp?)\. \d|^Brief for "
    r"|\b\d+ (?:[A-Z]\w?\.[\w. ]{0,14}|[A-Z]{2,6}) \d"  # 57 F.3d 235, but not 3 April 1978
)
_ASIDE = re.compile(r"\([^()]*\)")
_PLAIN_WORD = re.compile(r"\b[a-z]{3,}\b")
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
        wordy = sum(word[0].isalpha() for word in other.text.split()) >= _FEWEST_WORDS
        if wordy and not is_citation(other):
            return other
    return None


def is_citation(sentence: Sentence) -> bool:
    """Whether it only cites a case or a statute. Its names are nobody that the text speaks of."""
    text = sentence.text
    if _SIGNAL.match(text):
        return True
    return bool(_REPORTED.search(text)) and len(_PLAIN_WORD.findall(_ASIDE.sub("", text))) < 3
