"""Working the page as a person does."""

import pytest

expect = pytest.importorskip("playwright.sync_api", reason='install the "browser" extra').expect


def field(page, label):
    return page.get_by_label(label, exact=True).locator("visible=true")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page, summary):
    page.locator("summary", has_text=summary).click()


def download(page, name):
    if page.context.browser.browser_type.name == "firefox":
        page.get_by_role("link", name=name, exact=True).click()
        page.wait_for_function("() => window.downloaded")
        return bytes(page.evaluate("async () => [...new Uint8Array(await downloaded.arrayBuffer(), downloaded = 0)]"))
    with page.expect_download() as started:
        page.get_by_role("link", name=name, exact=True).click()
    return started.value.path().read_bytes()


def file_of(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def audit(page):
    """axe-core finds nothing, and nothing is cut off: as it is, and at 320 pixels, which is 400% zoom."""
    size = page.viewport_size
    for width in (size["width"], 320):
        page.set_viewport_size(size | {"width": width})
        found = page.evaluate("axe.run({ rules: { 'target-size': { enabled: true } } })")["violations"]
        assert not [(each["id"], each["nodes"][0]["html"][:200]) for each in found]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.set_viewport_size(size)


in_both = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
