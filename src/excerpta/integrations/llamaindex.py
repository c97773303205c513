"""A node postprocessor for LlamaIndex."""

from excerpta.extras import require

try:
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import (
        BaseNode,
        ImageNode,
        MetadataMode,
        Node,
        NodeWithScore,
        QueryBundle,
    )
except ImportError:
    require("llamaindex", "llama_index", purpose="The LlamaIndex adapter")
    raise

from excerpta.integrations.trimming import METADATA_KEY, Trimmed, Trimmer

__all__ = ["ExcerptaPostprocessor"]


class ExcerptaPostprocessor(Trimmer, BaseNodePostprocessor):
    """Cuts nodes down to the sentences that answer the query, and drops those with none.

    It takes `words`, `length`, `sentences` and `context` as `excerpta.ask` does, and a
    `summarizer`. `metadata["excerpta"]` says where each kept sentence stood in its node.
    """

    @classmethod
    def class_name(cls) -> str:
        return "ExcerptaPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        if query_bundle is None or not query_bundle.query_str.strip():
            return list(nodes)
        kept = self._trim(
            query_bundle.query_str,
            ["" if _has_media(hit.node) else hit.get_content(MetadataMode.NONE) for hit in nodes],
        )
        return [
            _trimmed_copy(hit, kept[position]) if position in kept else hit
            for position, hit in enumerate(nodes)
            if position in kept or _has_media(hit.node)
        ]


def _has_media(node: BaseNode) -> bool:
    """A picture or a recording cannot be judged by its text, so it passes untouched."""
    if isinstance(node, Node):
        return any((node.image_resource, node.audio_resource, node.video_resource))
    return isinstance(node, ImageNode)


def _trimmed_copy(hit: NodeWithScore, trimmed: Trimmed) -> NodeWithScore:
    """A copy, because a retriever may hand out the very nodes that it stores."""
    node = hit.node.model_copy()
    node.set_content(trimmed.text)
    node.metadata = node.metadata | trimmed.metadata
    # Otherwise the offsets would go into the prompt, and cost more than the cut saved.
    node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, METADATA_KEY]
    node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, METADATA_KEY]
    return hit.model_copy(update={"node": node})
