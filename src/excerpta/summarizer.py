"""The library's front door: texts, topics and options in, summaries out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from excerpta import pipeline
from excerpta.corpus.index import Index, open_index
from excerpta.corpus.index.answering import Candidates
from excerpta.corpus.pool import Pool
from excerpta.document import Document, collapse
from excerpta.encoders import Encoder, Encoders
from excerpta.errors import UsageError
from excerpta.methods import DEFAULT_METHOD, Method, build_method
from excerpta.options import OptionArguments, Options
from excerpta.reading import from_record, from_text
from excerpta.reading.ids import with_distinct_ids
from excerpta.scoring.scorer import Scorer
from excerpta.selection.selector import BestFirst
from excerpta.summary import Summary
from excerpta.topic import Focus, Topic, choose_topics

Source = str | Mapping[str, Any] | Document
"""A text (never a path), an input record, or a document from `read`."""
Corpus = Source | Index | Iterable[Source | Index]
Topics = str | Topic | Iterable[str | Topic] | None
Place = str | PathLike[str]


class Summarizer:
    """A method and its models, ready for many calls. Threads may share one.

    Give at most one of `method` (a preset's name), `model` (a folder that `learn` wrote) and
    `scorer` (your own). `encoder` and `reranker` are Hugging Face names or folders; `encoder` may
    also be an object of your own. `device` is "cpu" or "cuda".
    """

    def __init__(
        self,
        method: str | Method | None = None,
        *,
        model: Place | None = None,
        scorer: Scorer | None = None,
        encoder: Place | Encoder | None = None,
        reranker: Place | None = None,
        device: str = "cpu",
    ) -> None:
        if sum(part is not None for part in (method, model, scorer)) > 1:
            raise UsageError("Give only one of a method, a model and a scorer.")
        encoders = Encoders(encoder, reranker, device)
        self.topics: tuple[Topic, ...] = ()
        """The topics of the learned model, if there is one."""
        if model is not None:
            from excerpta.scoring.stored import load_model

            learned = load_model(Path(model), encoders)
            self.topics = learned.topics
            method = _ranked_by(learned.scorer, calibrated=learned.calibrated)
        elif scorer is not None:
            method = _ranked_by(scorer, calibrated=True)
        if not isinstance(method, Method):
            method = build_method(method or DEFAULT_METHOD, encoders)
        self._method = method

    def summarize(
        self, document: Source, topics: Topics = None, **options: Unpack[OptionArguments]
    ) -> Summary:
        """The sentences of one document for each topic; with no topic, a general summary."""
        settings = Options(**options)
        wanted = choose_topics(topics, self.topics, only_known=bool(self.topics))
        source = _as_document(document, "text")
        references = _references(source)
        foci = [Focus.on(topic, references) for topic in wanted] or [Focus.general(references)]
        summary = pipeline.run(self._method, foci, Pool([source]), settings)
        return replace(
            summary,
            document=source.id,
            metadata=source.metadata,
            warnings=source.warnings + summary.warnings,
            sources={source.id: source},
        )

    def ask(
        self,
        question: str,
        documents: Corpus,
        **options: Unpack[OptionArguments],
    ) -> Summary:
        """The sentences that answer a question, drawn from all the documents."""
        return next(self.ask_each([question], documents, **options))

    def ask_each(
        self,
        questions: Iterable[str | Focus],
        documents: Corpus,
        **options: Unpack[OptionArguments],
    ) -> Iterator[Summary]:
        """One answer for each question. Documents are prepared once; an index is searched anew."""
        if self.topics:
            raise UsageError("A learned model knows topics, not questions. Ask without the model.")
        settings = replace(Options(**options), scores=False)
        foci = [
            q if isinstance(q, Focus) else Focus.question(q)
            for q in ([questions] if isinstance(questions, str) else questions)
        ]
        sources = _as_sources(documents)
        pool = Pool([source for source in sources if isinstance(source, Document)])
        for focus in foci:
            if len(pool.documents) == len(sources):
                answer = pipeline.run(self._method, [focus], pool, settings)
            else:
                answer = self._ask_indexes(focus, sources, settings)
            yield replace(answer, question=focus.name)

    def _ask_indexes(
        self, focus: Focus, sources: Sequence[Document | Index], options: Options
    ) -> Summary:
        with ExitStack() as stack:
            found = Candidates(
                focus.query,
                [
                    stack.enter_context(open_index(s)) if isinstance(s, Index) else s
                    for s in sources
                ],
            )
            return found.cite(pipeline.run(self._method, [focus], found.pool, options))


def summarize(
    document: Source,
    topics: Topics = None,
    *,
    method: str | None = None,
    model: Place | None = None,
    **options: Unpack[OptionArguments],
) -> Summary:
    """Summarize one document by topics such as "ruling: what the court decided", or in general."""
    return Summarizer(method, model=model).summarize(document, topics, **options)


def ask(
    question: str,
    documents: Corpus,
    *,
    method: str | None = None,
    **options: Unpack[OptionArguments],
) -> Summary:
    """Answer a question with sentences from the documents."""
    return Summarizer(method).ask(question, documents, **options)


def _ranked_by(scorer: Scorer, *, calibrated: bool) -> Method:
    return Method(scorer=scorer, selector=BestFirst(), calibrated=calibrated, drop_repeats=True)


def _as_sources(corpus: Corpus) -> list[Document | Index]:
    single = isinstance(corpus, str | Mapping | Index) or not isinstance(corpus, Iterable)
    given: list[Any] = [corpus] if single else list(corpus)  # type: ignore[arg-type]
    documents = (
        _as_document(source, f"text {number}")
        for number, source in enumerate(given, start=1)
        if not isinstance(source, Index)
    )
    distinct = (item for item in with_distinct_ids(documents) if isinstance(item, Document))
    return [source if isinstance(source, Index) else next(distinct) for source in given]


def _as_document(source: Source, default_id: str) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, str):
        return from_text(source, default_id)
    if isinstance(source, Mapping):
        return from_record(source, default_id)
    raise UsageError(
        f"A document is a str of text, a record or a Document, not a {type(source).__name__}. "
        "For files, loop over excerpta.read(path)."
    )


def _references(document: Document) -> Sequence[str]:
    """A record's `summary`, which only the upper bounds read."""
    summary = document.metadata.get("summary")
    if isinstance(summary, list | tuple) and all(isinstance(line, str) for line in summary):
        summary = "\n".join(map(collapse, summary))
    return [summary] if isinstance(summary, str) and summary.strip() else []
