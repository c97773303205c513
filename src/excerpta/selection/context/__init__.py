"""Which other sentences an excerpt needs in order to be understood."""

from excerpta.document import BODY, Document, Sentence
from excerpta.selection.context import cues, pronouns, structure

MOST_NEEDED = 2


def needs(
    document: Document, index: int, weights: pronouns.Weights | None = None
) -> tuple[int, ...]:
    """The body sentences that come along with sentence `index`, in the document's order.

    They bring none of their own. `weights` stand in for the shipped pronoun model's.
    """
    sentence = document.sentences[index]
    if sentence.kind != BODY:
        return ()
    before = _leaned_on(document, sentence, weights) if index else []
    return (*before, *structure.led_in(document, sentence))


def _leaned_on(
    document: Document, sentence: Sentence, weights: pronouns.Weights | None
) -> list[int]:
    english = document.language == "en"
    named = pronouns.named_in(document, sentence, weights) if english else []
    found = [  # the most pressing first
        structure.lead_in(document, sentence),
        *named[:1],
        structure.question_asked(document, sentence),
        structure.quotation_opening(document, sentence),
    ]
    if english:
        found += [cues.pointed_at(document, sentence), *named[1:]]
        found += [cues.connected(document, sentence), cues.introduction(document, sentence)]
    wanted = [other for other in dict.fromkeys(found) if other is not None]
    return sorted(wanted[:MOST_NEEDED])
