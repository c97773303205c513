import struct

import pytest

from excerpta.reading import archive


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def style(name):
    return f'<w:pStyle w:val="{name}"/>'


def numbered(level, number=1):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'


def row(*cells, properties=""):
    content = "".join(f"<w:tc>{p(cell)}</w:tc>" for cell in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{content}</w:tr>"


def field(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


STYLES = f"""
<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/><w:pPr>{numbered(0)}</w:pPr></w:style>
<w:style w:styleId="Clause"><w:name w:val="Clause"/><w:basedOn w:val="Base"/></w:style>
<w:style w:styleId="Base"><w:name w:val="heading 2"/><w:pPr>{numbered(1)}</w:pPr></w:style>
<w:style w:styleId="Verzeichnis1"><w:name w:val="toc 1"/></w:style>"""
LEVELS = [(12, "decimal", "%1."), (1, "decimal", "%1.%2"), (1, "lowerLetter", "(%3)")]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for n, (start, form, text) in enumerate([*LEVELS, (4, "lowerRoman", "(%4)")])
    )
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
)


def test_tracked_changes_are_read_as_accepted(files):
    once_hidden = "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"
    body = (
        p(
            run("Notice is ")
            + "<w:del><w:r><w:delText>ten</w:delText><w:br/></w:r></w:del>"
            + f"<w:ins>{run('six')}{run('ty')}</w:ins>"
            + f"<w:moveFrom>{run(' Moved away.')}</w:moveFrom>",
            "<w:rPr><w:del/></w:rPr>",
        )
        + p(run(" days.") + run(" Hidden.", "<w:vanish/>") + run(" Struck.", "<w:strike/>"))
        + p(f"<w:moveTo>{run('Moved here.', once_hidden)}</w:moveTo>")
        + f"<w:tbl>{row('Fine', 'A fine is due.', properties='<w:del/>')}</w:tbl>"
    )
    assert files.body("a.docx", files.docx(body)) == ["Notice is sixty days.", "Moved here."]


def test_automatic_numbers_are_counted_and_cited(files):
    body = (
        p("12. Termination 4", style("Verzeichnis1"))
        + p("Termination", style("berschrift1"))
        + p("Either party may end this lease on notice.", style("Base"))
        + p("", numbered(1) + "<w:rPr><w:del/></w:rPr>")
        + p("The tenant must then:", style("Clause"))
        + p("clean the flat; and", numbered(2))
        + p("return the keys", numbered(2))
        + p("by hand.", numbered(3))
        + p("Rent", style("berschrift1"))
        + p("Rent is due monthly.", style("Clause"))
        + p("Unnumbered words follow.", style("Clause") + numbered(0, 0))
        + p("Schedule", style("berschrift1") + numbered(0, 2))
    )
    document = files.one("a.docx", files.docx(body, styles=STYLES, numbering=NUMBERING))
    assert document.text.split("\n\n")[1:] == [
        "12. Termination",
        "12.1 Either party may end this lease on notice.",
        "12.2 The tenant must then:",
        "(a) clean the flat; and",
        "(b) return the keys",
        "(iv) by hand.",
        "13. Rent",
        "13.1 Rent is due monthly.",
        "Unnumbered words follow.",
        "1. Schedule",
    ]
    assert document.sentences[0].kind == "contents"
    sections = {s.text: s.location.section for s in document.sentences if s.kind == "body"}
    assert sections["Either party may end this lease on notice."] == "12.1 Termination"
    assert sections["Rent is due monthly."] == "13.1 Rent"


def test_a_bold_line_is_a_heading(files):
    document = files.one("a.docx", files.docx(p(run("What it costs", "<w:b/>")) + p("Little")))
    assert [(s.kind, s.location.section) for s in document.sentences] == [
        ("heading", "What it costs"),
        ("body", "What it costs"),
    ]


def test_tables(files):
    rows = (
        row("Subject", "What the parties have agreed", properties="<w:tblHeader/>")
        + row("Insurance", "The Supplier insures the mill.")
        + row("Deposit", "£500")
        + row("Small", "10", "4.50")
    )
    document = files.one("a.docx", files.docx(f"<w:tbl>{rows}</w:tbl>"))
    assert [(s.text, s.location.section) for s in document.sentences if s.kind == "body"] == [
        ("The Supplier insures the mill.", "Insurance"),
        ("Deposit £500", None),
    ]


def test_fields_controls_boxes_and_notes(files):
    box = f"<w:txbxContent>{p('It is boxed.')}</w:txbxContent>"
    content = (
        f"<w:hyperlink>{run('See clause ')}</w:hyperlink>"
        + (field("begin") + run("IF x") + field("separate") + run("four") + field("end"))
        + '<w:r><w:footnoteReference w:id="2"/><w:t> of the co</w:t><w:noBreakHyphen/></w:r>'
        + f"<w:sdt><w:sdtContent>{run('op rules.')}</w:sdtContent></w:sdt>"
        + f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        + f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    notes = "".join(
        f'<w:footnote w:id="{n}">{p(f"Note {n} says so.")}</w:footnote>' for n in (2, 3)
    )
    document = files.one("a.docx", files.docx(p(content), footnotes=notes))
    assert [(s.text, s.kind) for s in document.sentences] == [
        ("See clause four of the co-op rules.", "body"),
        ("It is boxed.", "body"),
        ("Note 2 says so.", "footnote"),
    ]


def test_the_strict_namespace_and_a_wrong_name(files):
    content = files.docx(p("It is strict."), "http://purl.oclc.org/ooxml/wordprocessingml/main")
    assert files.body("a.doc", content) == ["It is strict."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_never_expanded(files, write, encoding):
    secret = write("secret.txt", "Private words.")
    xml = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    xml += "<d><body><p><r><t>&e;</t></r></p></body></d>"
    assert "entities" in files.failure(
        "a.docx", files.zip({"word/document.xml": xml.encode(encoding)})
    )


def test_the_unpacked_limit_holds_whatever_size_is_claimed(files, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 1_000_000)
    content = bytearray(files.docx(p(" " * 3_000_000)))
    assert "unpacks to more" in files.failure("a.docx", bytes(content))
    struct.pack_into("<I", content, content.index(b"PK\x01\x02") + 24, 100)
    assert "unpacks to more" in files.failure("a.docx", bytes(content))


def test_what_cannot_be_read_is_named(files):
    assert "cut short" in files.failure("a.docx", files.docx(p("Words."))[:-30])
    assert "damaged" in files.failure("a.docx", files.docx("<w:p>"))
    assert "nested" in files.failure("a.docx", files.docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000))
    assert "OCR" in files.failure("a.docx", files.docx(p("<w:r><w:drawing/></w:r>")))
    assert "no text" in files.failure("a.docx", files.docx("<w:p/>"))
