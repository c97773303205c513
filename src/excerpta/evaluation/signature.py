"""The one line that says how a figure was made."""

import hashlib
import json
from collections.abc import Mapping, Sequence

import excerpta
from excerpta.evaluation.items import Item, by_cluster
from excerpta.metrics.bootstrap import RESAMPLES, SEED
from excerpta.options import OptionArguments


def signature(
    items: Sequence[Item], options: OptionArguments, settings: Mapping[str, object]
) -> str:
    """`name:value` pairs: those of `settings` that are set, the options, the data, the version."""
    limits = {name: options.get(name) for name in ("sentences", "words", "ratio")}
    budget = next((f"{name}={limit}" for name, limit in limits.items() if limit), "default")
    fields = {
        **settings,
        "budget": budget + (",own-length" if options.get("length") else ""),
        "context": "auto" if options.get("context", True) else "off",
        "always-answer": "yes" if options.get("always_answer") else "no",
        "data": f"{len(items)}@{_fingerprint(items)}",
        "bootstrap": f"{RESAMPLES},seed={SEED}",
        "excerpta": excerpta.__version__,
    }
    return "|".join(f"{name}:{value}" for name, value in fields.items() if value)


def _fingerprint(items: Sequence[Item]) -> str:
    digest = hashlib.sha256()
    for cluster, group in by_cluster(items).items():
        texts = [document.text for document in cluster.documents]
        answers = [(item.question, item.references, item.marks) for item in group]
        digest.update(json.dumps([texts, answers], default=sorted).encode())
    return digest.hexdigest()[:8]
