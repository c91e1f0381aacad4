"""From paper to the screen, on a page that keeps your work: through reloads, other tabs, and no network."""

import json
import re
import shutil
import threading
from functools import partial
from http.server import ThreadingHTTPServer

import pytest

import printer
from printer.formats.links import write_link
from printer.web import site
from tests.web.asking import texts
from tests.web.conftest import WEB, _Files
from tests.web.driving import audit, download, expect, field, in_both, press, unfold
from tests.web.serving import served
from tests.web.test_browser import PHONE, open_puzzle, spot

pytestmark = pytest.mark.wide
MARKED = re.compile("triangle|a dot")


def marked(page):
    return page.get_by_role("gridcell", name=MARKED)


def preview(page):
    return texts(download(page, "Download the PDF"))


@in_both
def test_a_code_is_read_off_the_paper_and_leads_to_a_hint(visit, address):
    page = visit(address)
    field(page, "Shuffle word").fill("my own")
    field(page, "How many").fill("１")
    code = re.search(r"Code ((?:[A-Z2-9]{4} )+[A-Z2-9]{1,4})\b", " ".join(preview(page)))[1]
    page.get_by_role("link", name="Stuck on paper").click()
    field(page, "Code, link or id").fill(code[1] + code[0] + code[2:] if code[0] != code[1] else code[1:])
    press(page, "Open")
    expect(page.locator("[data-field=source] .error")).to_contain_text("has a slip")
    field(page, "Code, link or id").fill(code.lower())
    press(page, "Open")
    link = printer.pack("shakashaka", count=1, seed="my own").records[0]["url"]
    expect(page).to_have_url(f"{address}#play={link.partition('?')[2]}")
    press(page, "Show me the first ideas")
    expect(page.locator(".advice")).to_contain_text("now in the grid")
    assert (begun := marked(page).count()) > 2
    press(page, "Hint")
    expect(page.locator(".advice img").first).to_be_visible()
    assert marked(page).count() > begun
    expect(page.get_by_role("timer")).not_to_have_text("0:00")
    field(page, "Show the clock").uncheck()
    page.reload()
    expect(marked(page).first).to_be_visible()
    expect(page.get_by_role("timer")).to_be_hidden()


def test_a_wide_grid_is_panned_by_touch_and_not_marked(visit, local):
    (puzzle,) = printer.generate("shakashaka", "14x24", "medium", seed="wide")
    page = visit(f"{local}#play={write_link(puzzle.chart).partition('?')[2]}", **PHONE, is_mobile=True)
    expect(page.get_by_text("Swipe to see the rest")).to_be_visible()
    frame, fingers = page.locator(".board-frame"), page.context.new_cdp_session(page)
    expect(page.get_by_role("gridcell", name="blank").first).to_be_visible()
    for row in (90, 126, 162):
        y = frame.bounding_box()["y"] + row
        for kind, x in (("touchStart", 320), *(("touchMove", x) for x in range(300, 40, -20)), ("touchEnd", 0)):
            fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}] * bool(x)})
    page.wait_for_timeout(800)
    assert frame.evaluate("frame => frame.scrollLeft") > 400 and marked(page).count() == 0
    last = page.get_by_role("gridcell", name="blank").last
    last.tap(position=spot(last, "Q"))
    expect(marked(page)).to_have_count(1)
    press(page, "Undo")
    press(page, "Hint")
    expect(page.locator(".hinted").first).to_be_in_viewport(ratio=1)
    press(page, "Whole grid")
    assert frame.evaluate("frame => frame.scrollWidth - frame.clientWidth") == 0
    audit(page)


def test_solved_is_in_view_on_a_phone(visit, local):
    page = visit(local + "#play", **PHONE | {"viewport": {"width": 375, "height": 560}})
    for cell, mark in reversed(open_puzzle(page, "shakashaka-10x10-easy-01")):
        if mark != ".":
            cell.tap(position=spot(cell, mark))
    expect(page.get_by_text("The puzzle is solved.")).to_be_in_viewport(ratio=1)


@in_both
def test_two_tabs_share_their_marks_and_a_reset_can_be_undone_after_a_reload(visit, local):
    one = visit(local + "#play")
    cells = [cell for cell, _ in open_puzzle(one, "shakashaka-5x5-easy-01")]
    two = one.context.new_page()
    two.goto(one.url)
    two.get_by_role("gridcell", name="blank").last.press("q")
    one.bring_to_front()
    cells[0].press("e")
    for page in (one, two):
        expect(marked(page)).to_have_count(2)
    press(one, "Reset")
    one.reload()
    press(one, "Undo")
    expect(marked(one)).to_have_count(2)


def test_marks_show_while_the_server_is_down(visit):
    with served() as address:
        page = visit(address + "#play")
        cell, _ = open_puzzle(page, "shakashaka-5x5-easy-01")[0]
        expect(cell).to_have_accessible_name(re.compile("blank"))
        page.wait_for_timeout(500)
    before = cell.screenshot()
    cell.click(position=spot(cell, "Q"))
    expect(page.get_by_text("does not answer")).to_be_visible()
    expect(marked(page)).to_have_count(1)
    assert cell.screenshot() != before and cell.get_attribute("data-mark") == "Q"


@in_both
def test_a_reload_keeps_forms_and_drawings_but_names_only_if_asked(visit, local):
    page = visit(local + "#own")
    field(page, "Links or typed charts").fill("rukkuea-4x4-easy-01")
    field(page, "Putteria").check()
    page.get_by_role("gridcell").first.click()
    small = page.get_by_role("gridcell", name="of size 1")
    expect(small).to_have_count(1)
    page.reload()
    expect(field(page, "Links or typed charts")).to_have_value("rukkuea-4x4-easy-01")
    for keys, count in (("Delete", 0), ("Control+z", 1)):
        page.get_by_role("gridcell").first.press(keys)
        expect(small).to_have_count(count)
    page.get_by_role("link", name="Make a class set").click()
    for is_kept in (False, True, False):
        page.locator("[data-field=names] textarea").fill("Adda")
        field(page, "Name, pupil 1").fill("Ada")
        field(page, "Size").fill("5")
        field(page, "Remember this class on this device").set_checked(is_kept)
        page.reload()
        expect(field(page, "Size")).to_have_value("5")
        assert ("Ad" in page.evaluate("JSON.stringify([localStorage, sessionStorage])")) == is_kept
        assert [each.input_value() for each in field(page, "Name, pupil 1").all()] == ["Ada"] * is_kept


def test_the_form_offers_only_what_can_be_made(visit, local):
    page = visit(local)
    field(page, "How many").fill("1")
    field(page, "Difficulty").select_option("expert")
    assert "9×9 · Expert" in "".join(preview(page))
    field(page, "Difficulty").select_option("easy")
    page.locator("details:has([data-field=pattern]) summary").click()
    page.locator("[data-field=pattern] input").fill("EMMA")
    expect(field(page, "Difficulty")).to_have_value("medium")
    expect(page.get_by_text("“Easy” cannot be made")).to_be_visible()
    field(page, "Difficulty").select_option("")
    assert "“EMMA”" in "".join(preview(page))
    expect(field(page, "Print size").locator("[value='48']")).to_be_disabled()


def test_every_type_size_that_is_offered_fits_its_paper():
    offered = json.loads(site.content("words/en.json"))
    sizes = [int(each) for option in offered["options"] if option["name"] == "type_size" for each in option["choices"]]
    for paper, largest in offered["largestType"].items():
        options = printer.PrintOptions(
            paper=paper, type_size=max(each for each in sizes if each <= largest), hints=True
        )
        assert all(made.pages for made in (printer.daily(options=options), printer.pack("putteria", options, count=3)))


def test_one_paper_serves_all_and_midnight_brings_a_new_day(visit, local):
    page = visit(local)
    field(page, "Letter").check()
    field(page, "Large print").check()
    expect(page.locator(".pack [data-field=paper] select")).to_have_value("letter")
    expect(page.get_by_role("link", name="Download the starter")).to_have_attribute("href", re.compile("letter-large"))
    page.locator(".pack [data-field=paper] select").select_option("a4")
    expect(field(page, "A4")).to_be_checked()
    page.clock.set_fixed_time("2031-03-04T00:01:00")
    assert "4 March 2031" in "".join(texts(download(page, "Today’s puzzle")))
    field(page, "What to print").select_option("daily")
    assert "4 March 2031" in "".join(preview(page))


def test_a_change_of_language_ends_the_work_in_hand(visit, hosted):
    page = visit(hosted)
    field(page, "Size").fill("14")
    field(page, "How many").fill("100")
    expect(page.get_by_text(re.compile(r"\d+ of \d+ done"))).to_be_visible()
    page.locator("header select").dispatch_event("change")
    page.get_by_role("link", name="Stuck on paper").click()
    assert open_puzzle(page, "rukkuea-4x4-easy-01")


def test_words_that_do_not_load_leave_a_message(visit, local):
    page = visit(local, locale="de-DE")
    page.route("**/words/*", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("konnte nicht geladen werden")


def test_the_result_takes_the_focus_and_is_in_view_at_twice_the_size(visit, local):
    page = visit(local, viewport={"width": 640, "height": 400})
    field(page, "How many").fill("2")
    page.get_by_role("button", name="Make the PDF").press("Enter")
    link = page.get_by_role("link", name="Download the PDF")
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport(ratio=1)


def is_kept(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    page.wait_for_function("() => navigator.serviceWorker.controller")


@in_both
def test_the_static_site_takes_up_a_release_and_works_with_the_network_cut(visit, built, tmp_path, monkeypatch):
    shutil.copytree(built, folder := tmp_path / "puzzles")
    (may_update := threading.Event()).set()

    class Host(_Files):
        def do_GET(self):
            if self.path.endswith("keeper.js"):
                may_update.wait(60)
            super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=tmp_path)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        page = visit(f"http://127.0.0.1:{host.server_port}/puzzles/")
        is_kept(page)
        app = page.evaluate("fetch(document.querySelector('[rel=manifest]').href).then(file => file.json())")
        assert app["display"] == "standalone" and all((folder / icon["src"]).exists() for icon in app["icons"])

        words = folder / "words/en.json"
        words.write_text(words.read_text().replace("Logic puzzles, ready", "Fresh puzzles, ready"))
        (folder / "keeper.js").unlink()
        monkeypatch.syspath_prepend(WEB)
        __import__("offline").make_installable(folder, "en")
        # A release that arrived before the page had opened would rightly take over at once.
        may_update.clear()
        page.reload()
        expect(page.get_by_role("heading", name="Logic puzzles, ready")).to_be_visible()
        page.wait_for_timeout(2000)
        may_update.set()
        for _ in range(120):
            if page.evaluate("navigator.serviceWorker.getRegistration().then(each => Boolean(each.waiting))"):
                break
            page.wait_for_timeout(500)
        expect(page.get_by_role("heading", name="Logic puzzles, ready")).to_be_visible()
        # The page then reloads once more by itself.
        page.evaluate("location.reload()")
        expect(page.get_by_role("heading", name="Fresh puzzles, ready")).to_be_visible()
        host.shutdown()
    page.reload()
    assert "Rukkuea" in texts(download(page, "Rukkuea: Easy, a pack of eight"))[0]
    field(page, "Shuffle word").fill("on a train")
    unfold(page, "More about the pages")
    page.locator("[data-field=theme] select").select_option("classic")
    assert "8 puzzles" in preview(page)[0]
