"""Summaries by topic and answers to questions, in the documents' own sentences.

The names in `__all__` are the public API, with the two adapters in `excerpta.integrations`.
Everything else is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from excerpta.corpus.index import Index
    from excerpta.corpus.paths import read
    from excerpta.document import Document, Location, Sentence
    from excerpta.encoders import Encoder
    from excerpta.errors import ExcerptaError
    from excerpta.evaluation.comparison import evaluate
    from excerpta.evaluation.concentration import concentration
    from excerpta.learning import learn
    from excerpta.learning.discovery import discover_domains, discover_topics
    from excerpta.scoring.scorer import Scorer
    from excerpta.summarizer import Summarizer, ask, summarize
    from excerpta.summary import Excerpt, Summary
    from excerpta.topic import Topic
    from excerpta.topic_file import load_topics

__version__ = "0.1.0"
__all__ = [
    "Document",
    "Encoder",
    "Excerpt",
    "ExcerptaError",
    "Index",
    "Location",
    "Scorer",
    "Sentence",
    "Summarizer",
    "Summary",
    "Topic",
    "ask",
    "concentration",
    "discover_domains",
    "discover_topics",
    "evaluate",
    "learn",
    "load_topics",
    "read",
    "summarize",
]

# Names load on first use, so that `import excerpta` and `--help` do not wait for NumPy.
_HOMES = {
    "Document": "document",
    "Encoder": "encoders",
    "Excerpt": "summary",
    "ExcerptaError": "errors",
    "Location": "document",
    "Scorer": "scoring.scorer",
    "Sentence": "document",
    "Summarizer": "summarizer",
    "Summary": "summary",
    "Topic": "topic",
    "ask": "summarizer",
    "load_topics": "topic_file",
    "read": "corpus.paths",
    "Index": "corpus.index",
    "concentration": "evaluation.concentration",
    "discover_domains": "learning.discovery",
    "discover_topics": "learning.discovery",
    "evaluate": "evaluation.comparison",
    "learn": "learning",
    "summarize": "summarizer",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'excerpta' has no attribute {name!r}")
        return getattr(import_module(f"excerpta.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
