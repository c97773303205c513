"""A document compressor for LangChain."""

from collections.abc import Sequence

from excerpta.extras import require

try:
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document
except ImportError:
    require("langchain", "langchain_core", purpose="The LangChain adapter")
    raise

from excerpta.integrations.trimming import Trimmer

__all__ = ["ExcerptaCompressor"]


class ExcerptaCompressor(Trimmer, BaseDocumentCompressor):
    """Cuts documents down to the sentences that answer the query, and drops those with none.

    It takes `words`, `length`, `sentences` and `context` as `excerpta.ask` does, and a
    `summarizer`. `metadata["excerpta"]` says where each kept sentence stood in its document.
    """

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks = None
    ) -> list[Document]:
        """Trimmed copies, in the order given. With an empty query, the documents as they are."""
        if not query.strip():
            return list(documents)
        kept = self._trim(query, [document.page_content for document in documents])
        return [
            documents[position].model_copy(
                update={
                    "page_content": trimmed.text,
                    "metadata": documents[position].metadata | trimmed.metadata,
                }
            )
            for position, trimmed in kept.items()
        ]
