"""A focus that asks when, where or how much wants a sentence with a time, a place or a number."""

import re

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.topic import Focus

_NUMBER = (
    r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty"
    r"|forty|fifty|sixty|ninety|dozens?|hundreds?|thousands?|millions?|billions?)\b"
)
_TIME = (
    r"\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|April|May|June|July"
    r"|August|September|October|November|December|(?:19|20)\d\d|[ap]\.m|\d:\d\d|yesterday|tomorrow)"
)
_PLACE = (
    r"\b(?:miles?|kilomet(?:er|re)s?|km|(?:north|south)(?:east|west)?|east|west)(?:ern)?\b"
    r"|\b(?:city|town|village|province|region|coast|island|state|district) of\b|\b(?:in|near) [A-Z]"
)
_ASKED_AND_GIVEN = [
    (re.compile(asked, re.IGNORECASE), re.compile(given))
    for asked, given in (
        (
            r"\bhow (?:much|many|long|often|old|big)\b|\b(?:amount|costs?|price|number of)\b",
            _NUMBER,
        ),
        (r"(?:^|: )when\b|\b(?:dates?|deadline|what time)\b", _TIME),
        (r"(?:^|: )where\b|\blocation\b", _PLACE),
    )
]


def has_answer_type(focus: Focus, pool: Pool) -> Floats:
    """1 for a sentence that has the kind of thing which the focus asks for. English only."""
    found = np.zeros(len(pool))
    for asked, given in _ASKED_AND_GIVEN:
        if asked.search(focus.query):
            found = np.maximum(found, [given.search(text) is not None for text in pool.texts])
    return found
