from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from excerpta.document import collapse
from excerpta.reading import from_text
from excerpta.summary import Summary
from excerpta.writing.html import as_fragment


class Page(HTMLParser):
    """A page's elements and text. Every element must be closed, in order."""

    def __init__(self, markup):
        super().__init__()
        self.elements, self.marks, self.text, self._open = [], [], "", []
        self.feed(markup.decode() if isinstance(markup, bytes) else markup)
        assert not self._open

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        if tag != "meta":
            self._open.append(tag)
        if tag == "mark":
            self.marks.append([])

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        if "mark" in self._open:
            self.marks[-1].append(data)
        if "style" not in self._open:
            self.text += data

    def values(self, name):
        return [attributes[name] for _, attributes in self.elements if name in attributes]


def test_highlights_are_named_as_well_as_coloured(render, lease):
    page = Page(render([lease], "html"))
    assert page.marks == [
        ["context", "Ilse Brannock lets the flat."],
        ["rent", "She asks €840 a month."],
        ["close call: parking", "Bicycles stay outside."],
        ["deposit", "the deposit is two months"],
    ]
    for words in ["The stairs are steep.", "of rent, paid in advance.", "Not covered: pets"]:
        assert words in page.text


def test_the_page_is_self_contained_and_its_links_lead_somewhere(render, lease, failure, answers):
    markup = render([lease, failure, *answers], "html")
    page = Page(markup)
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    assert {f"#{name}" for name in ids} >= set(page.values("href")) != set()
    assert not page.values("src")
    assert b"url(" not in markup
    assert b"<script" not in markup
    assert "Failed: scan.pdf: It has no text." in page.text


def test_the_whole_document_is_shown(render):
    text = (
        "Rules\n\n1. Term. It runs a year.\n\n- oars\n- rope\n\nAna: Yes.\n\nBen: No.\n\nAna: So."
    )
    summary = Summary(document="a", sources={"a": from_text(text, "a")})
    assert collapse(text) in collapse(Page(render([summary], "html")).text)


def test_an_answers_page_folds_what_a_notebook_leaves_out(render, answers):
    assert "8 more sentences" in (text := Page(render(answers, "html")).text)
    assert "Gauge 0" in text
    fragment = Page(as_fragment(answers[0]))
    assert "8 sentences not shown" in fragment.text
    assert "Gauge 0" not in fragment.text
    assert not fragment.values("id")


PIECES = ["<script>", "</style>", "</title>", "<img src=x>", '"', "'", "&amp;", "<!--", "{0}", "a"]


@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join), st.booleans())
def test_markup_in_a_document_stays_text(render, quoting, text, question):
    odd, plain = (quoting(words, label=words, question=question) for words in (text, "plain"))
    for show in (as_fragment, lambda summary: render([summary, summary], "html")):
        page = Page(show(odd))
        assert page.elements == Page(show(plain)).elements
        assert page.marks[0][-1] == text
