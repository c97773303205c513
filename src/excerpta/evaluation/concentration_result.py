"""A data set's concentration, as a verdict, tables, a plot and JSON."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, dataclass
from statistics import mean, median
from typing import Any, Literal

from excerpta.evaluation.data_profile import ClusterProfile, QuestionProfile
from excerpta.evaluation.plot import Panel, line_plot
from excerpta.evaluation.result import SIGNIFICANT, interval
from excerpta.metrics.bootstrap import Comparison, Estimate
from excerpta.writing.aligned import table

FORMAT_VERSION = 1
LIMITS = range(750, 2251, 250)
QUERY_MODELS = ("tfidf", "lavrenko-croft")
"""Gold retrieval reads the references and gains on any data, so it has no say in the verdict."""
RETRIEVAL_MODELS = (*QUERY_MODELS, "gold")
MEASURES = {"rouge2-recall": "ROUGE-2 recall", "rougeSU4-recall": "ROUGE-SU4 recall"}
JUDGED_BY = "rougeSU4-recall"
TELLING_GAIN = 0.2
"""Of the unfiltered score. The paper's scores on DUC 2005 all lie within 14% of the lowest."""
FEWEST_QUESTIONS = 6
"""With fewer, not even a gain on every one of them is significant."""

_VERDICTS = {
    "diverse": "This data set tests relevance: a method has to find what the question is about.",
    "concentrated": "This data set hardly tests relevance: ignoring the question costs little.",
    "unclear": "It is unclear whether this data set tests relevance. More questions would tell.",
}


@dataclass(frozen=True, kw_only=True)
class Concentration:
    """Print it for the report."""

    signature: str
    unfiltered: Mapping[str, Estimate]
    """For each measure, KLSum on the whole cluster."""
    curves: Mapping[str, Mapping[str, Sequence[Estimate]]]
    """For each measure and retrieval model, KLSum on the best 750, 1,000 ... 2,250 words."""
    gain: Comparison
    """Of the query's two models at 750 words, over no retrieval."""
    fall: Comparison
    """Of the same, from 750 to 2,250 words."""
    clusters: Sequence[ClusterProfile]
    questions: Sequence[QuestionProfile]

    @property
    def verdict(self) -> Literal["diverse", "concentrated", "unclear"]:
        telling = TELLING_GAIN * self.unfiltered[JUDGED_BY].value
        if self.gain.p < SIGNIFICANT and self.gain.difference.value >= telling:
            return "diverse"
        enough = len(self.questions) >= FEWEST_QUESTIONS
        return "concentrated" if enough and self.gain.difference.high < telling else "unclear"

    def to_dict(self) -> dict[str, Any]:
        """The result as the command writes it with `--format json`."""
        head = {"version": FORMAT_VERSION, "verdict": self.verdict, "limits": list(LIMITS)}
        return head | asdict(self)

    def to_svg(self) -> str:
        """The curves, with their intervals."""
        panels = [
            Panel(title, self.curves[measure], self.unfiltered[measure].value)
            for measure, title in MEASURES.items()
        ]
        return line_plot(panels, LIMITS, "words kept by retrieval", "no retrieval")

    def __str__(self) -> str:
        curves = [self._curves(measure) for measure in MEASURES]
        parts = [self._explanation(), *curves, self._direct(), self._sizes(), self.signature]
        return "\n\n".join(parts)

    def _explanation(self) -> str:
        gain, fall = self.gain.difference, self.fall.difference
        text = (
            f"Retrieving {LIMITS[0]} words by the question changes KLSum's {MEASURES[JUDGED_BY]} "
            f"of {self.unfiltered[JUDGED_BY].value:.1f} by {gain.value:+z.1f} (95% interval "
            f"{interval(gain)}). From there to {LIMITS[-1]:,} words, it falls by "
            f"{fall.value:z.1f} ({interval(fall)})."
        )
        if (words := median(cluster.words for cluster in self.clusters)) <= LIMITS[-1]:
            text += (
                f" A typical cluster has only {words:,.0f} words, so the curves are bound to be "
                "flat beyond that."
            )
        return f"{_VERDICTS[self.verdict]}\n{textwrap.fill(text, 100)}"

    def _curves(self, measure: str) -> str:
        rows = [
            [model, *(point.value for point in curve), self.unfiltered[measure].value]
            for model, curve in self.curves[measure].items()
        ]
        return table([[f"{MEASURES[measure]:<16}", *LIMITS, "all"], *rows])

    def _direct(self) -> str:
        figures = {
            "Sentences with a term of the question, %": [q.direct for q in self.questions],
            "With oracle expansion, %": [q.expanded for q in self.questions],
            "KL of the references from the cluster, bits": [q.divergence for q in self.questions],
        }
        rows = [[name, min(each), mean(each), max(each)] for name, each in figures.items()]
        return table([["", "min", "mean", "max"], *rows])

    def _sizes(self) -> str:
        def cells(cluster: ClusterProfile) -> list[object]:
            sizes = map(astuple, (cluster.documents, cluster.questions, cluster.references))
            pairs = [(count, f"{terms:,}/{distinct:,}") for count, terms, distinct in sizes]
            return [cluster.name, f"{cluster.sentences:,}", *(c for pair in pairs for c in pair)]

        terms = "terms/distinct"
        head = ["Cluster", "sentences", "documents", terms, "questions", terms, "references", terms]
        return table([head, *map(cells, self.clusters)])
