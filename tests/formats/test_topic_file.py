import pytest
from hypothesis import given
from hypothesis import strategies as st

from excerpta.document import collapse
from excerpta.errors import UsageError
from excerpta.topic import Topic
from excerpta.topic_file import built_in_sets, dump_topics, load_topics

CLEAN = """[topics.rent]
description = "The café's rent"
keywords = ["rent", "1,000 pounds"]

[topics.other]
ignore = true
"""
TOPICS = [
    Topic("rent", "The café's rent", keywords=["rent", "1,000 pounds"]),
    Topic("other", ignore=True),
]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        f"```toml\n{CLEAN}```\n",
        CLEAN.replace(" = ", "\xa0= "),
        CLEAN.replace('"The café\'s rent"', "“The café's rent”").replace('"rent"', "“rent”"),
        CLEAN.replace('["rent", "1,000 pounds"]', '"rent, 1,000 pounds"'),
        CLEAN.replace('"The café\'s rent"', '["The café\'s", "rent"]'),
        CLEAN.replace("true", "True"),
        CLEAN.replace("true", '"yes"'),
        CLEAN.replace("description", "Description").replace("[topics", "[Topics"),
    ],
)
def test_a_file_reads_the_same_however_it_is_typed(write, content):
    assert load_topics(write("topics.toml", content)) == TOPICS


def test_short_forms(write):
    content = '[topics]\npets = "Animals"\n[topics.notice period]\nexamples = "Well, give notice."'
    assert load_topics(write("t.toml", content)) == [
        Topic("pets", "Animals"),
        Topic("notice period", examples=["Well, give notice."]),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no topic"),
        ("[topics.a]\nignore = true", "no topic that is not ignored"),
        ('[topics.a]\nkeyword = ["x"]', "Did you mean keywords?"),
        ("[topic.a]", "Did you mean topics?"),
        ("[rent]", "Did you mean [topics.rent]?"),
        ('[[topics]]\nname = "a"', "[topics.NAME]"),
        ('[topics]\ndescription = "a"', "[topics.NAME]"),
        ("[topics.a]\n[topics.a]", "line 2"),
        ("[topics.a]\ndescription = the rent", "straight quotes"),
        ('[topics.a]\nkeywords = [["x"]]', "keywords must be"),
        ('[topics.a]\nignore = "maybe"', "true or false"),
        ("[topics.3.1]", '[topics."3.1"]'),
        ('[topics." "]', "no name"),
        pytest.param("a = " + "[" * 5000, "not valid TOML", id="deep list"),
        pytest.param("a." * 5000 + "a = 1", "nested", id="deep key"),
        pytest.param("#" * 1_000_001, "limit of 1 MB", id="large"),
        (b"\x01\x02\x03\x04\x05", "binary"),
    ],
)
def test_a_malformed_file_is_wrong_usage(write, content, message):
    path = write("topics.toml", content)
    with pytest.raises(UsageError) as caught:
        load_topics(path)
    assert str(caught.value).startswith(str(path))
    assert message in str(caught.value)


def test_a_misspelt_set_gets_a_suggestion():
    with pytest.raises(UsageError, match="Did you mean court-opinion"):
        load_topics("court_opinion")


words = st.text(st.characters(exclude_categories=["Cs"]), max_size=12).map(collapse).filter(bool)
topics = st.builds(Topic, words, words, keywords=st.lists(words), examples=st.lists(words))


@given(st.lists(topics, min_size=1, max_size=3, unique_by=lambda topic: topic.name))
def test_what_is_dumped_loads_again(tmp_path, topics):
    path = tmp_path / "topics.toml"
    path.write_bytes(dump_topics(topics).encode())
    assert load_topics(path) == topics


def test_the_command_lists_the_sets_and_prints_one_for_editing(cli, tmp_path):
    listed = cli("topics")
    assert all(f"{name}\n" in listed.out for name in built_in_sets())
    assert "facts, claims, findings, ruling" in listed.out
    assert cli("topics", "court-opinion", "-o", tmp_path / "mine.toml").status == 0
    assert load_topics(tmp_path / "mine.toml") == load_topics("court-opinion")
    assert cli("topics", "nothing").status == 2
