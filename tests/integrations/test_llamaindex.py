"""What only LlamaIndex has: query engines, prompts with metadata, and other kinds of node."""

import pytest

pytest.importorskip("llama_index.core")

from llama_index.core import Document, MockEmbedding, VectorStoreIndex
from llama_index.core.llms import MockLLM
from llama_index.core.schema import ImageNode, MediaResource, Node, NodeWithScore, TextNode
from llama_index.core.utils import get_tokenizer

from excerpta import Summarizer
from excerpta.integrations.llamaindex import ExcerptaPostprocessor

QUESTION = "Why did the harbour wall collapse?"
CAUSE = "The harbour wall collapsed because waves had washed out its foundations."
TEXT = f"Tickets for the concert go on sale in May. {CAUSE}"


def test_a_query_engine_prompts_with_the_answer_alone():
    index = VectorStoreIndex.from_documents(
        [Document(text=TEXT, metadata={"file": "gazette"}), Document(text="Knead the dough well.")],
        embed_model=MockEmbedding(embed_dim=2),
    )
    # This model answers with its prompt.
    engine = index.as_query_engine(
        llm=MockLLM(), node_postprocessors=[ExcerptaPostprocessor(sentences=1)]
    )
    response = engine.query(QUESTION)
    assert f"file: gazette\n\n{CAUSE}" in str(response)
    assert not [word for word in ("Tickets", "dough", "excerpta") if word in str(response)]
    (source,) = response.source_nodes
    assert index.docstore.get_node(source.node_id).text == TEXT


def test_a_node_keeps_its_score_and_its_place_in_the_source():
    node = TextNode(text=TEXT, start_char_idx=500, end_char_idx=500 + len(TEXT))
    (kept,) = ExcerptaPostprocessor(sentences=1).postprocess_nodes(
        [NodeWithScore(node=node, score=0.25)], query_str=QUESTION
    )
    assert (kept.score, kept.node.start_char_idx) == (0.25, 500)


def test_media_pass_untouched_and_any_node_of_text_is_cut():
    nodes = [
        ImageNode(image="AAAA", text=TEXT),
        Document(text=TEXT),
        Node(audio_resource=MediaResource(data=b"AAAA")),
    ]
    kept = ExcerptaPostprocessor(sentences=1).postprocess_nodes(
        [NodeWithScore(node=node) for node in nodes], query_str=QUESTION
    )
    assert [hit.get_content() for hit in kept] == [TEXT, CAUSE, ""]
    assert nodes[1].text == TEXT


def test_no_query_changes_nothing():
    nodes = [NodeWithScore(node=TextNode(text=TEXT))]
    assert ExcerptaPostprocessor().postprocess_nodes(nodes) == nodes


@pytest.mark.parametrize("cap", range(1, 40, 3))
def test_a_cap_in_real_tokens_holds(cap):
    def tokens(text):
        return len(get_tokenizer()(text))

    text = "Repairs:\n\n- rebuild the wall\n- unblock 1,250 drains\n\nWork starts “soon”. " + CAUSE
    adapter = ExcerptaPostprocessor(words=cap, length=tokens, summarizer=Summarizer("lead"))
    kept = adapter.postprocess_nodes([NodeWithScore(node=TextNode(text=text))], query_str=QUESTION)
    assert sum(tokens(hit.text) for hit in kept) <= cap


def test_settings_survive_json():
    saved = ExcerptaPostprocessor(words=40, context=False).to_json()
    restored = ExcerptaPostprocessor.from_json(saved)
    assert (restored.words, restored.context) == (40, False)
