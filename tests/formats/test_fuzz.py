"""Whatever is done to a file, it gives sound documents or a message, and nothing else."""

import io
import json
import os
import random
import re
import zipfile

import pytest

from excerpta.document import Failure, collapse
from excerpta.errors import UsageError
from excerpta.topic_file import load_topics

ROUNDS = int(os.environ.get("EXCERPTA_FUZZ_ROUNDS", "100"))
SEEDS = {
    "a.jsonl": '{"id": 1, "text": "It rains. Stay in."}\n{"sentences": ["A b.", ""], "n": [1.5]}\n',
    "a.json": '{"data": [\n{"id": "a", "body": "It rains all day, \\ud83d."},\n{"body": null}]}',
    "a.csv": 'sep=;\nPoll\n\nid;n;comment\n1;2,5;"It ""rains"";\nstay in."\n2;3;Fine.\nTotal;5;\n',
    "a.tsv": "When\tWhat did you see?\n2031-01-02\tWe saw a heron by a weir.\n2031-01-03\tRain.\n",
    "a.html": '<meta charset="utf-8"><nav><a href="#">Up</a></nav><main><h1 id="a">A</h1><p>It '
    'rains<sup><a href="#n">1</a></sup>.<br>So.<ol start="2"><li>One</ol><pre>x</pre><table><tr>'
    '<th>A<td class="caption">It is wet.</table></main><div hidden id="comments"><h2>No</h2></div>',
    "a.md": "---\na: b\n---\n# A\n\nIt *rains*[^1] <b>[[x]]</b>.\n\n"
    "> 1. [x] `y`\n\n|a|b|\n|-|-|\n|c|d.|\n",
    "a.vtt": "WEBVTT\n\n1\n00:01.000 --> 00:02.000\n<v Ana>It rains\n\nNOTE x\n\n"
    "00:00:02,000 --> 00:00:03,000\n- BO (aside): So?\n[Cy]: Yes.\n[rain]\n",
    "a.eml": "From: =?utf-8?q?Zo=C3=AB?= <z@example.org>\nSubject: A\n"
    'Content-Type: multipart/mixed; boundary="b"\n\n--b\n'
    "Content-Type: text/plain; charset*=utf-8''utf-8; format=flowed\n\n"
    "It \nrains.\n> Is it?\n-- \nZ\n--b\n"
    "Content-Type: text/html\nContent-Transfer-Encoding: base64\n\nPHA+U28u\n--b\n"
    "Content-Disposition: attachment; filename*0*=utf-8''a; filename*1=b\n\nx\n--b--\n",
}
TOPICS = '[topics.a]\ndescription = "A b"\nkeywords = ["c", 1]\n[topics."d e"]\nignore = true\n'
WORD_BODY = (
    '<w:p><w:pPr><w:pStyle w:val="H"/></w:pPr><w:r><w:rPr><w:b/></w:rPr><w:t>Rent</w:t></w:r></w:p>'
    '<w:tbl><w:tr><w:tc><w:p><w:r><w:fldChar w:fldCharType="end"/><w:t>It is due.</w:t><w:br/>'
    '<w:footnoteReference w:id="1"/></w:r></w:p></w:tc><w:tc><w:p/></w:tc></w:tr></w:tbl>'
)
WORD_PARTS = {
    "styles": '<w:style w:styleId="H"><w:basedOn w:val="H"/><w:pPr><w:numPr><w:numId w:val="1"/>'
    "</w:numPr></w:pPr></w:style>",
    "numbering": '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
    '<w:numFmt w:val="upperRoman"/><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    "footnotes": '<w:footnote w:id="1"><w:p><w:r><w:t>So.</w:t></w:r></w:p></w:footnote>',
}
ODD = [
    *(bytes([byte]) for byte in b"\0\x01\x1b\r\n\t \"'\\<>[]{}(),;:|=*#-.09\x85\xa0\xe9\xff"),
    *("\ufeff \u2028 ² ٣ 图 İ".encode().split(b" ")),
    *(b"\n\n", b"9" * 30, b"-1", b"null", b"&#0;", b"&#xD800;", b"\\ud800", b"utf-16", b"idna"),
]


def mutated(data, rng):
    pieces = re.findall(rb"<[^<>]*>|\w+|.", data, re.DOTALL) if rng.random() < 0.7 else None
    pieces = pieces or [bytes([byte]) for byte in data]
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(pieces) + 1), rng.randrange(len(pieces) + 1)
        new = rng.choice([[], [rng.choice(ODD)], pieces[other : other + rng.randint(1, 9)]])
        pieces[at : at + rng.choice([0, 1, 1, 5])] = new
    return b"".join(pieces)


def check(files, name, data, column=None):
    items = files.read(name, data, column)
    assert items, data
    for item in items:
        if isinstance(item, Failure):
            assert item.message.startswith(name), data
            continue
        json.dumps(
            [item.id, item.text, item.metadata], ensure_ascii=False, allow_nan=False
        ).encode()
        end = 0
        for index, sentence in enumerate(item.sentences):
            assert (sentence.index, sentence.start >= end) == (index, True), data
            assert sentence.text == collapse(item.text[sentence.start : sentence.end]), data
            assert not any(map(str.isalnum, item.text[end : sentence.start])), data
            end = sentence.end
        assert not any(map(str.isalnum, item.text[end:])), data


@pytest.mark.parametrize("name", SEEDS)
def test_text_formats(files, name):
    rng = random.Random(name)
    for _ in range(ROUNDS):
        data = mutated(SEEDS[name].encode(rng.choice(["utf-8"] * 9 + ["utf-16"])), rng)
        check(files, rng.choice([name] * 9 + ["-"]), data, rng.choice([None] * 9 + ["id"]))


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_archives(files, name):
    rows = [["id", "text"], [1, "It rains."], [2.5, "=A1"]]
    content = files.docx(WORD_BODY, **WORD_PARTS) if name == "a.docx" else files.xlsx(A=rows)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    rng = random.Random(name)
    for _ in range(ROUNDS // 2):
        part = rng.choice(list(parts))
        check(files, name, files.zip(parts | {part: mutated(parts[part], rng)}))
        damaged = bytearray(content)
        damaged[-rng.randint(1, 600)] = rng.randrange(256)
        check(files, name, bytes(damaged))


def test_topic_files(write):
    rng = random.Random(0)
    for _ in range(ROUNDS):
        path = write("topics.toml", mutated(TOPICS.encode(), rng))
        try:
            assert load_topics(path)
        except UsageError as error:
            assert str(error).startswith(str(path))
