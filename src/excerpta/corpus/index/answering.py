"""A question's pool when indexes are among the sources, and the way back to what is stored."""

from collections.abc import Sequence
from dataclasses import replace

from excerpta.corpus.index.snapshot import Extract, Snapshot
from excerpta.corpus.pool import Pool
from excerpta.document import Document
from excerpta.reading.ids import with_distinct_ids
from excerpta.summary import Excerpt, Summary


class Candidates:
    """The given documents, and in each index's place what it finds for the question."""

    def __init__(self, question: str, sources: Sequence[Document | Snapshot]) -> None:
        self._snapshots = [source for source in sources if isinstance(source, Snapshot)]
        found: list[tuple[Document, tuple[Snapshot, Extract] | None]] = []
        for source in sources:
            if isinstance(source, Document):
                found.append((source, None))
            else:
                found += [(e.document, (source, e)) for e in source.extracts(question)]
        renamed = with_distinct_ids(document for document, _ in found)
        documents = [document for document in renamed if isinstance(document, Document)]
        self.pool = Pool(documents)
        self._stored = {
            document.id: (home[0], replace(home[1], document=document))
            for document, (_, home) in zip(documents, found, strict=True)
            if home
        }

    def cite(self, answer: Summary) -> Summary:
        """`answer` with the whole documents' indices and offsets, and what is out of date."""
        sources = dict(answer.sources)
        warnings = [warning for snapshot in self._snapshots for warning in snapshot.warnings()]
        for name in filter(self._stored.__contains__, answer.sources):
            snapshot, extract = self._stored[name]
            warnings += snapshot.change_behind(extract)
            if whole := snapshot.whole(extract):
                sources[name] = whole
            else:
                del sources[name]
        return replace(
            answer,
            excerpts=tuple(map(self._moved, answer.excerpts)),
            close_calls={name: self._moved(near) for name, near in answer.close_calls.items()},
            warnings=answer.warnings + tuple(dict.fromkeys(warnings)),
            sources=sources,
        )

    def _moved(self, excerpt: Excerpt) -> Excerpt:
        if excerpt.document not in self._stored:
            return excerpt
        _, extract = self._stored[excerpt.document]
        index, start = extract.origins[excerpt.sentence]
        shift = start - extract.document.sentences[excerpt.sentence].start
        return replace(
            excerpt,
            sentence=index,
            start=excerpt.start + shift,
            end=excerpt.end + shift,
            supports=tuple(extract.origins[other][0] for other in excerpt.supports),
        )
