import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from excerpta.learning import learn
from excerpta.server.responses import Excerpt, Result

RECORDS = [
    {"id": "a", "text": "The rent is $900 a month. No dogs or cats may be kept.", "city": "Ely"},
    {"id": "b", "sentences": ["Parking is free.", "The tenant pays $700 in rent."]},
    {"id": "a", "text": ""},
]
TOPICS = ["rent: what the tenant pays", "pets: dogs or cats"]


@pytest.mark.parametrize(
    ("fields", "flags"),
    [
        ({"sentences": 1}, ["--sentences", 1]),
        ({"sentences": "all", "scores": True}, ["--sentences", "all", "--scores"]),
        ({"words": 9, "context": "off"}, ["--words", 9, "--context", "off"]),
        ({"ratio": 1, "always_answer": True}, ["--ratio", 1, "--always-answer"]),
        ({"method": "lead"}, ["--method", "lead"]),
    ],
)
def test_summarize_returns_the_commands_json(start, cli, write, fields, flags):
    response = start().post("/v1/summarize", json={"documents": RECORDS, "topics": TOPICS} | fields)
    topics = [part for topic in TOPICS for part in ("-t", topic)]
    command = cli("summarize", write("r.jsonl", RECORDS), *topics, *flags, "--format", "jsonl")
    assert response.json() == command.results


def test_ask_returns_the_commands_json_for_each_question(start, cli, write):
    client, question = start(), "How much is the rent?"
    expected = cli("ask", question, write("r.jsonl", RECORDS), "--format", "jsonl").results
    assert expected[0]["excerpts"]
    for asked, count in ((question, 1), ([question] * 2, 2)):
        response = client.post("/v1/ask", json={"question": asked, "documents": RECORDS})
        assert response.json() == expected * count


def test_topics_come_from_a_built_in_set_or_as_objects(start):
    topics = ["ruling", {"name": "cars", "keywords": ["parking"]}]
    body = {"documents": RECORDS[1:2], "topics": topics, "topic_set": "court-opinion"}
    (result,) = start(method="keyword").post("/v1/summarize", json=body).json()
    assert result["topics"] == ["ruling", "cars"]
    assert result["excerpts"][0]["text"] == "Parking is free."


def test_a_server_on_an_index_answers_from_it(spawn, cli, write, tmp_path):
    assert cli("index", write("r.jsonl", RECORDS[:2]), "-o", tmp_path / "index").status == 0
    client = spawn("index")
    question = {"question": "Are dogs allowed?"}
    expected = cli("ask", question["question"], tmp_path / "index", "--format", "jsonl").results
    assert client.post("/v1/ask", json=question).json() == expected
    workspace = client.get("/page/workspace").json()
    assert (workspace["collection"], workspace["brief"]["mode"]) == (2, "question")
    answer = client.result("answer", workspace["brief"] | question)
    assert [source["name"] for source in answer["sources"]] == ["a"]


def test_a_server_on_a_model_summarizes_by_its_topics(start, cli, write, tmp_path):
    model = tmp_path / "model"
    labelled = [RECORDS[0] | {"labels": {"rent": [0]}}, RECORDS[1] | {"labels": {"rent": [1]}}]
    learn(labelled, TOPICS[:1], model)
    client = start(model=model)
    expected = cli("summarize", write("r.jsonl", RECORDS), "--model", model, "--format", "jsonl")
    assert client.post("/v1/summarize", json={"documents": RECORDS}).json() == expected.results
    unknown = client.post("/v1/summarize", json={"documents": RECORDS, "topics": ["pets"]})
    assert unknown.json()["field"] == "topics"
    assert client.post("/v1/ask", json={"question": "Rent?", "documents": RECORDS}).is_success
    assert client.get("/page/workspace").json()["brief"]["topics"][0]["name"] == "rent"


def test_a_bad_request_names_its_field(start, write):
    client, topic_file = start(method="lead"), write("t.toml", '[topics]\nrent = "money"')
    cases = [
        ("summarize", {"documents": None}, "documents"),
        ("summarize", {"documents": [RECORDS[0], "text"]}, "documents[1]"),
        ("summarize", {"documents": [RECORDS[0], {"id": "x"}]}, "documents[1]"),
        ("summarize", {"documents": [{"text": 5}]}, "documents[0]"),
        ("summarize", {"documents": RECORDS * 400}, "documents"),
        ("summarize", {"method": "oracle"}, "documents[0]"),
        ("summarize", {"sentences": 0}, "sentences"),
        ("summarize", {"sentences": True}, "sentences"),
        ("summarize", {"sentences": 1, "words": 5}, "words"),
        ("summarize", {"ratio": float("nan")}, "ratio"),
        ("summarize", {"topics": "rent"}, "topics"),
        ("summarize", {"topics": [" "]}, "topics"),
        ("summarize", {"topics": [{"description": "x"}]}, "topics[0].name"),
        ("summarize", {"topics": ["\ud800"]}, "topics[0]"),
        ("summarize", {"method": "led"}, "method"),
        ("summarize", {"topic_set": str(topic_file)}, "topic_set"),
        ("summarize", {"model": "a-folder"}, "model"),
        ("ask", {}, "question"),
        ("ask", {"question": " "}, "question"),
        ("ask", {"question": "Why?", "documents": None}, "documents"),
        ("ask", {"question": "Why?", "encoder": "a-name"}, "encoder"),
    ]
    for route, fields, field in cases:
        content = json.dumps({"documents": RECORDS} | fields)
        headers = {"Content-Type": "application/json"}
        response = client.post(f"/v1/{route}", content=content, headers=headers)
        assert (response.status_code, response.json()["field"]) == (422, field), fields
        assert response.json()["error"].startswith(f"{field}: ")


def test_a_body_that_is_no_json_object_is_refused(start):
    client = start(method="lead")
    for content, kind, status in [
        (b"{", "application/json", 400),
        (b"\xff\xfe\xfd", "application/json", 400),
        (b"[" * 100_000, "application/json", 400),
        (b"[]", "application/json", 422),
        (b"", "application/json", 422),
        (b'{"documents": []}', "application/x-www-form-urlencoded", 415),
    ]:
        response = client.post("/v1/summarize", content=content, headers={"Content-Type": kind})
        assert response.status_code == status, content[:9]
        assert response.json()["field"] in ("body", "Content-Type")


def test_clients_at_once_get_what_one_gets(start):
    client = start()
    bodies = [{"documents": [RECORDS[n % 2]], "topics": TOPICS[: n % 3]} for n in range(16)]

    def post(body):
        return client.post("/v1/summarize", json=body).raise_for_status().content

    with ThreadPoolExecutor(16) as clients:
        assert list(clients.map(post, bodies)) == list(map(post, bodies))


def test_the_openapi_document_has_just_the_public_routes_and_all_of_a_result(start, folder):
    client = start(method="lead")
    document = client.get("/openapi.json").json()
    assert set(document["paths"]) == {"/health", "/v1/summarize", "/v1/ask"}
    assert "token" in document["components"]["securitySchemes"]
    assert client.get("/health").json()["status"] == "ok"
    (result,) = client.post("/v1/summarize", json={"documents": RECORDS[:1]}).json()
    assert set(result) == set(Result.model_fields)
    assert set(result["excerpts"][0]) == set(Excerpt.model_fields)
    assert not folder.exists()


@pytest.mark.parametrize("path", ["/v1/summarize", "/v1/ask"])
@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_schemathesis_finds_no_fault(start, path, mode):
    client = start(method="biased-lexrank")
    operation = schemathesis.openapi.from_url(f"{client.url}openapi.json")[path]["POST"]

    @given(operation.as_strategy(mode))
    @settings(max_examples=25, phases=[Phase.generate])
    def check(case):
        checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
        case.call_and_validate(checks=checks)

    check()
