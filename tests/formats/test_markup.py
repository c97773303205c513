import pytest

STORY = [
    "The ferry was sold on Monday to Tolland & Murre for an undisclosed sum.",
    "Its adult fare rises to £7.50 in April, and children still travel free.",
    "The café on the upper deck will be refitted during the winter.",
]
TEXT = "".join(f"<p>{line.replace('&', '&amp;')}</p>" for line in STORY)
MENU = "".join(f'<li><a href="/{n}">Section {n}</a>' for n in range(25))
OTHER = "<p>Readers have had a great deal to say about this and other things.</p>"
PAGES = {
    "bare": TEXT,
    "landmarks": f"<header>{OTHER}</header><main>{TEXT}</main><footer>{OTHER}",
    "classes": f'<div id="cookieNotice">{OTHER}</div><div>{TEXT}<div class="share">Pin.'
    f'</div></div><div class="sidebar">{OTHER}</div><p>© 2031 The Courier.</p>',
    "many comments": f'<article>{TEXT}</article><div id="comments">{OTHER * 20}</div>',
    "teasers": f"<article>{TEXT}</article><article>{OTHER[:40]}</article>",
    "no names": f"<div><ul>{MENU}</ul><div>Monday 3 March</div>{TEXT}<div>Back to top</div></div>",
    "layout table": f"<table><tr><td><ul>{MENU}</ul><td>{TEXT}</table>",
    "one form": f'<form id="aspnetForm"><nav>{OTHER}</nav>{TEXT}<button>Send it.</button></form>',
    "misleading wrapper": f'<div class="sidebar-grid"><div class="tag-cookies">{TEXT}</div></div>',
    "saved under a dialog": f'<div aria-hidden="true">{TEXT}</div><div role="dialog">{OTHER}</div>',
    "hidden": f'{TEXT}<div style="display: none">{OTHER}</div><p hidden>No.</p><!-- No. -->',
    "line breaks": "<div>" + "<br><br>".join(STORY).replace(" on ", "<br>on ") + "</div>",
    "preformatted": "<pre>" + "\n\n".join(STORY) + "</pre>",
    "after the end": f"<p>{STORY[0]}</p></body></html><p>{STORY[1]}<p>{STORY[2]}",
    "unclosed fonts": "<font>" * 600 + TEXT,
    "inline markup": TEXT.replace("sold", "<del>lent</del><ins>s</ins><b>old</b>").replace(
        "April,", 'Ap&shy;ril,<sup><a href="#n1">[1]</a></sup>'
    ),
}


@pytest.mark.parametrize("page", PAGES)
def test_the_article_is_found(files, page):
    head = "<head><title>Ferry</title><script>var a = '<p>No.</p>';</script></head>"
    assert files.body("a.html", f"<html>{head}<body>{PAGES[page]}</body></html>") == STORY


def test_a_policy_keeps_its_section_on_cookies(files):
    page = f'{TEXT}<section id="cookies"><h2>3. Cookies</h2><p>We set two.</p></section>'
    last = files.one("a.html", page).sentences[-1]
    assert (last.text, last.kind, last.location.section) == ("We set two.", "body", "3. Cookies")


def test_lists_are_numbered_as_a_browser_shows_them(files):
    page = '<ol start="3"><li>Pay it.<ol type="i"><li>Now.<li>In cash.</ol><li><p>Leave.</ol>'
    assert files.one("a.html", page).text == "3. Pay it.\n\ni. Now.\n\nii. In cash.\n\n4. Leave."


def test_a_page_names_its_encoding_and_title(files):
    page = '<meta charset="windows-1251"><title>Паром</title><p>Паром продан.</p>'
    document = files.one("a.html", page.encode("cp1251"))
    assert (document.text, document.metadata) == ("Паром продан.", {"title": "Паром"})
    assert files.body("a.xhtml", f'<?xml version="1.0" encoding="utf-8"?><html>{TEXT}') == STORY


def test_a_page_reads_nothing_that_it_links_to(files, write):
    uri = write("secret.txt", "Private words.").as_uri()
    page = f'<!DOCTYPE html [<!ENTITY e SYSTEM "{uri}">]><p>&e;</p><iframe src="{uri}"></iframe>'
    assert "Private" not in files.one("a.html", page).text


def test_pages_that_cannot_be_read(files):
    assert "scripts" in files.failure("a.html", '<div id="app"></div><script>go()</script>')
    for depth in (500, 5000):
        assert "nested" in files.failure("a.html", "<div>" * depth + TEXT)
    assert "limit" in files.failure("a.html", "<b>" * 3_000_001)


MARKDOWN = """---
title: Larder
---
[![Build](badge.svg)](https://example.org)

# Backups {#backups}

Backups are *made* every **night**[^1] and [kept](https://example.org "a. b") for
thirty days. Set `keep_days` to <a number>.

```python
# Do not edit.
```

    indented_code()

<!-- Hidden. -->
- [x] A restore takes ~~ten~~ five minutes
- See the [[Restores|restore guide]] for more

> [!NOTE]
> Nothing is lost.

!!! tip "Later"

    Old copies are thinned out.

| Plan | Shelves | Price |
|------|---------|-------|
| Small | 10 | free |

$$
x = 2
$$

[^1]: The hour can be changed.
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n"])
def test_markdown_gives_its_prose(files, line_end):
    document = files.one("a.md", MARKDOWN.replace("\n", line_end))
    body = [s for s in document.sentences if s.kind == "body"]
    assert [s.text for s in body] == [
        "Backups are made every night and kept for thirty days.",
        "Set keep_days to <a number>.",
        "A restore takes five minutes",
        "See the restore guide for more",
        "Nothing is lost.",
        "Old copies are thinned out.",
        "The hour can be changed.",
    ]
    assert {s.location.section for s in body} == {"Backups"}


def test_a_rule_at_the_top_is_no_front_matter(files):
    assert files.body("a.md", "---\n\nIt starts here.\n\n---\n\nIt ends.") == [
        "It starts here.",
        "It ends.",
    ]


def test_markdown_past_the_nesting_limit_is_refused_not_cut(files):
    assert "nested" in files.failure("a.md", ">" * 200 + " Deep words.")
    assert "nested" in files.failure("a.md", "[" * 200_000)


def test_a_tag_with_endless_attributes_is_refused(files):
    tag = "<p " + " ".join(f"a{n}=1" for n in range(20_000)) + ">"
    assert "attributes" in files.failure("a.html", tag)
