import signal
import socket
import threading
import time
from contextlib import ExitStack

import pytest

from excerpta.errors import UsageError
from excerpta.methods import Method
from excerpta.progress import track
from excerpta.selection.selector import BestFirst
from excerpta.server.guard import MAX_BODY_BYTES, MAX_QUEUE
from excerpta.server.listening import check_access

TOKEN = "a-token-for-the-tests"
BODY = {"documents": [{"text": "One sentence."}]}


def begin_post(client, length, headers="", content=b""):
    connection = socket.create_connection((client.base_url.host, client.base_url.port))
    head = "POST /v1/summarize HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    connection.sendall(f"{head}{headers}Content-Length: {length}\r\n\r\n".encode() + content)
    return connection


def test_without_a_token_only_loopback_names_are_answered(start):
    client = start()
    for host in ("localhost:9", "LOCALHOST", "127.0.0.1", "[::1]:80"):
        assert client.get("/health", headers={"Host": host}).is_success
    for host in ("other.test", "localhost.other.test", "127.0.0.1.other.test", "[", ""):
        response = client.get("/page/workspace", headers={"Host": host})
        assert (response.status_code, response.json()["field"]) == (400, "Host")


def test_other_origins_are_refused(start):
    client = start(method="lead")
    own = client.url.rstrip("/")
    assert client.post("/v1/summarize", json=BODY, headers={"Origin": own}).is_success
    for origin in ("http://other.test", "null", "http://127.0.0.1", f"{own}.other.test"):
        assert client.post("/page/samples", headers={"Origin": origin}).status_code == 403
    assert client.get("/page/workspace").json()["documents"] == []


def test_a_token_guards_all_but_the_empty_page_and_the_health(start):
    client = start(token=TOKEN, method="lead")
    for path in ("/", "/health", "/openapi.json", "/static/js/main.js"):
        assert client.get(path).is_success
    for given in (b"", b"Bearer", b"Bearer wrong", b"Bearer \xe9", f"Basic {TOKEN}".encode()):
        headers = {"Authorization": given}
        assert client.post("/v1/summarize", json=BODY, headers=headers).status_code == 401
        assert client.get("/page/workspace", headers=headers).status_code == 401
    headers = {"Authorization": f"Bearer {TOKEN}", "Host": "office.test"}
    assert client.post("/v1/summarize", json=BODY, headers=headers).is_success


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "office.test"])
def test_any_address_but_loopback_needs_a_token(host):
    with pytest.raises(UsageError, match="EXCERPTA_TOKEN"):
        check_access(host, None)
    check_access(host, TOKEN)


def test_every_response_has_the_policy(start):
    client = start()
    for response in (client.get("/"), client.get("/nothing"), client.get("/v1/ask")):
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
    assert client.get("/static/%2e%2e/app.py").status_code == 404


def test_a_large_body_is_refused_whether_or_not_it_states_its_length(start):
    client = start()
    with begin_post(client, MAX_BODY_BYTES + 1) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
    chunks = (b" " * 1_000_000 for _ in range(MAX_BODY_BYTES // 1_000_000 + 1))
    response = client.post("/v1/summarize", content=chunks)
    assert (response.status_code, response.json()["field"]) == (413, "body")


def test_a_full_queue_refuses_work_but_not_the_health_route_and_recovers(start):
    client = start(method="lead")
    with ExitStack() as waiting:
        for _ in range(MAX_QUEUE):
            connection = waiting.enter_context(begin_post(client, 100, "Expect: 100-continue\r\n"))
            assert connection.recv(100).startswith(b"HTTP/1.1 100")  # it has its place
        refused = client.post("/v1/summarize", json=BODY)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert client.get("/health").is_success
    deadline = time.monotonic() + 120
    while not client.post("/v1/summarize", json=BODY).is_success:
        assert time.monotonic() < deadline, "it never recovered"


def test_work_stops_when_its_client_leaves(start):
    begun, ended, steps = threading.Event(), threading.Event(), []

    class Slow:
        def score(self, topic, sentences):
            begun.set()
            try:
                for step in track(range(3000), "Waiting"):
                    steps.append(step)
                    ended.wait(0.02)
            finally:
                ended.set()
            return [1.0] * len(sentences)

    client = start(method=Method(scorer=Slow(), selector=BestFirst()))
    content = b'{"documents": [{"text": "One sentence."}]}'
    with begin_post(client, len(content), content=content):
        assert begun.wait(60)
    assert ended.wait(120) and len(steps) < 3000


def test_the_command_explains_why_it_cannot_start(start, cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cases = [
        (["--port", start().base_url.port], 1, "in use"),
        (["--token", "short"], 2, "16 or more"),
        (["--method", "led"], 2, "Did you mean lead?"),
        (["--model", "nothing"], 1, "does not exist"),
        (["nothing.pdf"], 1, "No document could be read"),
        (["--workspace", write("file", "x")], 1, "cannot be used as a workspace"),
    ]
    for arguments, status, words in cases:
        outcome = cli("serve", "--port", 0, *arguments)
        assert (outcome.status, words in outcome.err) == (status, True), outcome.err


def test_the_command_stops_quietly_and_leaves_nothing_behind(spawn, tmp_path):
    client = spawn("--method", "lead")
    assert client.base_url.host == "127.0.0.1"
    client.result("summaries", client.samples())
    client.process.send_signal(signal.SIGINT)
    assert (client.process.stderr.read(), client.process.wait()) == ("", 0)
    assert not list(tmp_path.iterdir())
