"""Write a concentrated twin of a data set: each question with its relevant documents alone.

    python benchmarks/concentrated_control.py data/tdqfs/queries.jsonl > control.jsonl
    excerpta concentration control.jsonl

A question's relevant documents are those that its references draw on. TD-QFS's references are
largely copied, so that shows in a run of eight words which they share with the document.
"""

import json
import sys

from excerpta.evaluation.datasets import load_items
from excerpta.evaluation.items import by_cluster
from excerpta.text.words import words

RUN = 8


def runs(text):
    found = words(text)
    return {tuple(found[at : at + RUN]) for at in range(len(found) - RUN + 1)}


def main(data):
    for cluster, items in by_cluster(load_items(data)).items():
        held = [runs(document.text) for document in cluster.documents]
        for item in items:
            copied = set().union(*map(runs, item.references))
            documents = [
                {"id": document.id, "text": document.text}
                for document, own in zip(cluster.documents, held, strict=True)
                if own & copied
            ]
            if not documents:
                print(f"{item.id}: left out, as it draws on no document", file=sys.stderr)
                continue
            fields = {"question": item.question, "references": item.references}
            print(json.dumps({"id": item.id, **fields, "documents": documents}))


if __name__ == "__main__":
    main(*sys.argv[1:])
