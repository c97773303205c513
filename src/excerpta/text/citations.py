"""Sentences that only cite a case or a statute."""

import re

_SIGNAL = re.compile(
    r"\W{0,6}(?:See(?: also| generally|,? e\.g\.,?)? (?:[A-Z0-9]|id\.)|(?:Id|Ibid|Cf)\b)"
)
_REPORTED = re.compile(
    r" v\. |§|\b(?:n|App|Tr|pp?)\. \d|^Brief for "
    r"|\b\d+ (?:[A-Z]\w?\.[\w. ]{0,14}|[A-Z]{2,6}) \d"  # 57 F.3d 235, but not 3 April 1978
)
_ASIDE = re.compile(r"\([^()]*\)")
_PLAIN_WORD = re.compile(r"\b[a-z]{3,}\b")


def is_citation(text: str) -> bool:
    """Such a sentence tells a reader nothing, and its names are nobody that the text speaks of."""
    if _SIGNAL.match(text):
        return True
    return bool(_REPORTED.search(text)) and len(_PLAIN_WORD.findall(_ASIDE.sub("", text))) < 3
