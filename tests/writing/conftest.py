import io
from dataclasses import replace

import pytest

from excerpta.document import Document, Location, Sentence, collapse
from excerpta.summary import Excerpt, Summary
from excerpta.writing import write


def make_document(name, texts, **location):
    sentences, start = [], 0
    for index, text in enumerate(texts):
        place = {"start": start, "end": start + len(text), "location": Location(**location)}
        sentences.append(Sentence(index=index, text=collapse(text), paragraph=index, **place))
        start += len(text) + 1
    return Document(id=name, text="\n".join(texts), sentences=tuple(sentences))


def make_excerpt(document, index, *topics, **fields):
    sentence = document.sentences[index]
    whole = Excerpt(
        text=sentence.text,
        document=document.id,
        sentence=index,
        start=sentence.start,
        end=sentence.end,
        location=sentence.location,
        role="selected" if topics else "context",
        topics=dict.fromkeys(topics, 0.75),
    )
    return replace(whole, **fields)


@pytest.fixture(scope="session")
def render():
    def call(summaries, format_name, **options):
        stream = io.BytesIO()
        write(iter(summaries), format_name, stream, **options)
        return stream.getvalue()

    return call


@pytest.fixture(scope="session")
def quoting():
    """A summary that quotes `texts`, with `label` as its document, topic, section and warning."""

    def make(*texts, label="notes", question=False):
        document = make_document(label, texts, section=label, speaker=label)
        return Summary(
            document=None if question else label,
            question=label if question else None,
            topics=(label,),
            excerpts=tuple(make_excerpt(document, i, label) for i in range(len(texts))),
            warnings=() if label == "notes" else (label,),
            sources={label: document},
        )

    return make


@pytest.fixture(scope="session")
def lease():
    """Covered topics, context, a cut excerpt, a close call and a topic with no room left."""
    texts = [
        "Ilse Brannock lets the flat.",
        "The stairs are steep.",
        "She asks €840 a month.",
        "Bicycles stay outside.",
        "As a rule the deposit is two months of rent, paid in advance.",
    ]
    document = make_document("lease.pdf", texts, page=2, section="3.1 Rent")
    start = document.text.index("the deposit")
    part = {"text": "the deposit is two months", "start": start, "end": start + 25, "cut": True}
    return Summary(
        document="lease.pdf",
        topics=("rent", "deposit", "pets", "parking", "stairs"),
        excerpts=(
            make_excerpt(document, 0, supports=(2,)),
            make_excerpt(document, 2, "rent"),
            make_excerpt(document, 4, "deposit", **part),
        ),
        not_covered=("pets", "parking"),
        close_calls={"parking": make_excerpt(document, 3, "parking", role="nearest")},
        warnings=("Page 3 is a scan.",),
        sources={"lease.pdf": document},
    )


@pytest.fixture(scope="session")
def failure():
    return Summary(document="scan.pdf", error="scan.pdf: It has no text.")


@pytest.fixture(scope="session")
def answers():
    talk = make_document("talk.vtt", ["The dam leaks.", "It is old."], time="0:12", speaker="Ana")
    filler = [f"Gauge {n} was read." for n in range(9)]
    log = make_document("log.csv", [*filler, "Seepage has doubled."], row=7)
    question = "Is the dam safe?"
    found = Summary(
        question=question,
        topics=(question,),
        excerpts=(
            make_excerpt(talk, 0, question, supports=(1,)),
            make_excerpt(talk, 1, question),
            make_excerpt(log, 9, question),
        ),
        sources={"talk.vtt": talk, "log.csv": log},
    )
    return [found, Summary(question="Who pays?", topics=("Who pays?",), not_covered=("Who pays?",))]
