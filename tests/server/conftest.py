import json
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack

import httpx2
import pytest
import uvicorn

from excerpta.server.app import create_app
from excerpta.server.engine import Engine
from excerpta.server.listening import address, listen
from excerpta.server.workspace.database import Database

PATIENCE_SECONDS = 120
QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Client(httpx2.Client):
    def __init__(self, url):
        super().__init__(base_url=url, timeout=PATIENCE_SECONDS, trust_env=False)
        self.url = url

    def result(self, path, body):
        """The result of one of the page's long jobs."""
        last = json.loads(self.post(f"/page/{path}", json=body).content.splitlines()[-1])
        assert "result" in last, last
        return last["result"]

    def upload(self, name, text):
        response = self.post("/page/documents", params={"name": name}, content=text.encode())
        return response.raise_for_status().json()

    def samples(self):
        """Adds the sample leases, and returns the brief for them."""
        return {"topics": self.post("/page/samples").json()["topics"], "sentences": 1}

    def correct(self, id, brief, topic, **verdict):
        body = {"brief": brief, "topic": topic, **verdict}
        return self.put(f"/page/documents/{id}/correction", json=body)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "workspace"


@pytest.fixture
def start(folder):
    """Starts a real server on a thread, where it shares the tests' loaded models."""
    with ExitStack() as stack:

        def run(*, token=None, saving=False, **settings):
            database = Database(folder)
            if saving:
                database.start_saving()
            app = create_app(Engine(**settings), database, token)
            listener = stack.enter_context(listen("127.0.0.1", 0))
            server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
            thread = threading.Thread(target=server.run, args=([listener],))
            client = Client(address(listener))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return stack.enter_context(client)

        yield run


@pytest.fixture
def spawn(tmp_path):
    """Runs `excerpta serve` as a process of its own: the client's `process`."""
    with ExitStack() as stack:

        def run(*arguments):
            command = [sys.executable, "-m", "excerpta", "serve", "--port", "0", *arguments]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            said = ""
            while not (ready := re.search(r"Ready at (\S+)", said)):
                line = process.stderr.readline()
                assert line, said
                said += line
            client = stack.enter_context(Client(ready[1]))
            client.process = process
            return client

        yield run


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    names = [os.environ.get("EXCERPTA_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The page was not tested: install chromium, or name one in EXCERPTA_BROWSER.")
    expect.set_options(timeout=PATIENCE_SECONDS * 500)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)


@pytest.fixture
def page(browser):
    """A tab in which any script error or breach of the content security policy fails the test."""
    faults = []
    with browser.new_context(reduced_motion="reduce") as context:
        tab = context.new_page()
        tab.set_default_timeout(PATIENCE_SECONDS * 500)
        tab.on("pageerror", faults.append)
        tab.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        yield tab
    assert not faults
