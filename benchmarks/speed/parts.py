"""What is measured. Both sides of a ratio are in one part, so they run one after the other."""

import json
from collections.abc import Iterator

from bench import INDEX_SIZES, TOPICS, Bench, median
from report import Row

BERT = "bert-extractive-summarizer"
QUESTION = "What triggers asthma?"
DESCRIBED = [flag for name, text in TOPICS.items() for flag in ("-t", f"{name}: {text}")]
NAMED = [flag for name in TOPICS for flag in ("-t", name)]


def articles(bench: Bench) -> Iterator[Row]:
    files = (bench.inputs / "warm-up.jsonl", bench.inputs / "articles.jsonl")
    model = bench.model()
    peer = bench.peer("articles", *files, bench.peer_step)
    name = BERT + f", from 1 article in {bench.peer_step}" * (bench.peer_step > 1)
    work = f"{bench.size(200)} articles, three topics"
    untrained = bench.warm("command", "summarize", *files, *DESCRIBED)
    yield Row(f"{work}, no training", untrained, peer, name, at_least=4)
    # One run is so short that it varies by a quarter.
    learned = median(
        lambda: bench.warm("command", "summarize", *files, "--model", model, *NAMED), 5
    )
    yield Row(f"{work}, a learned model", learned, peer, name, at_least=20)


def cold(bench: Bench) -> Iterator[Row]:
    article = bench.inputs / "article.txt"
    ours = median(lambda: bench.cold("summarize", article, *DESCRIBED), 5)
    peer = median(lambda: bench.peer("article", article, cold=True), 3)
    yield Row("One article, from a cold process", ours, peer, BERT, at_least=8)
    yield Row("`excerpta summarize --help`", median(lambda: bench.cold("summarize", "--help"), 5))


def classic(bench: Bench) -> Iterator[Row]:
    files = (bench.inputs / "warm-up.jsonl", bench.inputs / "long.jsonl")
    peer = bench.peer("lexrank", files[1])
    for method in ("lexrank", "klsum"):
        ours = bench.warm("command", "summarize", *files, "--method", method, "--sentences", 10)
        work = f"`{method}` on {bench.size(2_000):,} sentences"
        yield Row(work, ours, peer, "sumy's LexRank", at_least=50)


def question(bench: Bench) -> Iterator[Row]:
    corpus, sentences = bench.inputs / "tdqfs.jsonl", bench.inputs / "tdqfs-sentences.jsonl"
    ours = median(lambda: bench.cold("ask", QUESTION, corpus), 3)
    peer = bench.peer("embed_and_rank", sentences, QUESTION, cold=True)
    name = "sentence-transformers on every sentence"
    yield Row("One question on all of TD-QFS, cold", ours, peer, name, at_least=8)
    listing = bench.inputs / "questions.txt"
    work = f"{bench.size(40)} questions on all of TD-QFS, cold"
    yield Row(work, bench.cold("ask", f"@{listing}", corpus))


def encoder(bench: Bench) -> Iterator[Row]:
    path = bench.inputs / "long.jsonl"
    count = len(json.loads(path.read_bytes())["sentences"])
    ours, peer = bench.warm("encode", path), bench.peer("embed_and_rank", path, QUESTION)
    yield Row(f"The bare encoder on {count:,} sentences", ours, peer, "sentence-transformers")


def index(bench: Bench) -> Iterator[Row]:
    small, large = map(bench.index, INDEX_SIZES)
    sizes = "{:,} and {:,} sentences".format(*map(bench.size, INDEX_SIZES))
    listing = bench.inputs / "questions.txt"
    warm = [bench.warm("questions", listing, folder) for folder in (small, large)]
    yield Row(f"The median question on an index of {sizes}", *warm, at_most=1.5)
    started = [median(lambda f=f: bench.cold("ask", QUESTION, f), 3) for f in (small, large)]
    yield Row(f"One question, cold, on an index of {sizes}", *started, at_most=1.5)


def growth(bench: Bench) -> Iterator[Row]:
    for work, sizes, command in (
        ("Indexing", (10_000, 100_000), ["index"]),
        ("A batch with `lead` on", (10_000, 100_000), ["summarize", "--method", "lead"]),
        ("A batch with three topics on", (1_000, 10_000), ["summarize", *DESCRIBED]),
    ):
        name, *flags = command
        costs = [
            bench.warm("command", name, bench.inputs / "warm-up.jsonl", bench.archive(n), *flags)
            for n in sizes
        ]
        label = "{} {:,} and {:,} sentences".format(work, *map(bench.size, sizes))
        yield Row(label, *costs, at_most=12)


PARTS = {
    part.__name__: part for part in (articles, cold, classic, question, encoder, index, growth)
}
