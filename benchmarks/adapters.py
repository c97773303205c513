"""What the adapters save and keep, beside LlamaIndex's SentenceEmbeddingOptimizer.

python benchmarks/adapters.py data/ --questions 10

Needs the `llamaindex` extra. Both adapters share their code, so only that one is run.
"""

import argparse
import json
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from llama_index.core.embeddings import BaseEmbedding
from llama_index.core.node_parser import SentenceSplitter
from llama_index.core.node_parser.text.utils import split_by_sentence_tokenizer_internal
from llama_index.core.postprocessor import SentenceEmbeddingOptimizer
from llama_index.core.schema import NodeWithScore, QueryBundle, TextNode
from nltk.tokenize import PunktSentenceTokenizer
from sklearn.feature_extraction.text import TfidfVectorizer

from excerpta.encoders import Encoders
from excerpta.integrations.llamaindex import ExcerptaPostprocessor
from excerpta.metrics.rouge import rouge, truncate
from excerpta.text.words import terms

PASSAGES = 20
OURS, PEER = "Excerpta", "optimizer, best sentence"
# LlamaIndex's own default, which it would load along with NLTK data that is not needed here.
PUNKT = PunktSentenceTokenizer()
Cutter = Callable[[str, list[str]], list[str]]


class Question(NamedTuple):
    text: str
    references: list[str]
    corpus: tuple[str, ...]


def read(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def tdqfs(data: Path) -> Iterator[Question]:
    """The two clusters that nothing was tuned on."""
    for cluster in ("lung_cancer", "obesity"):
        corpus = tuple(record["text"] for record in read(data / f"tdqfs/{cluster}.jsonl"))
        for record in read(data / "tdqfs/queries.jsonl"):
            if record["cluster"] == cluster:
                yield Question(record["query"], record["references"], corpus)


def qmsum(data: Path) -> Iterator[Question]:
    for meeting in read(data / "qmsum/eval.jsonl"):
        for record in meeting["queries"]:
            yield Question(record["query"], [record["reference"]], (meeting["text"],))


@cache
def retriever(corpus: tuple[str, ...], tokens: int) -> Callable[[str], list[str]]:
    """Tf-idf over LlamaIndex's own chunks."""
    splitter = SentenceSplitter(
        chunk_size=tokens,
        chunk_overlap=0,
        chunking_tokenizer_fn=partial(split_by_sentence_tokenizer_internal, tokenizer=PUNKT),
    )
    chunks = [chunk for text in corpus for chunk in splitter.split_text(text)]
    vectorizer = TfidfVectorizer(analyzer=terms, sublinear_tf=True)
    matrix = vectorizer.fit_transform(chunks)

    def retrieve(query: str) -> list[str]:
        scores = (matrix @ vectorizer.transform([query]).T).toarray().ravel()
        return [chunks[at] for at in np.argsort(-scores, kind="stable")[:PASSAGES]]

    return retrieve


class SameEncoder(BaseEmbedding):
    """Excerpta's encoder, on the same runtime, for the optimizer."""

    def _get_text_embeddings(self, texts: list[str]) -> list[list[float]]:
        return Encoders().encoder().encode(texts).tolist()

    def _get_text_embedding(self, text: str) -> list[float]:
        return self._get_text_embeddings([text])[0]

    def _get_query_embedding(self, query: str) -> list[float]:
        return self._get_text_embedding(query)

    async def _aget_query_embedding(self, query: str) -> list[float]:
        return self._get_text_embedding(query)


def nodes(passages: list[str]) -> list[NodeWithScore]:
    return [NodeWithScore(node=TextNode(text=passage)) for passage in passages]


def optimized(query: str, passages: list[str]) -> list[str]:
    """Each passage's best sentence: the least that the optimizer can keep without failing.

    It encodes every sentence whatever the cutoff, so its time holds for any setting.
    """
    optimizer = SentenceEmbeddingOptimizer(
        SameEncoder(), tokenizer_fn=PUNKT.tokenize, context_before=0, context_after=0
    )
    bundle, hits = QueryBundle(query), nodes(passages)
    for hit in hits:
        # Its cutoff is a share of the sentences, and one that rounds down to none keeps them all.
        optimizer.percentile_cutoff = 1.5 / len(PUNKT.tokenize(hit.text))
        optimizer.postprocess_nodes([hit], bundle)
    return [hit.text for hit in hits]


def cutters(words: int) -> dict[str, Cutter]:
    ours = ExcerptaPostprocessor(words=words)
    return {
        f"the first {words} words": lambda _, passages: [truncate("\n".join(passages), words)],
        PEER: optimized,
        OURS: lambda query, passages: [
            hit.text for hit in ours.postprocess_nodes(nodes(passages), query_str=query)
        ],
    }


def size_and_recall(passages: list[str], question: Question) -> list[float]:
    text = " ".join(passages)
    scores = rouge(text, question.references)
    return [len(text.split()), scores["1"].recall, scores["2"].recall]


def compare(name: str, questions: list[Question], tokens: int, words: int) -> None:
    rows = defaultdict(list)
    retrieved = []
    for question in questions:
        passages = retriever(question.corpus, tokens)(question.text)
        retrieved.append([*size_and_recall(passages, question), len(passages)])
        for system, cut in cutters(words).items():
            cpu, wall = time.process_time(), time.perf_counter()
            kept = cut(question.text, passages)
            times = [time.process_time() - cpu, time.perf_counter() - wall]
            rows[system].append([*size_and_recall(kept, question), *times, not kept])
            if system == PEER:  # it has no budget, and recall grows with length
                capped = size_and_recall([truncate("\n".join(kept), words)], question)
                rows[f"the same, cut at {words}"].append([*capped, *times, not kept])
    whole = np.mean(retrieved, axis=0)
    print(
        f"\n{name}, {len(questions)} questions; on average {whole[3]:.1f} passages of up to "
        f"{tokens} tokens, {whole[0]:,.0f} words in all\n"
        f"{'':26}  words  saved  R-1 kept  R-2 kept  CPU s  wall s  empty"
    )
    for system, measured in rows.items():
        size, unigrams, bigrams, cpu, wall, empty = np.mean(measured, axis=0)
        print(
            f"{system:26}{size:7.0f}{1 - size / whole[0]:7.1%}{unigrams / whole[1]:10.1%}"
            f"{bigrams / whole[2]:10.1%}{cpu:7.2f}{wall:8.2f}{empty:7.0%}"
        )
    ratio = mean(row[3] for row in rows[OURS]) / mean(row[3] for row in rows[PEER])
    print(f"Excerpta takes {ratio:.2f} of the optimizer's CPU time", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--questions", type=int, help="a seeded sample of each set; default: all")
    parser.add_argument("--tokens", type=int, nargs="+", default=[256, 1024], help="passage sizes")
    parser.add_argument("--words", type=int, default=250, help="Excerpta's budget")
    arguments = parser.parse_args()
    for cut in cutters(arguments.words).values():
        cut("Are the models warm?", ["The models are warm. They were loaded just now."])
    for name, source in {"TD-QFS": tdqfs, "QMSum": qmsum}.items():
        questions = list(source(arguments.data))
        random.Random(0).shuffle(questions)
        for tokens in arguments.tokens:
            compare(name, questions[: arguments.questions], tokens, arguments.words)


if __name__ == "__main__":
    main()
