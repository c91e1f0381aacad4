"""The browsers, and the page in each of its two forms."""

import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

from tests.web.serving import served

WEB = Path(__file__).parents[2] / "web"
AXE = WEB / "node_modules/axe-core/axe.min.js"
KEEP_DOWNLOADS = """{
    const blobs = new Map(), address = URL.createObjectURL, click = HTMLAnchorElement.prototype.click;
    URL.createObjectURL = blob => { const url = address(blob); blobs.set(url, blob); return url; };
    const keep = link => (window.downloaded = blobs.get(link.href));
    HTMLAnchorElement.prototype.click = function () { keep(this) || click.call(this); };
    addEventListener("click", event => blobs.has(event.target.href) && keep(event.target) && event.preventDefault());
}"""
"""Firefox's driver does not report the download of a file that a page has made."""
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="package")
def driver():
    playwright = pytest.importorskip("playwright.sync_api", reason='install the "browser" extra')
    if not shutil.which("chromium") or not AXE.exists():
        pytest.skip("it needs chromium, and `npm ci` in web/")
    playwright.expect.set_options(timeout=90_000)
    with playwright.sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="package")
def chromium(driver):
    return driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture(scope="package")
def firefox(driver):
    """An ordinary Firefox, driven by WebDriver BiDi."""
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("it needs firefox")
    return driver.firefox.launch(
        channel="moz-firefox", executable_path=program, firefox_user_prefs={"pdfjs.disabled": True}
    )


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture(scope="package")
def built(driver, tmp_path_factory):
    """The static folder, built once for all the test processes."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "host/puzzles"
    with FileLock(folder.parent.with_suffix(".lock")):
        if not folder.exists():
            subprocess.run([sys.executable, WEB / "build.py", folder, "--days", "2", "--lang", "en"], check=True)
    return folder


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def hosted(built):
    """Below the host's root, as on GitHub Pages."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=built.parent)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/{built.name}/"
        host.shutdown()


@pytest.fixture(scope="package")
def local(driver):
    with served() as address:
        yield address


@pytest.fixture(params=["local", "hosted"])
def address(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def visit(browser):
    """Opens a page, which must call no other host and raise no error."""
    contexts, faults = [], []

    def visit(address, **device):
        # Firefox has no command to emulate these.
        media = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")
        contexts.append(context := browser.new_context(**{"locale": "en-GB"} | media | device))
        context.set_default_timeout(90_000)
        context.add_init_script(path=AXE)
        if browser.browser_type.name == "firefox":
            context.add_init_script(KEEP_DOWNLOADS)
        own = (address.partition("#")[0], "blob:", "data:")
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        context.on("weberror", lambda event: faults.append(event.error))
        page = context.new_page()
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
