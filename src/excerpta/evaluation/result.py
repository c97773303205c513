"""The result of a comparison, as a report and as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from excerpta.metrics.bootstrap import Comparison, Estimate
from excerpta.writing.aligned import table
from excerpta.writing.wording import printable

FORMAT_VERSION = 1
SIGNIFICANT = 0.05
FEW_ITEMS = 20
_KINDS = {"recall": "R", "precision": "P", "f1": "F1"}


def interval(estimate: Estimate) -> str:
    return f"{estimate.low:z.1f} to {estimate.high:z.1f}"


@dataclass(frozen=True, kw_only=True)
class System:
    name: str
    upper_bound: bool
    scores: Mapping[str, Estimate]
    """Percentages under names such as "rouge2-recall", and the mean "words" and "sentences"."""
    per_item: Mapping[str, Sequence[float]] = field(repr=False)
    empty: tuple[str, ...]
    """The items for which it gave nothing."""


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """Print it for the report."""

    signature: str
    items: tuple[str, ...] = field(repr=False)
    left_out: tuple[str, ...]
    by: str
    systems: tuple[System, ...]
    """Best first, by the measure `by`."""
    comparisons: Mapping[tuple[str, str], Comparison]
    """For each pair, the better first."""

    def to_dict(self) -> dict[str, Any]:
        """The evaluation as the command writes it with `--format json`."""
        return {
            "version": FORMAT_VERSION,
            "signature": self.signature,
            "by": self.by,
            "verdict": self.verdict,
            "items": list(self.items),
            "left_out": list(self.left_out),
            "systems": [asdict(system) | {"empty": list(system.empty)} for system in self.systems],
            "comparisons": [
                {"first": first, "second": second, **asdict(comparison)}
                for (first, second), comparison in self.comparisons.items()
            ],
        }

    def __str__(self) -> str:
        parts = [self._rouge(), self._marked(), self._ranking(), printable(self.verdict)]
        return "\n\n".join([*filter(None, parts), printable(self.signature)])

    @property
    def verdict(self) -> str:
        """Which system is best, and whether its lead could be chance."""
        best, *others = self._rivals()
        count = len(self.items)
        items = f"{count} item{'s' * (count != 1)}"
        lines = [f"{best} is best by {self.by}, on {items}." if others else f"{items}."]
        real = [name for name in others if self.comparisons[best, name].p < SIGNIFICANT]
        if real:
            lines.append(f"Its lead over {', '.join(real)} is significant (p < {SIGNIFICANT}).")
        if unsure := [name for name in others if name not in real]:
            lines.append(f"Its lead over {', '.join(unsure)} may be chance.")
        if self.left_out:
            lines.append(f"Left out: {len(self.left_out)}, with no reference on the topics.")
        if count < FEW_ITEMS:
            lines.append(f"With under {FEW_ITEMS} items, the intervals are too narrow.")
        return " ".join(lines)

    def _rivals(self) -> list[str]:
        fair = [system.name for system in self.systems if not system.upper_bound]
        return fair or [self.systems[0].name]

    def _rouge(self) -> str:
        keys = [key for key in self.systems[0].scores if key.startswith("rouge")]
        if not keys:
            return ""
        names, kinds = zip(*(key.removeprefix("rouge").split("-") for key in keys), strict=True)
        heads = [f"R-{name}" if name not in names[:at] else "" for at, name in enumerate(names)]
        rows = [[s.name, *(s.scores[key].value for key in keys)] for s in self.systems]
        return table([["ROUGE", *heads], ["", *(_KINDS[kind] for kind in kinds)], *rows])

    def _marked(self) -> str:
        systems = [system for system in self.systems if "marked-f1" in system.scores]
        if not systems:
            return ""
        keys = [key for key in systems[0].scores if key.startswith("marked-")]
        labels = (key.removeprefix("marked-").replace("f1", "F1", 1) for key in keys)
        rows = [
            [label.replace(":", " of ", 1), *(system.scores[key].value for system in systems)]
            for label, key in zip(labels, keys, strict=True)
        ]
        return table([["Marked sentences", *(system.name for system in systems)], *rows])

    def _ranking(self) -> str:
        best = self._rivals()[0]
        behind_head = ["behind", "95% interval", "p"]
        rows: list[list[object]] = [
            ["", self.by, "95% interval", *behind_head, "words", "sentences", "empty"]
        ]
        for system in self.systems:
            score, test = system.scores[self.by], self.comparisons.get((best, system.name))
            behind: list[object] = ["", "", ""]
            if system.upper_bound:
                behind[1] = "upper bound"
            elif test:
                behind = [test.difference.value, interval(test.difference), f"{test.p:.3f}"]
            sizes = (system.scores["words"].value, f"{system.scores['sentences'].value:.2f}")
            rows.append(
                [system.name, score.value, interval(score), *behind, *sizes, len(system.empty)]
            )
        return table([row if len(rows) > 2 else row[:3] + row[6:] for row in rows])
