"""The page on this computer only. It keeps nothing, and answers no other site."""

import json
import logging
import threading
from collections.abc import Iterator
from pathlib import PurePosixPath
from queue import Empty, SimpleQueue

from flask import Flask, Response, abort, request
from waitress.server import BaseWSGIServer, create_server

from printer.core.errors import fault
from printer.web import site
from printer.web.fields import LARGEST_REQUEST
from printer.web.handler import handle

HOST = "127.0.0.1"
_MOST_JOBS = 4
_SECONDS_BETWEEN_BEATS, _MOST_BEATS_WAITED = 0.2, 600
# Not from `mimetypes`, which on Windows believes a registry that often calls a script plain text.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".pdf": "application/pdf",
    ".ttf": "font/ttf",
    ".txt": "text/plain",
}
_HEADERS = {
    "Content-Security-Policy": f"{site.POLICY}; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _CancelledError(Exception):
    """Nobody is waiting for the reply any more."""


def _lines(body: bytes, places: threading.Semaphore) -> Iterator[str]:
    """A line of JSON for each step of progress, then the reply. The work stops when the browser hangs up."""
    lines, gone = SimpleQueue[str | None](), threading.Event()

    def report(done: int, total: int) -> None:
        if gone.is_set():
            raise _CancelledError
        lines.put(json.dumps({"progress": [done, total]}))

    def work() -> None:
        try:
            report(0, 0)
            lines.put(handle(body, report))
        except _CancelledError:
            pass
        except Exception:
            logging.exception("a request failed")
            lines.put(json.dumps({"failure": "error_fault"}))
        finally:
            places.release()
            lines.put(None)

    # Work that was abandoned soon frees its place. A request that is abandoned while it waits never takes one.
    for _ in range(_MOST_BEATS_WAITED):
        if places.acquire(timeout=_SECONDS_BETWEEN_BEATS):
            break
        yield "\n"
    else:
        yield json.dumps({"failure": "error_busy"}) + "\n"
        return
    threading.Thread(target=work, daemon=True).start()
    try:
        while True:
            try:
                line = lines.get(timeout=_SECONDS_BETWEEN_BEATS)
            except Empty:
                line = ""  # Only writing can show that the browser has gone.
            if line is None:
                return
            yield line + "\n"
    finally:
        gone.set()


def application() -> Flask:
    app, places = Flask(__name__, static_folder=None), threading.Semaphore(_MOST_JOBS)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST

    @app.before_request
    def refuse_other_sites() -> None:
        port, host = request.environ["SERVER_PORT"], request.headers.get("Host", "")
        own = [f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")]
        if host not in own or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403)
        # Another site may link to the page, but may not set the printer to work with a picture or a frame.
        if request.path != "/" and request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
            abort(403)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.get("/")
    def index() -> Response:
        return Response(site.index({"worker": None, "licences": None}), mimetype="text/html")

    @app.get("/<path:address>")
    def file(address: str) -> Response:
        if (content := site.content(address)) is None:
            abort(404)
        return Response(content, mimetype=_TYPES[PurePosixPath(address).suffix])

    @app.post("/request")
    def job() -> Response:
        if not request.is_json:
            abort(415)
        return Response(_lines(request.get_data(), places), mimetype="application/x-ndjson")

    return app


def listen(port: int) -> BaseWSGIServer:
    """Port 0 takes any that is free."""
    # A page's first load queues a few requests, which is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = create_server(
            application(),
            host=HOST,
            port=port,
            threads=2 * _MOST_JOBS,
            max_request_body_size=LARGEST_REQUEST,
            # Beyond these sizes it would put pupils' names in a temporary file.
            inbuf_overflow=2 * LARGEST_REQUEST,
            outbuf_overflow=100 * LARGEST_REQUEST,
        )
    except OSError as error:
        raise fault("port_taken", port=port, reason=error.strerror) from None
    assert isinstance(server, BaseWSGIServer), "one address has one server"
    return server


def address_of(server: BaseWSGIServer) -> str:
    assert server.socket
    return f"http://{HOST}:{server.socket.getsockname()[1]}/"
