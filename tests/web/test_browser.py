"""The four jobs in Chromium. A test that takes `address` runs on `serve` and on the static folder."""

import datetime
import gzip
import json
import lzma
import os
import random
import re
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import openpyxl
import pypdfium2
import pytest
import zxingcpp

import printer
from printer.formats.links import write_link
from printer.web.words import page_words
from printer.wording.sentences import languages
from tests.web.asking import drawings, texts, upload
from tests.web.driving import audit, download, expect, field, file_of, press, unfold
from tests.web.serving import served

pytestmark = pytest.mark.wide

ROOT = Path(__file__).parents[2]
TINY = "shakashaka/3/2/b.h"
MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True}
CORNERS = {"Q": (0.2, 0.2), "E": (0.8, 0.2), "Z": (0.2, 0.8), "C": (0.8, 0.8)}

ASK_THE_WORKER = """request => new Promise(resolve => {
    const worker = new Worker("engine/worker.js", { type: "module" });
    const isReady = data => !Object.keys(data).length;
    worker.onmessage = ({ data }) => isReady(data) ? worker.postMessage(request) : data.progress || resolve(data);
})"""


def test_get_puzzles(visit, address, run, tmp_path):
    page = visit(address, locale="en-US")
    starter = download(page, "Download the starter pack")
    assert drawings(starter) == drawings((ROOT / "docs/downloads/starter-letter.pdf").read_bytes())
    assert str(datetime.date.today().year) in texts(download(page, "Today’s puzzle"))[0]
    assert "8 puzzles" in texts(download(page, "Putteria: Hard, a pack of eight"))[0]

    field(page, "Rukkuea").check()
    field(page, "Shuffle word").fill("spring")
    field(page, "How many").fill("many")
    expect(field(page, "How many")).to_have_accessible_description("Enter a whole number from 1 to 100.")
    expect(page.get_by_role("link", name="Download the PDF")).to_have_count(0)
    audit(page)
    field(page, "How many").fill("3")
    field(page, "Add hints").check()
    made = download(page, "Download the PDF")
    run("pack", "rukkuea", "--seed", "spring", "--count", 3, "--hints", "--paper", "letter", "-o", "a.pdf")
    assert drawings(made) == drawings((tmp_path / "a.pdf").read_bytes())
    expect(page.get_by_alt_text(f"Page 1 of {len(texts(made))}")).to_be_visible()

    # Long work shows its progress, and after Cancel the page works on.
    field(page, "Size").fill("12")
    field(page, "How many").fill("100")
    expect(page.get_by_text(re.compile(r"\d+ of \d+ done"))).to_be_visible()
    press(page, "Cancel")
    expect(field(page, "Shuffle word")).to_have_value("spring")
    field(page, "What to print").select_option("daily")
    field(page, "First day").fill("2030-01-31")
    assert "31 January 2030" in texts(download(page, "Download the PDF"))[0]


def test_make_a_class_set(visit, address):
    page, book, names = visit(address + "#class"), openpyxl.Workbook(), ["Ada Okafor", "سارة", "김민준", MARKUP]
    for row in [("Name", "Group"), ("Adda", "support"), *((name, "core") for name in names[1:]), ("Gone", "")]:
        book.active.append(row)
    book.save(roster := BytesIO())
    field(page, "Or a class list, as a spreadsheet or CSV").set_input_files(file_of("class.xlsx", roster.getvalue()))
    field(page, "Name, pupil 1").fill(names[0])
    size = field(page, "Size for support").element_handle()
    press(page, "Remove pupil 5")
    field(page, "Size for support").fill("2")
    press(page, "Make the class set")
    expect(page.locator("[data-field=group] .error")).to_contain_text("cannot be generated")
    assert size.evaluate("field => field.isConnected"), "a field is not replaced while it may be typed in"
    field(page, "Size for support").fill("5")
    press(page, "Make the class set")
    sheets, key, saved = (download(page, f"Download the {name}") for name in ("sheets", "key", "set file"))
    stored = json.loads(saved)["sheets"]
    assert [sheet["name"] for sheet in stored] == names
    assert all(name in text for name, text in zip(names, texts(sheets), strict=True) if name != names[1])
    assert all(sheet["code"] in "".join(texts(key)) for sheet in stored)
    assert "Okafor" not in page.evaluate("JSON.stringify(localStorage)")
    audit(page)

    unfold(page, "Other sets to avoid")
    field(page, "Avoid the puzzles of these set files").set_input_files(file_of("old-set.json", saved))
    expect(page.get_by_role("button", name="Remove old-set.json")).to_be_visible()
    field(page, "Shuffle word").fill(json.loads(saved)["seed"])
    press(page, "Make the class set")
    later = json.loads(download(page, "Download the set file"))["sheets"]
    assert not [chart for new in later for chart in new["charts"] if any(chart in old["charts"] for old in stored)]

    unfold(page, "Lost a sheet?")
    field(page, "Set file").set_input_files(file_of("old-set.json", saved))
    field(page, "Sheet code or name").fill("ada")
    press(page, "Reprint")
    (again,) = texts(download(page, "Download the PDF"))
    assert stored[0]["code"] in again

    page.get_by_role("link", name="Stuck on paper").click()
    field(page, "From a class set").check()
    field(page, "Set file").set_input_files(file_of("old-set.json", saved))
    field(page, "Sheet code or name").fill(stored[0]["code"])
    press(page, "Open")
    expect(page.get_by_role("gridcell")).to_have_count(25)


def test_print_my_own(visit, address):
    page = visit(address + "#own")
    field(page, "Links or typed charts").fill(f"rukkuea-4x4-easy-01\nhttps://puzz.link/p?{TINY}zz")
    draft = f"genre: shakashaka\ntitle: {MARKUP}\n1 . .\n# . .\n\ngenre: shakashaka\n4 . .\n# . .\n"
    field(page, "Or files of them").set_input_files(file_of("drafts.txt", draft.encode()))
    expect(page.get_by_text("Ready to print: 2 of 4")).to_be_visible()
    verdicts = page.locator(".verdicts")
    for words in ("Line 2: ", MARKUP, "cannot be met at r1c1"):
        expect(verdicts).to_contain_text(words)
    press(verdicts, "Show why")
    expect(verdicts).to_contain_text("One way to mend it")

    field(page, "Putteria").check()
    field(page, "Rows").select_option("2")
    field(page, "Columns").select_option("2")
    drawing = page.locator("section", has_text="Draw a puzzle")
    expect(page.get_by_role("gridcell")).to_have_count(4)
    expect(drawing).not_to_contain_text("answer")
    page.get_by_role("gridcell").first.click()
    expect(drawing).to_contain_text("One answer")
    page.get_by_role("button", name="Add it to the puzzles to print").dblclick()
    expect(page.get_by_text("Ready to print: 3 of 5")).to_be_visible()
    press(page, "Make the PDF")
    expect(field(page, "Leave out those that are not ready")).to_be_focused()
    page.keyboard.press("Space")
    press(page, "Make the PDF")
    printed = "".join(texts(download(page, "Download the PDF")))
    assert all(words in printed for words in ("3 puzzles", "Putteria", MARKUP))
    audit(page)


def open_puzzle(page, id):
    """Gives each cell that the answer marks, with its mark."""
    field(page, "Code, link or id").fill(id)
    press(page, "Open")
    expect(page.get_by_role("heading", name=id.partition("-")[0])).to_be_focused()
    answer = "".join(printer.verify(printer.load(id)[0]).answer)
    cells = page.get_by_role("gridcell")
    expect(cells).to_have_count(len(answer))
    return [(cells.nth(at), mark) for at, mark in enumerate(answer) if not cells.nth(at).get_attribute("aria-readonly")]


def spot(cell, mark):
    size, (x, y) = cell.bounding_box(), CORNERS.get(mark, (0.5, 0.5))
    return {"x": x * size["width"], "y": y * size["height"]}


def by_keys(cell, mark):
    cell.press(mark.lower() if mark in CORNERS else "Enter")


HANDS = {
    "touch": lambda cell, mark: cell.tap(position=spot(cell, mark)),
    "mouse": lambda cell, mark: cell.click(position=spot(cell, mark)),
    "keys": by_keys,
}


def test_every_genre_is_played_to_the_end_in_every_way(visit, address):
    page = visit(address + "#play", **PHONE)
    solved = page.get_by_text("The puzzle is solved.")
    for genre in ("shakashaka", "rukkuea", "putteria"):
        marks = [(cell, mark) for cell, mark in open_puzzle(page, f"{genre}-5x5-easy-01") if mark != "."]
        for make in HANDS.values():
            for cell, mark in marks:
                make(cell, mark)
            expect(solved).to_be_visible()
            press(page, "Reset")
            expect(solved).to_be_hidden()
        audit(page)


def test_stuck_on_paper(visit, address):
    page = visit(f"{address}#play={TINY}")
    cell, advice = page.get_by_role("gridcell").nth(1), page.locator(".advice")
    cell.click(position=spot(cell, "C"))
    expect(cell).to_have_accessible_name(re.compile("Row 1, column 2: a bottom-right triangle"))
    press(page, "Hint")
    expect(advice).to_contain_text("r1c2 is wrong")
    expect(page.get_by_role("gridcell", name="blank")).to_have_count(3)
    audit(page)
    page.reload()
    expect(cell).to_have_accessible_name(re.compile("bottom-right triangle"))
    cell.press("Delete")
    press(page, "Hint")
    expect(advice).to_contain_text("A box marks the cell")
    expect(page.get_by_role("gridcell", name="blank")).to_have_count(3)
    audit(page)
    press(page, "Check")
    expect(advice).to_have_text("All the marks so far are right.")
    press(page, "Undo")
    expect(page.get_by_role("gridcell", name="blank")).to_have_count(4)


def test_gestures(visit, local):
    page = visit(local + "#play")
    cells, status = page.get_by_role("gridcell"), page.locator(".status")

    open_puzzle(page, "shakashaka-5x5-easy-01")
    cells.nth(0).click(button="right")
    cells.nth(1).click(delay=800)
    cells.nth(2).drag_to(cells.nth(6))
    for at, words in enumerate(("a dot", "a dot", "bottom-left triangle")):
        expect(cells.nth(at)).to_have_accessible_name(re.compile(words))
    for keys, at in (("ArrowRight", 4), ("Shift+ArrowLeft", 3)):
        page.keyboard.press(keys)
        expect(cells.nth(at)).to_be_focused()
    page.keyboard.press("m")
    expect(field(page, "Dot")).to_be_checked()

    open_puzzle(page, "rukkuea-5x5-easy-01")
    cells.nth(0).drag_to(cells.nth(4))
    expect(page.get_by_role("gridcell", name="shading")).to_have_count(5)
    expect(status).to_contain_text("Clash")
    field(page, "Show clashes at once").uncheck()
    expect(status).to_be_empty()
    for keys, count in (("Control+z", 0), ("Control+y", 5)):
        cells.nth(0).press(keys)
        expect(page.get_by_role("gridcell", name="shading")).to_have_count(count)

    open_puzzle(page, "putteria-5x5-easy-01")
    chamber = page.get_by_role("gridcell", name=re.compile(r"chamber 1,"))
    for place in (0, 1):
        chamber.nth(place).click()
        expect(chamber.nth(place)).to_have_accessible_name(re.compile("a rune"))
    expect(page.get_by_role("gridcell", name="a rune")).to_have_count(1)


@pytest.mark.parametrize("lang", languages())
def test_the_language_follows_the_browser_and_a_change_loses_nothing(visit, local, lang):
    page, words = visit(local + "#class", locale=f"{lang}-CH"), page_words(lang)
    field(page, words["field_names"]).fill("Ada")
    expect(page.locator("html")).to_have_attribute("lang", lang)
    page.locator(".pupils input").first.fill("Eve")
    page.locator("header select").select_option("en")
    expect(page.locator("header select")).to_be_focused()
    expect(field(page, "Name, pupil 1")).to_have_value("Eve")


def test_the_first_screen_needs_no_engine_until_its_days_run_out(visit, hosted):
    page = visit(hosted)
    assert texts(download(page, "Today’s puzzle"))
    assert not page.workers
    page.clock.set_fixed_time("2090-01-31T12:00:00")
    page.reload()
    assert "31 January 2090" in texts(download(page, "Today’s puzzle"))[0]


def test_a_hosted_copys_codes_open_on_it(visit, hosted):
    page, fetched = visit(hosted + "#own"), []
    page.context.on("request", lambda request: fetched.append(request.url))
    field(page, "Links or typed charts").fill("rukkuea-4x4-easy-01")
    unfold(page, "More about the pages")
    field(page, "Add a QR code to each puzzle").check()
    press(page, "Make the PDF")
    pages = pypdfium2.PdfDocument(download(page, "Download the PDF"))
    (code,) = [code for each in pages for code in zxingcpp.read_barcodes(each.render(scale=4).to_pil())]
    assert code.text.startswith(hosted + "#play=")
    page.goto(code.text)
    expect(page.get_by_role("gridcell")).to_have_count(16)
    assert not [url for url in fetched if re.search(r"NotoSans\w+-", url)]


def test_the_static_folder_is_small_and_has_its_licences(built):
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in (built / "engine").iterdir()) <= 9_000_000
    licences = (built / "licences.txt").read_text("utf-8").lower().replace("_", "-")
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "web/engine-requirements.txt").read_text("utf-8"), re.M)
    assert all(f"\n{name} " in licences for name in (*pinned, "markupsafe", "pyodide"))
    texts = ("minisat -- copyright", "gnu lesser general public license", "mozilla public license", "harfbuzz is licen")
    assert all(words in licences for words in texts) and "pyphen 0.19.0: copying.lgpl" in licences
    assert all((built / "sources" / file).is_file() for file in ("bidi/algorithm.py", "pyphen/__init__.py"))


def test_no_file_of_the_static_folder_holds_lingeling(built):
    for file in filter(lambda path: path.is_file(), built.rglob("*")):
        archive = (
            zipfile.ZipFile(BytesIO(lzma.decompress(file.read_bytes())) if file.suffix == ".xz" else file)
            if ".zip" in file.suffixes
            else None
        )
        contents = [archive.read(name) for name in archive.namelist()] if archive else [file.read_bytes()]
        assert not any(re.search(rb"(?i)lingeling|lglib|cadical", data) for data in contents), file


def test_the_browsers_solver_gives_the_commands_verdicts(visit, hosted):
    dice = random.Random(5)
    charts = [printer.Chart("shakashaka", ("1..1#..", "#..1#..")), printer.Chart("rukkuea", ("." * 40,) * 40)]
    for genre, clues in (("shakashaka", "#012" + "." * 14), ("rukkuea", "0123....")):
        charts += [printer.Chart(genre, tuple("".join(dice.choices(clues, k=4)) for _ in range(4))) for _ in range(30)]
    charts += printer.load(*(f"{genre}-6x6-hard-01" for genre in ("shakashaka", "rukkuea", "putteria")))
    request = json.dumps({"job": "verdicts", "charts": "\n".join(map(write_link, charts))})
    statuses = [each["status"] for each in visit(hosted).evaluate(ASK_THE_WORKER, request)["result"]["verdicts"]]
    assert statuses == [printer.judge(chart).status for chart in charts]
    assert {"unique", "ambiguous", "unsolvable"} <= set(statuses)


def test_a_script_is_fetched_only_for_a_name_that_needs_it(visit, hosted):
    page, fetched = visit(hosted), []
    page.context.on("request", lambda request: fetched.append(request.url))
    request = json.dumps({"job": "class_set", "genre": "rukkuea", "size": "4", "rows": [{"name": "ਸਿਮਰਨ ⭐"}]})
    assert page.evaluate(ASK_THE_WORKER, request)["result"]["files"]
    fonts = {found[1] for url in fetched if (found := re.search(r"/(Noto\w+)-", url))}
    assert fonts - {"NotoSans"} == {"NotoSansGurmukhi", "NotoEmoji"}


def test_the_usual_jobs_fetch_no_more_modules_and_a_spreadsheet_does(visit, hosted):
    page, fetched = visit(hosted, service_workers="block"), []
    page.context.on("request", lambda request: fetched.append(request.url))
    for job in (
        {"job": "pack", "genre": "shakashaka", "seed": "a"},
        {"job": "class_set", "genre": "putteria", "pupils": 2},
    ):
        assert page.evaluate(ASK_THE_WORKER, json.dumps(job))["result"]["files"]
    assert not [url for url in fetched if "modules.zip" in url]
    ods = upload("class.ods", (ROOT / "tests/formats/lists/class.ods").read_bytes())
    assert len(page.evaluate(ASK_THE_WORKER, json.dumps({"job": "roster", "roster": ods}))["result"]["rows"]) == 2
    assert [url for url in fetched if "modules.zip" in url]


def test_serve_works_from_the_wheel(visit, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT], check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site := tmp_path / "site")
    with served(cwd=site, env=os.environ | {"PYTHONPATH": str(site), "PATH": ""}) as address:
        page = visit(address)
        field(page, "How many").fill("2")
        assert "2 puzzles" in texts(download(page, "Download the PDF"))[0]


def test_an_error_stands_by_its_field_in_the_pages_language_and_can_be_put_right(local, visit):
    page = visit(local, locale="de-DE")
    page.locator("[data-field=size] input").fill("3")
    size = page.locator("[data-field=size] .error")
    expect(size).to_contain_text("3x3")
    assert "cannot" not in size.inner_text()
    page.locator("[data-field=size] input").fill("５")
    assert size.inner_text() == ""
    page.locator("details:has([data-field=pattern]) summary").click()
    page.locator("[data-field=pattern] input").fill("heart")
    size.get_by_role("button", name="Für mich ändern").click()
    expect(page.locator("[data-field=size] input")).to_have_value("14x14")
    assert size.inner_text() == ""
    expect(page.locator("[lang=en]:not(option)")).to_have_count(0)
