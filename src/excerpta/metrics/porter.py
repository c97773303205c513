"""ROUGE-1.5.5's stems: WordNet's irregular forms, else its own variant of Porter's algorithm.

Snowball's "porter" differs on words such as "possibly" and "experimental", so figures would too.
"""

import re
from functools import cache, lru_cache
from importlib.resources import files

_DERIVATIONS = [
    dict(rule.split(">") for rule in step.split())
    for step in (
        """ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e
        ousli>ous ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous
        aliti>al iviti>ive biliti>ble logi>log""",
        "icate>ic ative> alize>al iciti>ic ical>ic ful> ness>",
    )
]
# Porter tries these as one step; ROUGE tries each in turn.
_ENDINGS = [
    re.compile(f"(?:{endings})$")
    for endings in (
        "al|ance|ence|er|ic|able|ible|ant|ement|ou|ism|ate|iti|ous|ive|ize",
        "ment",
        "ent|(?<=[st])ion",
    )
]


@lru_cache(maxsize=1 << 16)
def rouge_stem(word: str) -> str:
    """The stem of a lower-case ASCII word. Words of up to three letters stay as they are."""
    if len(word) <= 3:
        return word
    return _irregular_forms().get(word) or _without_derivation(_without_inflection(word))


@cache
def _irregular_forms() -> dict[str, str]:
    lines = (files(__package__) / "irregular_forms.txt").read_text("ascii").splitlines()
    groups = (line.split() for line in lines if line and not line.startswith("#"))
    return {form: base for base, *forms in groups for form in forms}


def _shape(word: str) -> str:
    """A v for each vowel and a c for each consonant; y is a vowel after a consonant."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    return re.fullmatch("c+vc", _shape(word)) is not None and word[-1] not in "wxy"


def _without_inflection(word: str) -> str:
    word = re.sub("(?<=ss)es$|(?<=i)es$|(?<=[^s])s$", "", word)
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    stem = re.sub("(?:ed|ing)$", "", word)
    if stem != word and "v" in _shape(stem):
        if re.search(r"([^aeiouylsz])\1$", stem):
            word = stem[:-1]
        else:
            word = stem + "e" if stem.endswith(("at", "bl", "iz")) or _is_short(stem) else stem
    return word[:-1] + "i" if word.endswith("y") and "v" in _shape(word[:-1]) else word


def _without_derivation(word: str) -> str:
    for rules in _DERIVATIONS:
        suffix = max(filter(word.endswith, rules), key=len, default="")
        if suffix and _measure(word.removesuffix(suffix)):
            word = word.removesuffix(suffix) + rules[suffix]
    for ending in _ENDINGS:
        if (found := ending.search(word)) and _measure(word[: found.start()]) > 1:
            word = word[: found.start()]
    stem = word.removesuffix("e")
    if _measure(stem) > 1 or (_measure(stem) == 1 and not _is_short(stem)):
        word = stem
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word
