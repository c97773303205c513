"""Fit the pronoun model that ships as src/excerpta/selection/context/pronouns.json.

    python scripts/train_pronouns.py data/            fit on all the training data, and write it
    python scripts/train_pronouns.py data/ --folds 6  cross-validate by document; write nothing

The folder holds gum/train.jsonl and gap/train.jsonl, which docs/context.md describes and credits.
"""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from excerpta.document import Document, Sentence
from excerpta.reading import from_text
from excerpta.selection.context import needs, pronouns
from excerpta.selection.context.features import candidates, features_of_nothing
from excerpta.selection.context.grammar import worth_resolving
from excerpta.selection.context.lexicon import PREPOSITIONS, PRONOUNS
from excerpta.selection.context.mentions import parse

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "benchmarks"))
from gum import Repairs, gum_document

PENALTY = 3.0
GAP_WEIGHT = 0.05
RAREST_FEATURE = 8
SMALLEST_WEIGHT = 0.05
# A feature's weight for a group is the sum of its weights at these levels, so rare groups borrow.
LEVELS = {
    "he": ("any", "person", "he"),
    "she": ("any", "person", "she"),
    "it": ("any", "thing", "it"),
    "they": ("any", "thing", "they"),
}
CREDIT = (
    "Fitted on GUM (Zeldes 2017; annotations CC BY 4.0) and GAP (Webster, Recasens, Axelrod and "
    "Baldridge 2018; Apache-2.0) by scripts/train_pronouns.py."
)
HEAD_ENDS = re.compile(rf"[,(]| (?:{'|'.join(PREPOSITIONS)}|who|which|that) ")


@dataclass
class Example:
    """One pronoun: the features of each choice, "nothing" first, and which choices are right."""

    group: str
    choices: list[list[str]]
    right: list[bool]
    weight: float = 1.0


def read(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def gum_examples(record: dict) -> Iterator[Example]:
    document = gum_document(record)
    entity_at = {
        mention["start"]: entity
        for entity in record["entities"]
        for mention in entity["mentions"]
        if mention["pronoun"]
    }
    offsets = [
        [start + offset for offset in parse(document, sentence).offsets()]
        for sentence, (start, _) in zip(document.sentences, record["sentence_spans"], strict=True)
    ]
    for sentence in document.sentences:
        for at in worth_resolving(parse(document, sentence)):
            entity = entity_at.get(offsets[sentence.index][at], {"mentions": []})
            names = [mention for mention in entity["mentions"] if not mention["pronoun"]]
            found = list(candidates(document, sentence, at))
            spans = [head_span(name) for name in names]
            right = [any(offsets[c.sentence][c.mention.last] in s for s in spans) for c in found]
            named = {name["sentence"] for name in names if name["sentence"] < sentence.index}
            if not any(right):  # the name is a clause, or was not found as a mention
                right = [c.sentence in named for c in found]
            if any(right) or not named:
                yield example(document, sentence, at, found, right)


def head_span(mention: dict) -> range:
    """A mention up to its first preposition or clause: "the son" of "the son of a painter"."""
    end = HEAD_ENDS.search(mention["text"])
    return range(mention["start"], mention["start"] + end.start() if end else mention["end"])


def gap_examples(record: dict) -> Iterator[Example]:
    names = {w.lower() for c in record["candidates"] if c["corefers"] for w in c["text"].split()}
    document = from_text(record["text"], record["id"])
    for sentence in document.sentences:
        own = parse(document, sentence)
        offsets = own.offsets()
        for at in own.pronouns:
            if sentence.start + offsets[at] == record["pronoun"]["start"]:
                found = list(candidates(document, sentence, at))
                right = [candidate.mention.head in names for candidate in found]
                if any(right):
                    made = example(document, sentence, at, found, right)
                    # GAP chose hard pronouns near two names. Features of its own absorb that bias.
                    for choice, candidate in zip(made.choices[1:], found, strict=True):
                        choice.append(f"GAP,{min(sentence.index - candidate.sentence, 3)}")
                        choice.append(f"GAP,{candidate.mention.kind}")
                    made.weight = GAP_WEIGHT
                    yield made


def example(
    document: Document, sentence: Sentence, at: int, found: list, right: list[bool]
) -> Example:
    own = parse(document, sentence)
    # What its own sentence names needs no context, wherever else it is named.
    inside = [r and c.sentence == sentence.index for c, r in zip(found, right, strict=True)]
    choices = [candidate.features for candidate in found]
    return Example(
        PRONOUNS[own.lower[at]],
        [features_of_nothing(own, at), *choices],
        [not any(right), *(inside if any(inside) else right)],
    )


def fit(examples: list[Example]) -> dict[str, dict[str, float]]:
    """Maximise the probability of the right choices together, with an L2 penalty."""
    counts = Counter(f for e in examples for f in {f for choice in e.choices for f in choice})
    features = sorted(feature for feature, count in counts.items() if count >= RAREST_FEATURE)
    column = {feature: place for place, feature in enumerate(features)}
    groups, levels = list(LEVELS), sorted({level for own in LEVELS.values() for level in own})
    sharing = np.array([[level in LEVELS[group] for level in levels] for group in groups], float)
    rows = [
        [groups.index(e.group) * len(features) + column[f] for f in choice if f in column]
        for e in examples
        for choice in e.choices
    ]
    ends = np.cumsum([0, *map(len, rows)])
    shape = len(rows), len(groups) * len(features)
    matrix = csr_matrix((np.ones(ends[-1]), np.concatenate(rows).astype(int), ends), shape)
    owner = np.repeat(np.arange(len(examples)), [len(e.choices) for e in examples])
    right = np.concatenate([e.right for e in examples])
    weight = np.array([e.weight for e in examples])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(matrix @ (sharing @ flat.reshape(len(levels), -1)).ravel())
        every, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        error = weight[owner] * odds * (1 / every[owner] - right / good[owner])
        slope = sharing.T @ (matrix.T @ error).reshape(len(groups), -1)
        value = weight @ np.log(every / good) + PENALTY * flat @ flat
        return value, slope.ravel() + 2 * PENALTY * flat

    start = np.zeros(len(levels) * len(features))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    return {
        group: {
            feature: round(float(value), 2)
            for feature, value in zip(features, values, strict=True)
            if abs(value) >= SMALLEST_WEIGHT and not feature.startswith("GAP")
        }
        for group, values in zip(groups, sharing @ best.reshape(len(levels), -1), strict=True)
    }


def cross_validate(gum: list[dict], gap: list[Example], folds: int) -> None:
    examples = [list(gum_examples(record)) for record in gum]
    repairs = Repairs()
    for fold in range(folds):
        rest = [e for place, own in enumerate(examples) if place % folds != fold for e in own]
        weights = fit(rest + gap)
        repairs.measure(gum[fold::folds], partial(needs, weights=weights))
    print(repairs)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the pronoun model.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=int)
    arguments = parser.parse_args()
    gum = read(arguments.data / "gum/train.jsonl")
    gap = [e for record in read(arguments.data / "gap/train.jsonl") for e in gap_examples(record)]
    if arguments.folds:
        cross_validate(gum, gap, arguments.folds)
        return
    weights = fit([e for record in gum for e in gum_examples(record)] + gap)
    stored = {"version": 1, "credit": CREDIT, "weights": weights}
    path = Path(pronouns.__file__).with_suffix(".json")
    path.write_text(json.dumps(stored, indent=0) + "\n", encoding="utf-8")
    print(f"{path}: {sum(map(len, weights.values()))} weights")


if __name__ == "__main__":
    main()
