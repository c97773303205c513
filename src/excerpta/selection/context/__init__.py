"""Which earlier sentences an excerpt needs in order to be understood."""

import re

from excerpta.document import BODY, Document

_LEANS = re.compile(r"(He|She|His|Her|They|Their|However|These|Such)\b")


def needs(document: Document, index: int) -> tuple[int, ...]:
    """The body sentences that come along with sentence `index`, in the document's order."""
    sentences = document.sentences
    if index and sentences[index - 1].kind == BODY and _LEANS.match(sentences[index].text):
        return (index - 1,)
    return ()
