"""The peers, in their own environment: python peers.py TASK ARGUMENT... prints the seconds."""

import json
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCES = 6  # as many as three topics get from Excerpta


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def field(path: str, name: str) -> list:
    return [json.loads(line)[name] for line in Path(path).read_bytes().splitlines()]


def bert_summarizer() -> Callable[[str], str]:
    """bert-extractive-summarizer's variant that encodes a document's sentences in batches."""
    from summarizer.sbert import SBertSummarizer

    summarizer = SBertSummarizer(MODEL)
    return lambda text: summarizer(text, num_sentences=SENTENCES)


def fetch() -> float:
    """Downloads the model, and has Python compile what the tasks import."""
    import sumy.summarizers.lex_rank  # noqa: F401

    return timed(bert_summarizer)


def article(path: str) -> float:
    return timed(lambda: bert_summarizer()(Path(path).read_text(encoding="utf-8")))


def articles(warm_up: str, path: str, step: str) -> float:
    """The time for all the articles, from every `step`th by length."""
    summarize, texts = bert_summarizer(), sorted(field(path, "text"), key=len)
    list(map(summarize, field(warm_up, "text")))
    sample = texts[int(step) // 2 :: int(step)] or texts
    return timed(lambda: list(map(summarize, sample))) * len(texts) / len(sample)


def lexrank(path: str) -> float:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    class Words:  # sumy's own tokenizer is slower, and needs NLTK's data
        to_words = staticmethod(re.compile(r"\w+").findall)

    (texts,) = field(path, "sentences")
    document = ObjectDocumentModel([Paragraph([Sentence(text, Words) for text in texts])])
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return timed(lambda: summarizer(document, 10))


def embed_and_rank(path: str, question: str) -> float:
    """It is given the sentences ready split. Only the encoding is in the printed time."""
    from sentence_transformers import SentenceTransformer

    model, (texts,) = SentenceTransformer(MODEL), field(path, "sentences")
    asked = model.encode(question, normalize_embeddings=True)
    return timed(lambda: (model.encode(texts, normalize_embeddings=True) @ asked).argsort())


print(globals()[sys.argv[1]](*sys.argv[2:]))
