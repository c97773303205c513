"""Word match: how well each sentence, or its heading, meets a few words. It runs no transformer."""

import numpy as np

from excerpta.corpus.lexicon import Lexicon
from excerpta.corpus.pool import Floats, Pool, Positions
from excerpta.document import Sentence
from excerpta.encoders import TextEncoder
from excerpta.text.language import detect_language
from excerpta.text.stop_words import STOP_WORDS
from excerpta.text.words import stem, stems, words
from excerpta.topic import Focus

# These words frame a request; they say nothing of its subject.
_FRAMING = frozenset(
    """
    summarize summarise summary discuss discussed discussing discussion discussions think thought
    say said says talk talked talking mention mentioned mentions tell describe explain regarding
    """.split()
)
UNRELATED = -10.0
"""Below this, the cross-encoder has found no link at all between a text and a query."""
_STRAYS = 0.05  # a share of the documents
_WORDS_READ = 110
_CHANCE = 0.5  # unrelated words reach about this likeness


def subject_words(text: str) -> list[str]:
    """The distinct words that say what `text` is about; all of them, if none does."""
    distinct = list(dict.fromkeys(words(text)))
    content = [word for word in distinct if word not in STOP_WORDS]
    return [word for word in content if word not in _FRAMING] or content or distinct or [text]


def sentence_matches(wanted: list[str], pool: Pool, encoder: TextEncoder) -> Floats:
    """(wanted, sentences): each word's likeness to the sentence's closest word."""
    lexicon = Lexicon.of(pool)
    return lexicon.best_in_sentence(lexicon.likeness(wanted, encoder))


def heading_matches(wanted: list[str], pool: Pool, encoder: TextEncoder) -> Floats:
    """(wanted, sentences): how far each word counts as being in the heading above."""
    sections = [sentence.location.section or "" for sentence in pool]
    numbers = {section: number for number, section in enumerate(dict.fromkeys(sections))}
    lexicon = pool.cached("headings", lambda: Lexicon(list(numbers), pool.language))
    matches = lexicon.best_in_sentence(lexicon.likeness(wanted, encoder))
    return beyond_chance(matches)[:, [numbers[section] for section in sections]]


def beyond_chance(matches: Floats) -> Floats:
    """Matches as counts: 1 for the word itself, less for a related one, else 0."""
    return np.where(matches > _CHANCE, matches**2, 0)


def rarity(counts: Floats) -> Floats:
    """Counts (wanted, units) to one weight a word, adding up to 1: BM25's idf."""
    found = np.minimum(counts, 1).sum(axis=1)
    idf = np.log1p((counts.shape[1] - found + 0.5) / (found + 0.5))
    return np.asarray(idf / idf.sum())


def best_few(scores: Floats, count: int) -> Positions:
    """The indices of the highest scores, best first; of equals, the earlier."""
    return np.argsort(-scores, kind="stable")[:count]


def model_language(focus: Focus, pool: Pool) -> str:
    """English, if English models will do for both the focus and the documents; else the other."""
    foreign = pool.cached(model_language, lambda: _foreign_language(pool))
    return foreign or detect_language(focus.query)


def _foreign_language(pool: Pool) -> str | None:
    """A language other than English, if such documents are more than strays."""
    others = [document.language for document in pool.documents if document.language != "en"]
    if pool.language != "en":
        return pool.language
    return others[0] if len(others) > _STRAYS * len(pool.documents) else None


def telling_part(sentence: Sentence, wanted: list[str]) -> str:
    """What the cross-encoder reads of a sentence.

    That is its heading too if that has a wanted word, and of a very long sentence only the part
    that has most of them.
    """
    sought = {stem(word) for word in wanted}
    pieces, step = sentence.text.split(), _WORDS_READ // 2
    text = sentence.text
    if len(pieces) > _WORDS_READ:
        parts = (
            " ".join(pieces[at : at + _WORDS_READ]) for at in range(0, len(pieces) - step, step)
        )
        text = max(parts, key=lambda part: len(sought.intersection(stems(part))))
    section = sentence.location.section or ""
    return f"{section}: {text}" if sought.intersection(stems(section)) else text
