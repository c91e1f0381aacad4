"""A class on the page, week after week."""

import json
import zipfile
from io import BytesIO

import pytest

from tests.documents.test_term import CLASS, GROUPS, listed
from tests.web.asking import texts
from tests.web.driving import audit, download, expect, field, file_of, press

pytestmark = pytest.mark.wide
LIST, EARLIER = "Or a class list, as a spreadsheet or CSV", "Had a set before? Bring its set file"


def made(page):
    press(page, "Make the class set")
    return download(page, "Download the set file")


def sheets(saved):
    return json.loads(saved)["sheets"]


def test_six_weeks_need_one_class_list(visit, local):
    page = visit(local + "#class")
    field(page, LIST).set_input_files(file_of("class.csv", listed(CLASS).encode()))
    field(page, "Putteria").check()
    field(page, "Puzzles each").fill("1")
    for name, kind in GROUPS.items():
        field(page, f"Size for {name}").fill(kind.split()[0])
        page.get_by_label(f"Difficulty for {name}").select_option(kind.split()[1])
    weeks = [made(page)]
    for week in range(2, 7):
        page = visit(local + "#class")
        if week == 3:
            field(page, EARLIER).set_input_files(file_of("w-set.json", weeks[-1]))
            field(page, "The same set, with changes").check()
            field(page, "Name, pupil 1").fill("Aaron")
            field(page, LIST).set_input_files(
                file_of("class.csv", listed([*CLASS, ("Late Comer", "blue", "")]).encode())
            )
            expect(page.locator(".pupils mark")).to_have_count(1)
            audit(page)
            before, weeks[-1] = sheets(weeks[-1]), made(page)
            assert [(each["code"], each["charts"]) for each in sheets(weeks[-1])[:28]] == [
                (each["code"], each["charts"]) for each in before
            ]
            page = visit(local + "#class")
        # A teacher may as well drop it where the class list goes.
        field(page, LIST if week % 2 else EARLIER).set_input_files(file_of("w-set.json", weeks[-1]))
        expect(field(page, "Size for red")).to_have_value("5x5")
        weeks.append(made(page))
    last = sheets(weeks[-1])
    assert [(each["name"], each["group"]) for each in last] == [
        ("Aaron", "red"),
        *(row[:2] for row in CLASS[1:]),
        ("Late Comer", "blue"),
    ]
    assert last[4]["type_size"] == 18
    charts = [json.dumps(chart) for week in weeks for sheet in sheets(week) for chart in sheet["charts"]]
    assert len({*charts}) == len(charts) == 28 + 5 * 29


def test_edits_outlast_a_changed_list_and_a_mended_name_keeps_the_set(visit, address):
    page = visit(address + "#class")
    field(page, "Size").fill("5")
    page.locator("[data-field=names] textarea").fill("Adda\nBen")
    field(page, "Name, pupil 1").fill("Ada")
    field(page, "Head start, pupil 2").check()
    page.locator("[data-field=names] textarea").fill("Adda\nBen\nCy")
    expect(field(page, "Name, pupil 3")).to_have_value("Cy")
    first = sheets(made(page))
    assert [(each["name"], each.get("head_start")) for each in first] == [("Ada", None), ("Ben", True), ("Cy", None)]
    field(page, "Name, pupil 3").fill("Cyd")
    second = sheets(made(page))
    assert second[2]["name"] == "Cyd"
    assert [(each["code"], each["charts"]) for each in second] == [(each["code"], each["charts"]) for each in first]


def test_practice_and_a_course(visit, local):
    page = visit(local)
    field(page, "Putteria").check()
    field(page, "What to print").select_option("practice")
    field(page, "Idea to practise").select_option("in-line")
    assert "Practice" in texts(download(page, "Download the PDF"))[0].title()
    audit(page)
    field(page, "What to print").select_option("course")
    assert len(zipfile.ZipFile(BytesIO(download(page, "Download all the files"))).namelist()) == 19
