"""The presets: each method is a retriever, a scorer and a selector. Help, docs and tests read this."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING

from excerpta.errors import UsageError

if TYPE_CHECKING:  # the parts import NumPy, which `--help` must not wait for
    from excerpta.corpus.pool import Retriever
    from excerpta.encoders import Encoders
    from excerpta.scoring.scorer import Scorer
    from excerpta.selection.selector import Selector

DEFAULT_METHOD = "default"


@dataclass(frozen=True, kw_only=True)
class Method:
    """The parts that the pipeline runs, and how it treats their results."""

    scorer: "Scorer"
    selector: "Selector"
    retriever: "Retriever | None" = None
    calibrated: bool = False
    """Scores from 0.5 up are on the topic. Otherwise any score above 0 is."""
    drop_repeats: bool = False
    sets_length: bool = False
    """Without a budget, the selector decides when to stop."""


@dataclass(frozen=True)
class Preset:
    """A method's line in the help, and how to build it. Models load only when they are first used."""

    description: str
    build: "Callable[[Encoders], Method]"


def _default(encoders: "Encoders") -> Method:
    from excerpta.corpus.shortlist import DocumentShortlist
    from excerpta.scoring.cascade import Cascade
    from excerpta.selection.cover import WeightedCover

    return Method(
        retriever=DocumentShortlist(encoders),
        scorer=Cascade(encoders),
        selector=WeightedCover(),
        calibrated=True,
        drop_repeats=True,
    )


def _lead(_: "Encoders") -> Method:
    from excerpta.scoring.lead import Lead
    from excerpta.selection.selector import BestFirst

    return Method(scorer=Lead(), selector=BestFirst())


PRESETS = {
    DEFAULT_METHOD: Preset("token match, then a cross-encoder on the best", _default),
    "lead": Preset("the opening sentences", _lead),
}


def build_method(name: str, encoders: "Encoders") -> Method:
    """The preset called `name`."""
    if name not in PRESETS:
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(name, PRESETS, 1))
        raise UsageError(f"There is no method {name!r}.{hint} The methods: {', '.join(PRESETS)}.")
    return PRESETS[name].build(encoders)
