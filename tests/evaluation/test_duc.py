"""The files here are invented; only their layout is DUC's."""

import json

import pytest

from excerpta import ExcerptaError
from excerpta.evaluation.datasets import load_items

TOPIC = """<topic>
<num> {} </num>
<title> Harbor ferries </title>
<narr>
Why did ferry service
in Port Ansel stop?
</narr>
<granularity> specific </granularity>
</topic>
"""
WIRE = """<DOC> <DOCNO> APW19990230.0001 </DOCNO> <BODY> <SLUG> BC-Ferries </SLUG>
<HEADLINE> Ferries Halted </HEADLINE>
<TEXT> <P> Gull &AMP; Sons halted its ferries
after a storm. &UR; </P> <P>No date is set.</P> </TEXT> </BODY> <TRAILER> AP-NY </TRAILER> </DOC>"""
WIRE_SENTENCES = [
    "Ferries Halted",
    "Gull & Sons halted its ferries after a storm.",
    "No date is set.",
]


def sentences(document):
    return [sentence.text for sentence in document.sentences]


@pytest.fixture
def duc2007(write, tmp_path):
    write("duc2007_topics.sgml", TOPIC.format("D0799Z"))
    write("duc2007_UPDATEtopics.sgml", TOPIC.format("D0799Z-A"))
    write("duc2007_testdocs/main/D0799Z/APW19990230.0001", WIRE)
    write("duc2007_testdocs/update/D0799Z/D0799Z-A/APW19990230.0002", WIRE)
    write("mainEval/ROUGE/models/D0799.M.250.Z.B", "A storm stopped the ferries.\n")
    write("mainEval/ROUGE/models/D0799.M.250.Z.C", b"The caf\xe9 shut too.\n")
    write("mainEval/ROUGE/peers/D0799.M.250.Z.D", "A peer.")
    write("updateEval/ROUGE/models/D0799-A.M.100.Z.B", "An update.")
    return tmp_path


def test_2007_is_read_without_its_update_task(duc2007):
    [item] = load_items(duc2007)
    assert item.question == "Harbor ferries. Why did ferry service in Port Ansel stop?"
    assert item.references == ("A storm stopped the ferries.\n", "The café shut too.\n")
    [document] = item.cluster.documents
    assert (document.id, sentences(document)) == ("APW19990230.0001", WIRE_SENTENCES)
    assert document.sentences[0].kind == "heading"


def test_2005_has_lower_case_ids_and_documents_without_paragraphs_or_text(write, tmp_path):
    write("duc2005_topics.sgml", TOPIC.format("d399z") + TOPIC.format("d398y"))
    for topic in ("399z", "398y"):
        write(f"duc2005_docs/d{topic}/FT931-1", "<DOC><TEXT>\nFares rose\nby 2%.\n</TEXT></DOC>")
        write(f"duc2005_docs/d{topic}/LA010190-1", "<DOC><GRAPHIC><P>A ferry.</P></GRAPHIC></DOC>")
        write(f"results/ROUGE/models/D{topic[:3]}.M.250.{topic[3].upper()}.A", "Fares rose.")
    write("results/ROUGE/extras/D399.M.250.Z.B", "Not scored.")
    first, second = load_items(tmp_path)
    assert (first.id, second.id, first.references) == ("d399z", "d398y", ("Fares rose.",))
    assert list(map(sentences, first.cluster.documents)) == [["Fares rose by 2%."], ["A ferry."]]


def test_the_command_takes_the_folder(cli, duc2007):
    outcome = cli("evaluate", duc2007, "--method", "tfidf-klsum", "--format", "json")
    assert json.loads(outcome.out)["items"] == ["D0799Z"]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("*_topics.sgml", "holds no DUC topic file"),
        ("*.0001", "topic D0799Z has no folder of documents"),
        ("*.250.*", "topic D0799Z has no summary"),
    ],
)
def test_a_missing_part_is_named(duc2007, pattern, message):
    for path in duc2007.rglob(pattern):
        path.unlink()
    with pytest.raises(ExcerptaError, match=message):
        load_items(duc2007)
