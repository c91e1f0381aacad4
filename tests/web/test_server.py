"""What `serve` answers, and what it refuses."""

import json
import socket
import threading
from http.client import HTTPConnection

import pytest

from printer.web import server
from tests.web.asking import files, texts
from tests.web.serving import served

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def port(home):
    with served(cwd=home) as address:
        yield int(address.rstrip("/").rpartition(":")[2])


def fetch(port, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read(), response.headers
    finally:
        connection.close()


@pytest.mark.slow
def test_it_reports_progress_then_the_files_and_keeps_nothing(port, home):
    request = {"job": "class_set", "genre": "rukkuea", "size": "4", "pupils": 2, "each": 1}
    _, body, _ = fetch(port, "/request", json.dumps(request), **JSON, Origin=f"http://127.0.0.1:{port}")
    *progress, last = map(json.loads, filter(None, body.splitlines()))
    assert any(line["progress"][0] for line in progress)
    assert len(texts(files(last["result"])[0])) == 2
    assert not list(home.iterdir())


def test_it_serves_the_page_and_its_downloads(port):
    status, page, headers = fetch(port, "/", Host=f"localhost:{port}")
    assert (status, b"main.js" in page) == (200, True)
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "31 January 2030" in texts(fetch(port, "/ready/en/letter/daily-2030-01-31.pdf")[1])[0]


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("/", None, {"Host": "elsewhere.invalid"}, 403),
        ("/", None, {"Host": "127.0.0.1:1"}, 403),
        ("/request", "{}", JSON | {"Origin": "http://elsewhere.invalid"}, 403),
        ("/request", "{}", JSON | {"Origin": "null"}, 403),
        ("/words/en.json", None, {"Sec-Fetch-Site": "cross-site"}, 403),
        ("/request", "{}", {"Content-Type": "text/plain"}, 415),
        ("/request", "", JSON | {"Content-Length": "9000000"}, 413),
        ("/fonts/../pyproject.toml", None, {}, 404),
        ("/%2e%2e/site.py", None, {}, 404),
        ("/words/xx.json", None, {}, 404),
        ("/ready/en/a4/daily-2030-02-31.pdf", None, {}, 404),
    ],
)
def test_it_refuses(port, path, body, headers, status):
    assert fetch(port, path, body, **headers)[0] == status


def test_it_listens_on_this_computer_only():
    listening = server.listen(0)
    assert listening.socket.getsockname()[0] == "127.0.0.1"
    listening.task_dispatcher.shutdown()
    listening.close()


def test_a_port_in_use_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in run("serve", "--no-browser", "--port", taken.getsockname()[1], status=1).stderr


def test_work_stops_when_the_browser_hangs_up(monkeypatch):
    stopped = threading.Event()

    def endless(body, report):
        try:
            while not stopped.wait(0.01):
                report(1, 2)
        finally:
            stopped.set()

    monkeypatch.setattr(server, "handle", endless)
    client = server.application().test_client()
    with client.post("/request", json={}, buffered=False) as response:
        assert next(line for line in response.response if b"[1, 2]" in line)
        assert not stopped.is_set()
    assert stopped.wait(30)
