"""A term's work with one class: week after week, on little paper, at any type size."""

import json
import re

import pytest

import printer
from printer.genres import GENRES
from printer.genres.verdicts import fingerprints
from tests.paper import PrintedGrid, glyphs, overlaps, page_texts

GROUPS = {"red": "5x5 easy", "green": "6x6 easy", "blue": "6x6 medium"}
CLASS = [(f"Pupil {chr(65 + n % 26)}{'ab'[n // 26]}", [*GROUPS][n % 3], "yes" if n == 4 else "") for n in range(28)]


def listed(rows):
    return "\n".join(["Name,Group,Large print", *map(",".join, rows)])


def pages(made):
    return next(iter(made.pages.values()))


@pytest.mark.slow
def test_six_weeks_need_one_class_list(run, tmp_path):
    (tmp_path / "class.csv").write_text(listed(CLASS))
    groups = [word for name, kind in GROUPS.items() for word in ("--group", f"{name}={kind}")]
    run("class-set", "putteria", "--roster", "class.csv", *groups, "--count", 1, "--paper", "letter", "-o", "1.pdf")
    (tmp_path / "class.csv").write_text(listed([*CLASS, ("Late Comer", "blue", "")]))
    expected, seen = {name: group for name, group, _ in CLASS}, []
    for week in range(2, 7):
        if week == 3:
            run("class-set", "--extend", "2-set.json", "--roster", "class.csv", "--rename", "Pupil Aa=Aaron")
            expected |= {"Late Comer": "blue", "Aaron": expected.pop("Pupil Aa")}
        records = run("class-set", "--after", f"{week - 1}-set.json", "-o", f"{week}.pdf", "--json").records
        assert {each["name"]: each["group"] for each in records} == expected
        assert all(f"{each['rows']}x{each['cols']} {each['grade']}" == GROUPS[each["group"]] for each in records)
        seen += [sheet["charts"] for sheet in json.loads((tmp_path / f"{week - 1}-set.json").read_text())["sheets"]]
        (tmp_path / f"{week - 1}-set.json").unlink()
    last = json.loads((tmp_path / "6-set.json").read_text())
    seen += [sheet["charts"] for sheet in last["sheets"]]
    links = [chart if isinstance(chart, str) else chart["url"] for charts in seen for chart in charts]
    assert len({fingerprints(printer.verify(chart))[0] for chart in printer.load(*links)}) == len(links) == 28 + 5 * 29
    page = next(each["page"] for each in records if each["name"] == "Pupil Ea")
    assert last["paper"] == "letter" and min(each.size for each in [*glyphs(tmp_path / "6.pdf")][page - 1]) >= 18


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.slow(but=1)
def test_half_sheets_hold_two_pupils_with_the_rules_in_large_type(genre, tmp_path):
    count = 28 if genre == "putteria" else 4
    made = printer.class_set(
        genre, printer.PrintOptions(half_sheets=True, answers="none"), pupils=count, size=5, count=2, seed="h"
    )
    made.save(path := tmp_path / "h.pdf")
    assert pages(made) == count // 2
    assert all(text.count("Name") == 2 == len({*re.findall(r"\b[A-Z]{2}\d\d\b", text)}) for text in page_texts(path))
    page = next(glyphs(path))
    assert min(each.size for each in page if each.text.isalpha()) >= 11 and not [*overlaps(page)]
    bare = printer.PrintOptions(half_sheets=True, rules=False)
    printer.class_set(genre, bare, pupils=2, size=5, count=2, seed="h").save(tmp_path / "bare.pdf")
    assert len(page_texts(path)[0]) > len(page_texts(tmp_path / "bare.pdf")[0]) + 200


@pytest.mark.parametrize("genre", GENRES)
def test_a_pupil_in_large_print_gets_eight_pages_at_most(genre):
    options = printer.PrintOptions(hints=True, answers="none")
    assert pages(printer.class_set(genre, options, roster=b"Name,Large print\nAda,yes", seed="a")) <= 8


@pytest.mark.parametrize(("points", "most"), [(None, 16), (24, 60), (36, 110)])
def test_the_starter_pack_is_short(points, most):
    assert pages(printer.starter(options=printer.PrintOptions(type_size=points))) <= most


def test_the_daily_takes_four_pages_at_36_points():
    assert pages(printer.daily(options=printer.PrintOptions(type_size=36))) <= 4


def test_six_small_grids_share_a_page():
    made = printer.pack("shakashaka", printer.PrintOptions(per_page=6, rules=False), size=4, grade="easy", count=12)
    first = made.records[0]["page"]
    assert [each["page"] - first for each in made.records] == [0] * 6 + [1] * 6


def test_a_head_start_draws_more_and_less_than_the_answer(tmp_path):
    inks = []
    for begun in (False, True):
        options = printer.PrintOptions(head_start=begun, rules=False, per_page=1, answers="none")
        printer.pack_of(["shakashaka-6x6-easy-01"], options).save(tmp_path / "p.pdf")
        grid = PrintedGrid(tmp_path / "p.pdf", 1, 6, 6)
        inks.append({(r, c) for r in range(6) for c in range(6) if grid.share_of_ink(r, c, (0.1, 0.1, 0.9, 0.9)) > 0.3})
    answer = printer.verify(*printer.load("shakashaka-6x6-easy-01")).answer
    triangles = {(r, c) for r in range(6) for c in range(6) if answer[r][c] in "QEZC"}
    assert (drawn := inks[1] - inks[0]) < triangles and 0.2 <= len(drawn) / len(triangles) <= 0.65


def test_each_pupils_pages_are_numbered_from_one(tmp_path):
    made = printer.class_set(
        "rukkuea", printer.PrintOptions(large_print=True, answers="none"), pupils=2, size=4, count=1, seed="n"
    )
    made.save(tmp_path / "n.pdf")
    feet = [
        min(page, key=lambda each: (round(each.bottom / 20), each.left)).text for page in glyphs(tmp_path / "n.pdf")
    ]
    assert feet == [*"1212"]
