"""What both adapters promise, through each framework's own classes."""

import asyncio
import sys
from importlib import import_module
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from excerpta import ExcerptaError, Summarizer
from excerpta.document import collapse

QUESTION = "Why did the harbour wall collapse?"
BAKING = "Knead the dough for ten minutes. Bake the loaf until its crust is brown."
WALL = (
    "Zoë’s café 🐟 opens at nine on weekdays.\r\n\r\n"
    "The harbour wall collapsed because   waves had\r\nwashed out its foundations. "
    "Tickets for the summer concert go on sale in May."
)
CAUSE = "The harbour wall collapsed because waves had washed out its foundations."
DRAINS = "Blocked drains also helped to bring the harbour wall down. Water built up behind it."


class Kept(NamedTuple):
    id: str
    text: str
    metadata: dict


class LangChain:
    def __init__(self):
        self.document = pytest.importorskip("langchain_core.documents").Document
        self.adapter = import_module("excerpta.integrations.langchain").ExcerptaCompressor

    def wrap(self, text, id, metadata):
        return self.document(text, id=id, metadata=metadata)

    def unwrap(self, document):
        return Kept(document.id, document.page_content, document.metadata)

    def call(self, adapter, items, query):
        return adapter.compress_documents(items, query)

    def call_async(self, adapter, items, query):
        return adapter.acompress_documents(items, query)


class LlamaIndex:
    def __init__(self):
        self.schema = pytest.importorskip("llama_index.core.schema")
        self.adapter = import_module("excerpta.integrations.llamaindex").ExcerptaPostprocessor

    def wrap(self, text, id, metadata):
        node = self.schema.TextNode(text=text, id_=id, metadata=metadata)
        return self.schema.NodeWithScore(node=node)

    def unwrap(self, hit):
        return Kept(hit.node_id, hit.text, hit.metadata)

    def call(self, adapter, items, query):
        return adapter.postprocess_nodes(items, query_str=query)

    def call_async(self, adapter, items, query):
        return adapter.apostprocess_nodes(items, query_str=query)


@pytest.fixture(params=[LangChain, LlamaIndex])
def framework(request):
    return request.param()


def wrapped(framework, texts):
    """Every passage has the same id, as chunks of one file often do."""
    return [framework.wrap(text, "same", {"rank": rank}) for rank, text in enumerate(texts)]


def trim(framework, texts, query=QUESTION, **options):
    kept = framework.call(framework.adapter(**options), wrapped(framework, texts), query)
    return [framework.unwrap(item) for item in kept]


def quoted(passage, kept):
    return [collapse(passage[span["start"] : span["end"]]) for span in kept.metadata["excerpta"]]


def test_the_answer_stays_with_its_id_metadata_and_offsets(framework):
    (kept,) = trim(framework, [BAKING, WALL, ""], sentences=1)
    assert (kept.id, kept.text, kept.metadata["rank"]) == ("same", CAUSE, 1)
    assert quoted(WALL, kept) == [CAUSE]
    assert kept.metadata["excerpta"][0]["score"] > 0.5


def test_passages_keep_their_order_and_a_repeat_goes(framework):
    kept = trim(framework, [DRAINS, BAKING, CAUSE, CAUSE], summarizer=Summarizer(scorer=Wall()))
    assert [item.metadata["rank"] for item in kept] == [0, 2]


class Wall:
    def score(self, topic, sentences):
        return [("wall" in s.text) * (0.9 if "waves" in s.text else 0.6) for s in sentences]


@pytest.mark.parametrize("texts", [[], [""], [" \n", "..."], [BAKING]])
def test_nothing_relevant_is_no_error(framework, texts):
    assert trim(framework, texts) == []


@pytest.mark.parametrize("query", ["", " \n"])
def test_an_empty_query_changes_nothing(framework, query):
    assert trim(framework, [WALL], query) == [Kept("same", WALL, {"rank": 0})]


def test_the_input_is_left_as_it_was(framework):
    items = wrapped(framework, [WALL])
    before = [item.model_dump() for item in items]
    assert framework.call(framework.adapter(sentences=1), items, QUESTION)
    assert [item.model_dump() for item in items] == before


def test_context_comes_along_unless_it_is_off(framework):
    text = "Ines Varga led the inquiry. She blamed the wall on poor drains."
    options = {"summarizer": Summarizer(scorer=Wall())}
    (kept,) = trim(framework, [text], **options)
    assert [span["score"] for span in kept.metadata["excerpta"]] == [None, 0.6]
    (kept,) = trim(framework, [text], context=False, **options)
    assert kept.text == "She blamed the wall on poor drains."


def test_the_speaker_is_in_the_metadata(framework):
    text = "Ada: Good morning.\n\nBen: The wall fell.\n\nAda: Thank you.\n\nBen: Not at all."
    (kept,) = trim(framework, [text], summarizer=Summarizer(scorer=Wall()))
    assert kept.metadata["excerpta"][0]["speaker"] == "Ben"


def test_async_calls_share_one_adapter(framework):
    adapter, items = framework.adapter(sentences=1), wrapped(framework, [BAKING, WALL])
    queries = [QUESTION, "How long is the dough kneaded?"] * 2

    async def ask_all():
        return await asyncio.gather(*(framework.call_async(adapter, items, q) for q in queries))

    texts = [framework.unwrap(kept).text for (kept,) in asyncio.run(ask_all())]
    assert texts == [CAUSE, "Knead the dough for ten minutes."] * 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"words": 0}, "whole number from 1"),
        ({"words": 5, "sentences": 1}, "only one budget"),
        ({"word": 50}, "word"),
        ({"summarizer": "lexrank"}, "Summarizer"),
    ],
)
def test_a_wrong_setting_fails_before_the_first_query(framework, options, message):
    with pytest.raises(ValueError, match=message):
        framework.adapter(**options)


PIECES = [
    "The wall fell.",
    "wall",
    "Waves hit the old wall",
    "壁。",
    "🐟",
    "\r\n",
    "\n\n",
    "- ",
    "1.",
]


@settings(max_examples=25)
@given(
    texts=st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), max_size=4),
    cap=st.integers(1, 90),
    length=st.sampled_from([None, len]),
)
def test_the_cap_holds_and_every_line_maps_back(framework, texts, cap, length):
    kept = trim(framework, texts, words=cap, length=length, summarizer=Summarizer(scorer=Wall()))
    assert sum(len(item.text if length else item.text.split()) for item in kept) <= cap
    for item in kept:
        assert item.text.split("\n") == quoted(texts[item.metadata["rank"]], item)


@pytest.mark.parametrize(
    ("extra", "package"), [("langchain", "langchain_core"), ("llamaindex", "llama_index")]
)
def test_a_missing_extra_names_its_install_command(monkeypatch, extra, package):
    for name in [package, *(name for name in sys.modules if name.startswith(f"{package}."))]:
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.delitem(sys.modules, f"excerpta.integrations.{extra}", raising=False)
    with pytest.raises(ExcerptaError, match=rf"pip install \"\.\[{extra}\]\""):
        import_module(f"excerpta.integrations.{extra}")
