"""Transcribed English speech: its hesitations, and its words that say nothing of a subject."""

import re
from itertools import pairwise

from excerpta.text.stop_words import STOP_WORDS
from excerpta.text.words import stem, words

# A transcriber's remark, such as [inaudible], {cough} or <laugh>.
_REMARK = re.compile(r"\[[\w ]{1,30}\]|\{[\w ]{1,30}\}|<[\w ]{1,30}>")
_BROKEN_OFF = re.compile(r"(?:[-–—…]|\.\.\.)\W{0,4}$|[^.!?\"”'’)]$")
_UM = re.compile(r"\b(?:[Uu][hm]|[Ee]rm)\b(?!-)")
_HESITATIONS = frozenset("ah eh er erm hm hmm huh mhm mm oh ooh uh uhm um".split())
_SMALL_TALK = frozenset(
    map(
        stem,
        """
        able actually agree ahead already alright always anybody anything anyway around ask away
        back bad basically believe best better big bit bunch call came case certain certainly come
        couple course cuz definitely different done dunno easy eight especially everybody everyone
        everything exactly example fact fine first five four get give go goes gone gonna good got
        gotta great guess guy happen hello hey hi idea important instance interesting keep kind
        kinda know last least let like little look lot made make maybe mean mention much need
        never next nice nine nothing obviously ok okay one particular people perhaps please point
        possible pretty probably put question quite rather real really right said say see seem
        sense seven six somebody someone something sometimes sorry sort sorta start still stuff
        suppose sure take talk tell ten term thank thing think thought three time try two use
        wanna want way well whatever whole won work wouldn yeah yep yes yup zero
        """.split(),
    )
)


def says_um(text: str) -> bool:
    return bool(_UM.search(text))


def hesitation(text: str) -> float:
    """The share of the words that are an "um", a stutter or a transcriber's remark."""
    text, remarks = _REMARK.subn(" ", text)
    spoken = words(text)
    meant = [word for word in spoken if word not in _HESITATIONS]
    stutters = sum(second.startswith(first) for first, second in pairwise(meant))
    return (remarks + len(spoken) - len(meant) + stutters) / max(remarks + len(spoken), 1)


def breaks_off(text: str) -> bool:
    return bool(_BROKEN_OFF.search(text))


def substance(text: str) -> list[str]:
    """The distinct stems that could name what is being talked about."""
    spoken = (word for word in words(_REMARK.sub(" ", text)) if len(word) > 2 or word.isdigit())
    found = (stem(word) for word in spoken if word not in STOP_WORDS and word not in _HESITATIONS)
    return [word for word in dict.fromkeys(found) if word not in _SMALL_TALK]
