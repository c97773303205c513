"""The terminal's text, and Markdown."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from excerpta.document import Location
from excerpta.writing.text import as_text
from excerpta.writing.wording import citation

LEASE = """\
lease.pdf
─────────

rent
  • (Context: Ilse Brannock lets the flat.)
    She asks €840 a month. [p. 2, 3.1 Rent]

deposit
  • … the deposit is two months … [p. 2, 3.1 Rent, cut to fit]

stairs
  No room left in the budget.

Not covered: pets, parking

Close call, not in the summary: parking
  ? Bicycles stay outside. [p. 2, 3.1 Rent]

Warning: Page 3 is a scan."""

ANSWERS = """\
Is the dam safe?
────────────────

talk.vtt
  • The dam leaks. [0:12, Ana]
  • It is old. [0:12, Ana]

log.csv
  • Seepage has doubled. [row 7]


Who pays?
─────────

Not covered: the documents do not answer this question.
"""


def test_a_summary_is_grouped_by_topic(lease):
    assert str(lease) == LEASE


def test_an_answer_is_grouped_by_document(render, answers):
    assert render(answers, "text").decode() == ANSWERS


def test_a_general_summary_has_no_heading(quoting):
    summary = replace(quoting("The mill is sold.", label="summary"), document="a", warnings=())
    assert as_text(summary).startswith("a\n─\n\n  • The mill is sold. [")


@pytest.mark.parametrize(
    ("index", "where", "expected"),
    [
        (0, {}, "1st sentence"),
        (11, {}, "12th sentence"),
        (122, {"speaker": "Ana"}, "Ana, 123rd sentence"),
        (5, {"section": "3.1 Rent"}, "3.1 Rent"),
        (5, {"page": 2}, "p. 2"),
    ],
)
def test_sentences_are_counted_only_where_nothing_else_places_them(lease, index, where, expected):
    excerpt = replace(lease.excerpts[0], sentence=index, location=Location(**where))
    assert citation(excerpt) == expected


def test_a_saved_logs_colour_codes_are_dropped(quoting):
    assert "• The build failed. [" in as_text(quoting("The build \x1b[1;31mfailed\x1b[0m."))


def test_colour_changes_nothing_else(render, lease):
    coloured = render([lease], "text", color=True).decode()
    assert "\x1b[" in coloured
    assert re.sub("\x1b\\[[0-9;]+m", "", coloured) == LEASE + "\n"


@given(st.lists(st.text("ab-é", min_size=1, max_size=20), min_size=1), st.integers(30, 100))
def test_lines_fit_and_words_stay_whole(quoting, words, width):
    text = as_text(quoting(" ".join(words)), width=width)
    assert max(map(len, text.split("\n"))) <= width
    assert " ".join(words) in " ".join(text.split())


def test_chinese_wraps_by_columns_and_never_before_a_stop(quoting):
    lines = as_text(quoting("停车场每小时五元，" * 20), width=41).split("\n")[4:-1]
    assert len(lines) > 8
    assert all(len(line) <= 4 + 37 // 2 and line[4] != "，" for line in lines)


def test_markdown_has_the_same_parts(render, lease, failure):
    page = MarkdownIt().render(render([lease, failure], "markdown").decode())
    for part in [
        "<h2>rent</h2>",
        "<li><em>(Context: Ilse Brannock lets the flat.)</em><br />\nShe asks €840 a month.",
        "<strong>Not covered:</strong> pets, parking",
        "<blockquote>\n<p>Bicycles stay outside.",
        "<h1>scan.pdf</h1>\n<p>Failed: scan.pdf: It has no text.</p>",
    ]:
        assert part in page


MARKUP = """* ** _ __ ` ``` # > - + 1. 2) = --- [a](b) ![a](b) [a]: <b> <http://a.test> &amp; &#35;
    \\ ~~ | a a_b"""


@given(st.lists(st.sampled_from([*MARKUP.split(), " "]), min_size=1).map("".join).filter(str.strip))
def test_markup_in_a_document_stays_text(render, quoting, text):
    parser = MarkdownIt().enable(["strikethrough", "table"])

    def parsed(words):
        tokens = parser.parse(render([quoting(words, label=words)], "markdown").decode())
        leaves = [leaf for token in tokens for leaf in token.children or [token] if leaf.content]
        return [token.type for token in tokens], leaves

    blocks, leaves = parsed(text)
    assert blocks == parsed("plain")[0]
    assert {leaf.type for leaf in leaves} == {"text"}
    assert [leaf.content.strip() for leaf in leaves[:3]] == [" ".join(text.split())] * 3
