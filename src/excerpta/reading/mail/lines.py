"""Which lines of a message the sender wrote, and which are quoted or only frame it."""

import re

from excerpta.document import BODY
from excerpta.reading.passages import NOTICE, QUOTED

SIGNATURE = "signature"

_HEADER = "header"
_FORWARD = re.compile(r"(?i)\W*(?:begin )?forwarded message\W*")
_HISTORY = re.compile(r"(?i)-+ ?(?:original message|ursprüngliche nachricht|message d'origine) ?-+")
_FIELD = re.compile(
    r"\*?(From|Sent|Date|To|Cc|Subject|Reply-To|Von|Gesendet|An|Betreff|De|Envoyé|À|Objet) ?:"
)
_ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El|Op) .{0,300}\d.{0,300}(?:wrote|schrieb|écrit|escribió|schreef).{0,120}:"
)
_SIGN_OFF = re.compile(
    r"(?i)-- ?|sent from my \w+(?: \w+)?|get outlook for \w+.*"
    r"|(?:(?:best|kind|warm) )?regards,?|best wishes,?|(?:yours )?(?:sincerely|faithfully),?"
    r"|(?:best|cheers|(?:many )?thanks),"
)
_DISCLAIMER = re.compile(
    r"(?i)(?:confidentiality notice|disclaimer):|this (?:e-?mail|message)\b.{0,60}\b"
    r"(?:is|are|may be|contains?) (?:\w+ ){0,2}(?:confidential|privileged|intended (?:only|solely))"
)
_GREETING = re.compile(r"(?i)(?:hi|hello|dear|hey|good (?:morning|afternoon))\b[^.,:!?]{0,40}[,:]")
_NAME_WORDS = 4


def line_kinds(lines: list[str], forwarded: bool) -> list[str]:
    """For each line, whether the sender wrote it here, quotes it, or signs with it."""
    lines = [line.strip() for line in lines]
    kinds: list[str] = []
    state, wrote = BODY, False
    for n, line in enumerate(lines):
        before = kinds[-1] if kinds and lines[n - 1] else None
        if forwarded:
            line = line.lstrip("> ")
        starts_fields = _FIELD.match(line) and any(map(_FIELD.match, lines[n + 1 : n + 3]))
        if _FORWARD.fullmatch(line[:80]) and state != QUOTED:
            forwarded, state, kind = True, BODY, _HEADER
        elif _HISTORY.fullmatch(line[:80]) or starts_fields:
            state, kind = BODY if forwarded else QUOTED, _HEADER
        elif (before == _HEADER and _FIELD.match(line)) or _is_attribution(lines, n):
            kind = _HEADER
        elif state == QUOTED or line.startswith(">"):
            kind = QUOTED
        elif before == NOTICE or _DISCLAIMER.match(line):
            kind = NOTICE
        elif _SIGN_OFF.fullmatch(line):
            kind = SIGNATURE
            state = SIGNATURE if wrote or line[-1] != "," else state  # "Thanks," may also open
        else:
            # A postscript, or an answer below a quotation, is the sender's text again.
            if state == SIGNATURE and _is_sentence(line):
                state = BODY
            kind = "greeting" if state == BODY and _GREETING.fullmatch(line) else state
        wrote = wrote or (kind == BODY and bool(line))
        kinds.append(kind)
    return kinds


def _is_attribution(lines: list[str], n: int) -> bool:
    """Whether line `n` is "On ..., X wrote:", or either half of it when it is wrapped."""
    spans = (lines[n : n + 1], lines[n : n + 2], lines[max(n - 1, 0) : n + 1])
    return any(
        all(span) and span[-1].endswith(":") and _ATTRIBUTION.fullmatch(" ".join(span)[:800])
        for span in spans
    )


def _is_sentence(line: str) -> bool:
    words = len(line.split())
    finished = words > _NAME_WORDS and line.endswith((".", "?", "!"))
    return finished or words > 2 * _NAME_WORDS or line.upper().startswith(("PS", "P.S"))
