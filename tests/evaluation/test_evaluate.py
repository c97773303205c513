import json
from pathlib import Path

import pytest

from excerpta import Summarizer
from excerpta.errors import UsageError
from excerpta.evaluation.comparison import evaluate

EXAMPLES = Path(__file__).parents[2] / "examples/evaluation"
REPORTS, QUESTIONS = EXAMPLES / "reports.jsonl", EXAMPLES / "questions.jsonl"
TOPICS = ("--topics", EXAMPLES / "topics.toml")
GOOD = {"id": "a", "sentences": ["Red fox runs.", "Blue bird sings."], "summary": "Red fox naps."}
MARKED = {"id": "a", "sentences": GOOD["sentences"], "labels": {"fox": [0]}}
ASKED = {"id": "q", "question": "Which fox?", "references": ["Red fox."], "documents": ["A fox."]}


@pytest.fixture
def report(cli):
    def call(*arguments):
        outcome = cli("evaluate", *arguments, "--format", "json")
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return call


def scores(result, place=0):
    return {name: found["value"] for name, found in result["systems"][place]["scores"].items()}


def test_figures_worked_by_hand(report, write):
    data = write("d.jsonl", [GOOD, GOOD | {"id": "b", "summary": ["Red fox runs."]}])
    result = report(data, "--method", "lead", "--sentences", 1)
    found = scores(result)
    assert found["rouge1-recall"] == pytest.approx((200 / 3 + 100) / 2)
    assert (found["rouge2-f1"], found["words"], found["sentences"]) == (75, 3, 1)
    assert result["systems"][0]["per_item"]["rouge2-f1"] == [50, 100]
    assert "systems:lead|rouge:1.5.5|budget:sentences=1|" in result["signature"]


def test_a_clear_lead_is_significant_and_a_tie_is_not(write):
    records = [GOOD | {"id": n, "summary": "Blue bird sings."} for n in range(20)]
    methods = ["lead", "keyword", "mmr", "oracle"]
    result = evaluate(write("d.jsonl", records), methods, topics="bird", sentences=1)
    assert [system.name for system in result.systems] == ["keyword", "mmr", "oracle", "lead"]
    assert result.comparisons["keyword", "lead"].difference.value == 100
    assert "over lead is significant (p < 0.05). Its lead over mmr may be chance." in str(result)
    assert "upper bound" in str(result)


def test_marked_sentences_are_pooled_by_topic(report):
    found = scores(report(REPORTS, *TOPICS, "--method", "keyword", "--sentences", 1))
    assert found["marked-f1:damage"] == 100
    assert found["marked-f1:recovery"] == pytest.approx(200 * 3 / (3 + 6))
    assert found["marked-f1"] == pytest.approx((100 + 200 / 3) / 2)


@pytest.mark.parametrize(
    ("marks", "f1"),
    [
        ({"labels": {"fox": ["red  fox runs"]}}, 100),
        ({"annotations": {"fox": [[1, 0], [0, 2]]}}, 50),
        ({"labels": {"fox": []}}, 0),
    ],
)
def test_ways_of_marking(report, write, marks, f1):
    data = write("d.jsonl", [{"sentences": GOOD["sentences"], **marks}])
    assert scores(report(data, "-t", "fox", "--method", "keyword"))["marked-f1"] == f1


def test_a_topic_that_a_record_does_not_label_is_told_of(cli, write):
    data = write("d.jsonl", [MARKED, MARKED | {"id": "b", "labels": {"bird": [1]}}])
    outcome = cli("evaluate", data, "-t", "fox", "--method", "keyword", "--format", "json")
    assert "fox is not labelled in b" in outcome.err
    assert scores(json.loads(outcome.out))["marked-f1"] == 100


def test_every_layout_of_questions_gives_the_same(report, write):
    texts = ["Red fox runs. Owls hoot.", "Blue bird sings."]
    question = {"query": "fox", "reference": "Red fox naps."}
    shared = write("wood.jsonl", [{"text": text} for text in texts])
    write("folder/1.txt", texts[0])
    runs = [
        [write("1.jsonl", [question | {"cluster": "wood"}])],
        [write("2.jsonl", [question | {"cluster": "folder"}])],
        [write("3.jsonl", [question | {"documents": texts}])],
        [write("4.jsonl", [question | {"text": texts[0]}])],
        [write("5.jsonl", [{"text": texts[0], "queries": [question]}])],
        [write("6.jsonl", [question]), "--documents", shared],
    ]
    assert [scores(report(*run, "--method", "mmr"))["rouge2-recall"] for run in runs] == [50] * 6


def test_interleaved_clusters_keep_their_questions(report, write):
    for name in ("fox", "owl"):
        write(f"{name}.jsonl", [{"text": f"The {name} hunts."}])
    asked = [{"query": "hunts", "cluster": n, "reference": n} for n in ("fox", "owl", "fox")]
    assert scores(report(write("q.jsonl", asked), "--method", "mmr"))["rouge1-recall"] == 100


def test_our_own_results_score_the_same_from_a_file(cli, report, write, tmp_path):
    asked = "\n".join(json.loads(line)["question"] for line in QUESTIONS.read_text().splitlines())
    for data, command, flags in (
        (REPORTS, ["summarize", REPORTS], TOPICS),
        (QUESTIONS, ["ask", f"@{write('q.txt', asked)}", EXAMPLES / "town.jsonl"], ()),
    ):
        cli(*command, *flags, "--method", "mmr", "-o", tmp_path / "out.jsonl")
        result = report(data, *flags, "--method", "mmr", "--outputs", tmp_path / "out.jsonl")
        assert scores(result, 0) == scores(result, 1)
        assert result["comparisons"][0]["p"] == 1


def test_written_summaries_are_ranked_by_rouge(report):
    result = report(REPORTS, *TOPICS, "--method", "lead", "--outputs", EXAMPLES / "theirs.jsonl")
    assert result["by"] == "rouge2-f1"


def test_an_empty_summary_counts_as_zero_and_is_named(cli, write):
    outcome = cli("evaluate", write("d.jsonl", [GOOD]), "-t", "zebra", "--method", "mmr")
    assert "mmr gave nothing for a" in outcome.err


def test_the_thesis_rouge_neither_stems_nor_folds_case(report, write):
    data = write("d.jsonl", [GOOD | {"summary": "red fox running."}])
    flags = (data, "--method", "lead", "--sentences", 1)
    result = report(*flags, "--rouge", "thesis")
    assert scores(result)["rouge1-f1"] == pytest.approx(100 / 3)
    assert "rouge:thesis" in result["signature"]
    assert scores(report(*flags))["rouge1-f1"] == 100


def test_truncation_cuts_both_sides(report, write):
    result = report(write("d.jsonl", [GOOD]), "--method", "lead", "--truncate", 2)
    assert scores(result)["rouge2-f1"] == 100


def test_other_scripts_do_not_score_a_silent_zero(cli, report, write):
    text = "Паром на остров уходит каждый час, и билет на него стоит восемь крон."
    data = write("d.jsonl", [{"id": "ru", "text": text, "summary": text}])
    result = report(data, "--method", "lead")
    assert scores(result)["rouge2-f1"] == 100
    assert "rouge:unicode" in result["signature"]
    refused = cli("evaluate", data, "--method", "lead", "--rouge", "1.5.5")
    assert "ru: ROUGE finds no word in a reference. Use --rouge unicode." in refused.err


def test_starred_follows_the_references_topics_and_order(cli, write):
    sentences = ["Red fox runs", "Grey owl hoots", "Blue bird sings", "Old fox naps"]
    summary = ["Blue bird sings", "Red fox runs", "Old fox naps"]
    records = [
        {"id": "a", "summary": summary, "summary_topics": ["bird", "fox", "fox"]},
        {"id": "b", "summary": ["Rain falls"], "summary_topics": [None]},
    ]
    data = write("d.jsonl", [record | {"sentences": sentences} for record in records])
    result = evaluate(data, "keyword", topics=["fox", "bird", "owl"], starred=True)
    assert result.systems[0].scores["rouge2-f1"].value == 100
    assert result.left_out == ("b",)
    assert "Left out: 1" in str(result)
    assert "starred:yes" in result.signature


def test_starred_finds_the_topics_where_they_are_not_given(report):
    result = report(REPORTS, *TOPICS, "-t", "damage", "--starred", "--method", "keyword")
    assert scores(result)["sentences"] == 1


def test_a_model_lends_its_topics_to_the_methods(cli, report, tmp_path):
    assert cli("learn", REPORTS, *TOPICS, "--learner", "linear", "-o", tmp_path / "m").status == 0
    result = report(REPORTS, "--model", tmp_path / "m", "--method", "keyword")
    assert "topics:damage,recovery" in result["signature"]
    assert all("marked-f1:damage" in scores(result, place) for place in (0, 1))


def test_a_scorer_of_ones_own(write):
    class Last:
        def score(self, topic, sentences):
            return [float(sentence is sentences[-1]) for sentence in sentences]

    data = write("d.jsonl", [MARKED | {"labels": {"fox": [1]}}])
    result = evaluate(data, {"last": Summarizer(scorer=Last())}, topics="fox")
    assert result.systems[0].scores["marked-f1"].value == 100


def test_the_json_keeps_its_format(cli, tmp_path):
    def shape(value):
        if isinstance(value, dict):
            return {key: shape(part) for key, part in value.items()}
        return [shape(value[0])] if isinstance(value, list) and value else type(value)

    flags = ("--method", "mmr,lead", "--rouge", "thesis", "-o", tmp_path / "new.json")
    assert cli("evaluate", QUESTIONS, *flags).status == 0
    stored = Path(__file__).parents[1] / "fixtures/evaluation-v1.json"
    new, old = (json.loads(path.read_text()) for path in (tmp_path / "new.json", stored))
    assert shape(new) == shape(old)


@pytest.mark.parametrize(
    ("records", "flags", "status", "message"),
    [
        ([], (), 1, "holds no record"),
        ([GOOD, {"id": "b", "text": "Owls hoot."}], (), 1, "no reference summary in b"),
        ([{"id": "b", "text": "Owls hoot."}], (), 1, "the first is b"),
        ([GOOD | {"summary": " "}], (), 1, "a: has an empty reference"),
        ([GOOD | {"summary": []}], (), 1, "a: has an empty reference"),
        ([GOOD | {"summary": "..."}], (), 1, "a: ROUGE finds no word"),
        ([GOOD | {"summary": 7}], (), 1, "a: its reference summary is neither"),
        ([GOOD | {"sentences": []}], (), 1, "a: has no sentence"),
        ([{"id": "a", "body": "x"}], (), 1, 'a: has no "text"'),
        ([GOOD, GOOD], (), 1, "several records have the id a"),
        ([GOOD, ASKED], (), 1, "no question in a"),
        ([MARKED], ("--method", "oracle"), 1, "oracle reads reference summaries"),
        ([MARKED], ("--method", "two-stage-gold:9"), 1, "none in a"),
        ([MARKED | {"labels": {"fox": [5]}}], (), 1, "a: fox marks sentence 5"),
        ([MARKED | {"labels": None, "annotations": {"fox": [[1]]}}], (), 1, 'a: "annotations"'),
        ([MARKED], ("-t", "owl"), 2, "No record has labels for the topic 'owl'"),
        ([ASKED | {"references": ["Fox.", ""]}], (), 1, "q: has an empty reference"),
        ([ASKED | {"references": None}], (), 1, "q: the question has no reference"),
        ([ASKED | {"question": " "}], (), 1, "q: its question is empty"),
        ([ASKED | {"question": "?"}], (), 1, "q: The question '?' has no word"),
        ([ASKED | {"documents": []}], (), 1, "q: has no sentence"),
        ([ASKED | {"documents": None}], (), 1, "q: the question has no documents"),
        ([ASKED | {"documents": None, "cluster": "x"}], (), 1, "q: its cluster is missing"),
        ([ASKED], ("-t", "fox"), 2, "has its own questions"),
        ([ASKED], ("--documents", "x"), 2, "leave x out"),
        ([GOOD], ("--by", "bleu"), 2, "Rank by one of: rouge1-recall"),
        ([GOOD], ("--truncate", 0), 2, "from 1 up"),
        ([GOOD], ("--starred",), 2, "topics or a model"),
        ([GOOD], ("--starred", "-t", "fox", "--words", 9), 2, "not a budget"),
        ([GOOD | {"summary_topics": ["owl"]}], ("--starred", "-t", "fox"), 1, "a: summary_topics"),
        ([GOOD | {"summary_topics": ["fox"] * 2}], ("--starred", "-t", "fox"), 1, "a: summary_"),
    ],
)
def test_bad_data_is_one_line_that_names_the_record(cli, write, records, flags, status, message):
    outcome = cli("evaluate", write("d.jsonl", records), "--method", "lead", *flags)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (status, "", 1)
    assert message in outcome.err


@pytest.mark.parametrize(
    ("data", "outputs", "message"),
    [
        (GOOD, [], "has no output for a"),
        (GOOD, [{"id": "z", "summary": "x"}], "line 1: 'z' is no id"),
        (GOOD, [{"summary": "x"}], "line 1: has no id"),
        (GOOD, [{"id": "a", "summary": "x"}] * 2, "line 2: is a second output for a"),
        (GOOD, [{"id": "a", "text": "x"}], 'has no "summary" for a'),
        (GOOD, [{"document": "a", "excerpts": [], "error": "torn"}], "failed result (torn)"),
        (GOOD, [{"document": "a", "excerpts": [3]}], "its excerpts are not"),
        (MARKED, [{"id": "a", "summary": "x"}], 'each output needs "labels"'),
        (MARKED, [{"id": "a", "labels": {"owl": [0]}}], "has no result for the topic 'fox'"),
    ],
)
def test_outputs_that_do_not_match(cli, write, data, outputs, message):
    files = (write("d.jsonl", [data]), "--outputs", write("o.jsonl", outputs))
    outcome = cli("evaluate", *files, "-t", "fox")
    assert outcome.status == 1
    assert message in outcome.err


def test_the_report_never_replaces_the_data(cli, write):
    data = write("d.jsonl", [GOOD])
    assert cli("evaluate", data, "--method", "lead", "-o", data).status == 2
    assert json.loads(data.read_text()) == GOOD


def test_questions_may_be_put_to_an_index(cli, write, tmp_path):
    documents = write("documents.jsonl", [GOOD])
    data = write("d.jsonl", [ASKED | {"documents": None}])
    cli("index", documents, "-o", tmp_path / "index")
    on_files, on_index = (
        evaluate(data, "lead", documents=place) for place in (documents, tmp_path / "index")
    )
    assert on_index.to_dict() == on_files.to_dict()


def test_topics_given_as_a_mapping_keep_their_descriptions(write):
    seen = set()

    class Noting:
        def score(self, topic, sentences):
            seen.add(topic.description)
            return [1.0] * len(sentences)

    methods = {"noting": Summarizer(scorer=Noting())}
    evaluate(write("d.jsonl", [MARKED]), methods, topics={"fox": "a red animal"})
    assert seen == {"a red animal"}


def test_wrong_kinds_of_argument_are_explained(write):
    with pytest.raises(UsageError, match="are paths"):
        evaluate([GOOD], "lead")
    for methods in (Summarizer("lead"), [Summarizer("lead")]):
        with pytest.raises(UsageError, match="needs a name"):
            evaluate(write("d.jsonl", [GOOD]), methods)
