import re
from collections import Counter
from itertools import groupby, product, starmap
from statistics import median

import pytest

import printer
from printer.core.grid import CLOCKWISE, Cell, by_cell, patches
from printer.documents.hint_lists import full_list, long_list
from printer.documents.puzzles import Entry
from printer.documents.tree import List
from printer.genres import GENRES
from printer.genres.verdicts import blank_marks
from printer.supply.catalogue import charts_on, shelves
from printer.teaching.captions import Captions
from printer.teaching.gists import gist
from printer.teaching.hints import first_shapes, hint_for
from printer.teaching.ideas import ideas_of
from printer.teaching.landmarks import Landmarks
from printer.wording.sentences import Wording
from tests.paper import page_texts
from tests.teaching.test_ideas import unproved


@pytest.mark.parametrize("genre", GENRES)
def test_a_hint_shows_right_marks_and_a_move_that_follows_from_them(genre):
    for puzzle in (printer.verify(chart) for shelf in shelves(genre) for chart in charts_on(shelf)[:2]):
        hint, answer = hint_for(puzzle), by_cell(puzzle.answer)
        marks = by_cell(hint.marks or blank_marks(puzzle))
        assert all(mark in ("?", answer[cell]) for cell, mark in marks.items())
        assert 1 <= len(hint.stops) <= (1 if puzzle.grade == "easy" else 3)
        assert all(stop.mark == answer[stop.cell] != stop.tried for stop in hint.stops)
        assert hint.idea or hint.stops[0].technique not in ("bent-patch", "last-corner", "one-cell"), (
            "nobody sticks there"
        )
        assert (hint.idea is None) == (puzzle.grade == "easy")
        if hint.idea:
            assert hint.idea.reason.marks[0][0] in [stop.cell for stop in hint.stops]
            assert not unproved(puzzle.chart, hint.marks, hint.idea)
            blank = "".join(blank_marks(puzzle)).count("?")
            assert puzzle.chart.size.area < 49 or "".join(hint.marks).count("?") > blank / 2, "most stays secret"


@pytest.mark.parametrize("genre", GENRES)
def test_pointers_lead_from_puzzle_to_hint_to_lesson(genre, run, tmp_path):
    records = run("pack", genre, "--size", "6", "--count", "6", "--hints", "--json", "-o", "h.pdf").records
    texts, say = page_texts(tmp_path / "h.pdf"), Wording().about(genre)
    sheet = texts[records[0]["page"] - 1]
    assert "c1 c2 c3" in sheet
    assert "Hint 1: where to look" in texts[int(re.search(r"Hints on page (\d+)", sheet)[1]) - 1]
    hints = [text for text in texts if text.endswith("· Hints") or "· Hints " in text]
    assert len(hints) <= 2, "no stage has a page of its own"
    _, pushes, shown = re.split(r"Hint \d: ", " ".join(hints).replace("\xa0", " "))
    for record in records:
        name = lesson_name(say, hint_for(printer.verify(*printer.load(record["url"]))).stops[0])
        page = int(re.search(rf"(?:left\.|shaded\.|\)) {record['number']} [^(]+\({name}, p\. (\d+)", pushes)[1])
        assert name in texts[page - 1]
        assert (f"Puzzle {record['number']} " in shown) == (record["grade"] != "easy")


def test_hints_say_once_that_a_2_is_never_shaded_and_spend_no_stop_on_it(tmp_path):
    puzzles = [
        *map(printer.verify, charts_on(next(each for each in shelves("rukkuea") if "6x6-medium" in str(each)))[:12])
    ]
    hints = [*map(hint_for, puzzles)]
    assert any(hint.opening for hint in hints)
    for puzzle, hint in zip(puzzles, hints):
        twos = [
            stop
            for stop in hint.stops
            if stop.technique == "no-square" and by_cell(puzzle.chart.givens)[stop.cell] == "2"
        ]
        assert not twos or (hint.stops == twos[:1] and hint.opening)
    printer.print_puzzles(puzzles, file := tmp_path / "p.pdf", printer.PrintOptions(hints=True))
    assert " ".join(page_texts(file)).count("dot every 2 before you start") == 1


def test_the_first_hint_names_the_place_that_the_second_explains():
    say = Wording().about("rukkuea")
    shelf = next(each for each in shelves("rukkuea") if each.name == "6x6-medium")
    for puzzle in map(printer.verify, charts_on(shelf)[:20]):
        hint, marks = hint_for(puzzle), Landmarks(say, puzzle.chart)
        _, listed = full_list(say, [(Entry(1, puzzle), hint)], with_lessons=False)
        stop = next(each for each in hint.stops if each.cell == hint.idea.reason.marks[0][0])
        names = [marks.place(stop.cell), marks.spot(stop.cell), *map(marks.thing, stop.about)]
        assert any(name.lower() in item.text.lower() for name in names for item in listed.items)


def test_labels_come_with_hints_unless_asked(run, tmp_path):
    for options, labelled in (("", False), ("--coordinates", True), ("--hints --no-coordinates", False)):
        run("daily", "--no-rules", *options.split(), "-o", "p.pdf")
        assert ("c1 c2" in page_texts(tmp_path / "p.pdf")[0]) == labelled


@pytest.mark.wide
@pytest.mark.parametrize("grades", [("easy", "medium"), ("hard", "hard")])
def test_hints_and_large_answers_take_few_pages(grades, tmp_path):
    chapters = "".join(
        f'[[chapter]]\ngenre = "shakashaka"\nsize = {size}\ngrade = "{grade}"\ncount = {count}\n'
        for size, grade, count in zip((7, 10), grades, (40, 80))
    )
    edition = '[[edition]]\nname = "large"\ntrim = "8.5x11"\nlarge_print = true'
    (tmp_path / "b.toml").write_text(f'title = "T"\nvendor = "kdp"\nhints = true\nseed = "pages"\n{chapters}{edition}')
    records = printer.build_book(tmp_path / "b.toml", tmp_path).records
    contents = page_texts(tmp_path / "b/interior.pdf")[2]
    hints, answers = map(int, re.search(r"Hints (\d+) Answers (\d+)", contents).groups())
    assert answers - hints <= 24
    assert len({record["answer_page"] for record in records if record["edition"]}) <= 50


@pytest.mark.parametrize(("count", "line"), [(31, r"([^.?]+)[.?] \(p\. (\d+)\)"), (61, r"c\d: ([^,]+), p\. (\d+)")])
@pytest.mark.slow
def test_a_long_pack_points_from_every_hint_to_its_lesson(count, line, tmp_path):
    made = printer.pack("rukkuea", printer.PrintOptions(hints=True), size=5, grade="medium", count=count, seed="s")
    made.save(file := tmp_path / "p.pdf")
    pages, say = [" ".join(text.split()) for text in page_texts(file)], Wording().about("rukkuea")
    listed = re.findall(line, " ".join(pages).partition("Hint 1: ")[2].partition("Hint 2")[0])
    hints = (hint_for(printer.verify(*printer.load(record["url"]))) for record in made.records)
    names = [say(f"{name}_name") for hint in hints for name, _ in groupby(stop.technique for stop in hint.stops)]
    assert len(listed) == len(names) > count
    assert all(name in pages[int(page) - 1] for name, (_, page) in zip(names, listed))
    assert count == 31 or [name for name, _ in listed] == names


def test_a_folder_that_words_only_the_general_hints_keeps_them(tmp_path):
    (tmp_path / "putteria.jinja").write_text("{% block last_cell_hint %}Combien en reste-t-il ?{% endblock %}", "utf-8")
    options = printer.PrintOptions(hints=True, wording=tmp_path)
    printer.pack("putteria", options, size=5, grade="easy", count=2, seed="s").save(file := tmp_path / "p.pdf")
    assert len(re.findall(r"\d r\dc\d: Combien en reste-t-il", " ".join(page_texts(file)))) == 2


def lesson_name(say, stop):
    """Two techniques have a second lesson, for where the dots give the reason."""
    by_dots = {("only-room", "joins"): "only_room_corner", ("no-room", "avoids"): "no_room_dot"}
    if [*stop.kinds] == ["needs-one", "avoids"]:
        return say("no_room_dot_name")
    return say(f"{by_dots.get((stop.technique, *stop.kinds[:1]), stop.technique)}_name")


@pytest.mark.slow
def test_second_hints_keep_their_order_and_refer_to_a_reason_just_given(tmp_path):
    chapters = "".join(
        f'[[chapter]]\ngenre = {genre}\nsize = 6\ngrade = "{grade}"\ncount = {count}\n'
        for genre, grade, count in (('"shakashaka"', "easy", 8), ('"rukkuea"', "easy", 8), ([*GENRES], "medium", 27))
    )
    (tmp_path / "b.toml").write_text(f'title = "T"\nhints = true\nteaching = "chapters"\nseed = "s"\n{chapters}')
    records = printer.build_book(tmp_path / "b.toml", tmp_path).records
    text = " ".join(re.sub(r" \d+ (T|Hints)$", "", page) for page in page_texts(tmp_path / "b/screen.pdf"))
    first, _, rest = text.partition("Hint 1: ")[2].partition("Hint 2: ")
    second, _, answers = rest.partition(" Answers ")
    assert re.findall(r"Puzzles (\d+) to (\d+)", first) == [("1", "8"), ("9", "16"), ("17", "43")]
    told = dict(re.findall(r"Puzzle (\d+) (.*?)(?= Puzzle \d|$)", second))
    assert [*map(int, told)] == [*range(17, 44)]
    reasons = {
        str(each["number"]): hint_for(printer.verify(*printer.load(each["url"]))).idea.reason for each in records[16:]
    }
    for number, words in told.items():
        plain = re.sub(SEVERAL, "", words)
        assert any(name in plain for name, mark in VERDICTS.items() if mark == reasons[number].marks[0][1])
    referred = {
        number: match[1] for number, words in told.items() if (match := re.search(r"Same idea as puzzle (\d+)", words))
    }
    assert len(referred) >= 2
    for number, earlier in referred.items():
        assert int(earlier) < int(number) and earlier not in referred
        assert reasons[number].technique == reasons[earlier].technique
    assert re.search(r"Easy Shakashaka.* 8 .*Easy Rukkuea.* 16 .*Medium", answers)


SEVERAL = r" (both|all \w+|in each)\b"
VERDICTS = {"Leave white": ".", "Cross out": ".", "Shade": "#", "Write the rune": "*"} | {
    f"Draw a {corner} triangle": mark
    for corner, mark in zip(("top-left", "top-right", "bottom-left", "bottom-right"), "QEZC")
}


@pytest.mark.parametrize("genre", GENRES)
def test_a_few_harder_puzzles_in_a_long_list_have_each_place_marked_and_its_lesson_named(genre):
    say, shelf = Wording().about(genre), next(each for each in shelves(genre) if each.name == "6x6-medium")
    hinted = [(Entry(1, puzzle), hint_for(puzzle)) for puzzle in map(printer.verify, charts_on(shelf)[:24])]
    ((_, *cards),) = (section.blocks for section in long_list(say, hinted, may_draw=True))
    for (entry, hint), card in zip(hinted, cards, strict=True):
        ((figure, (words,), _),) = card.scenes
        items = words.items if isinstance(words, List) else ()
        lines = {label: each.text for each in items for label in each.label.split(", ")}
        assert figure.marks == blank_marks(entry.puzzle), "it gives nothing away"
        marked = {*figure.shown.boxed, *figure.shown.labels}
        second = gist(Captions(Wording(), entry.puzzle.chart), hint.idea.reason)[0].shown.boxed
        assert {*second} <= marked and len(marked) == len(hint.stops) + len(second) - 1
        for stop in hint.stops:
            cell = next(at for at in (stop.cell, *stop.others) if at in marked)
            line = lines[figure.shown.labels.get(cell) or by_cell(figure.chart.givens)[cell]] if items else words.text
            assert line.on(7) == lesson_name(say, stop) + ", p.\xa07"


@pytest.mark.parametrize("genre", GENRES)
def test_a_hint_in_one_picture_gives_a_verdict_and_a_reason_and_shows_what_it_speaks_of(genre):
    charts = (chart for shelf in shelves(genre) for chart in charts_on(shelf)[:4] if chart.size.area <= 49)
    told = []
    for puzzle in map(printer.verify, charts):
        if idea := hint_for(puzzle).idea:
            panel, words = gist(Captions(Wording(), puzzle.chart), idea.reason)
            shown, name = panel.shown, Wording().about(genre)(f"{idea.reason.technique}_name")
            verdict, why = words.split(". ", 1)
            assert why != f"{name}.", "a name is no reason"
            assert {by_cell(puzzle.answer)[at] for at in shown.boxed} == {VERDICTS[re.sub(SEVERAL, "", verdict)]}
            assert bool(re.search(SEVERAL, verdict)) == (len(shown.boxed) > 1)
            assert "both" not in verdict or len(shown.boxed) == 2
            assert shown.clashes or shown.stops or shown.outlines or not re.search("clash|disc", words)
            assert shown.outlines or not re.search(r"[Tt]his (rectangle|\d×\d)|dashes", words)
            assert shown.striped or "stripe" not in words
            assert {*re.findall(r"(?:[Cc]hamber|marked|Every) ([AB])\b", words)} <= {*shown.labels.values()}
            assert not {*shown.labels} & {*shown.boxed}, "a box would hide its letter"
            assert shown.boxed or not re.search(r"\bhere", words)
            told.append(words)
    assert len({*told}) > 5


def test_a_rukkuea_summary_names_a_fault_of_every_square():
    puzzles = (printer.verify(chart) for shelf in shelves("rukkuea") for chart in charts_on(shelf)[:12])
    seen = set()
    for puzzle in (each for each in puzzles if each.grade == "medium" and each.chart.size.area <= 36):
        marks, givens, (rows, cols) = by_cell(blank_marks(puzzle)), by_cell(puzzle.chart.givens), puzzle.chart.size
        for idea in ideas_of(puzzle):
            cell, reason = idea.reason.marks[0][0], idea.reason
            panel, words = gist(Captions(Wording(), puzzle.chart), reason)
            if words.startswith("Leave white. A 1×1 would see its twin"):
                lines = (
                    (marks.get(cell.toward((n * down, n * right))) for n in range(2, 8)) for down, right in CLOCKWISE
                )
                assert "#" in [next(mark for mark in line if mark != ".") for line in lines]
                seen.add("twin")
            if reason.technique == "no-square":
                seen.add(panel.kind)
                assert (panel.kind == "never-two") == (givens[cell] == "2") == ("never shaded" in words)
            for side in range(2, min(rows, cols) + 1) if panel.kind == "squares" and reason.marks[0][1] == "." else ():
                for top, left in product(range(1, rows - side + 2), range(1, cols - side + 2)):
                    square = {*starmap(Cell, product(range(top, top + side), range(left, left + side)))}
                    shaded = square | {at for at, mark in marks.items() if mark == "#"}
                    is_a_patch = {*next(each for each in patches(shaded | {cell}) if cell in each)} <= square
                    overfills = any(
                        givens[at].isdigit() and len(shaded & {at, *at.neighbours()}) > int(givens[at])
                        for at in (cell, *panel.shown.ringed)
                    )
                    if (
                        cell in square
                        and is_a_patch
                        and not re.search("twin|short|touch", words.partition("and a larger")[2] or words)
                    ):
                        assert (re.search("too much|forbid", words) and overfills) or (
                            re.search("room|fits|larger square", words) and any(marks[at] == "." for at in square)
                        ), words
                        seen.add("checked")
            marks |= dict(idea.all_marks)
    assert seen == {"never-two", "squares", "checked", "twin"}


def test_a_putteria_reason_says_what_its_grid_shows():
    seen = set()
    charts = [chart for shelf in shelves("putteria", grade="medium") for chart in charts_on(shelf)]
    for puzzle in map(printer.verify, [*charts, *printer.load("F7V4 49Y5 Y45T 7H44 NJ")]):
        hint = hint_for(puzzle)
        panel, words = gist(Captions(Wording(), puzzle.chart), hint.idea.reason)
        marks, striped, box = by_cell(hint.marks), panel.shown.striped, panel.shown.boxed[0]
        chambers = dict(zip(puzzle.chart.size.cells, puzzle.chart.chambers))
        own, theirs = ([at for at in chambers if chambers[at] == chambers[cell]] for cell in (box, striped[0]))
        in_one_line = min(len({at.row for at in theirs}), len({at.col for at in theirs})) == 1
        claims = {
            "just one cell|get out of": sum(marks[at] == "?" and at not in panel.shown.boxed for at in own) == 1,
            "beside one": len(striped) == 2 and len({*striped} & {*box.neighbours()}) == 1,
            "lies wholly": in_one_line,
            "nowhere left": not in_one_line,
            "beside it": {*striped} <= {*box.neighbours()},
        }
        for claim in (claim for claim in claims if re.search(claim, words)):
            assert claims[claim], words
            seen.add(claim)
        assert not re.search("both need|in line", words) or len(own) == len(theirs) == int(re.search(r"\d", words)[0])
    assert len(seen) == 5


@pytest.mark.slow
def test_every_large_print_page_of_second_hints_says_whose_picture_it_opens_with(run, tmp_path):
    run("starter", "--hints", "--large-print", "-o", "s.pdf")
    pages = page_texts(tmp_path / "s.pdf")
    first, last = (next(at for at, page in enumerate(pages) if page.startswith(each)) for each in ("Hint 2", "Answers"))
    assert "Puzzle 8" in pages[first], "the key stays with the first picture"
    openings = [re.match(r"Puzzle \d+(, continued)?", page) for page in pages[first + 1 : last]]
    assert all(openings) and any(each[1] for each in openings)


@pytest.mark.parametrize("genre", GENRES)
def test_an_easy_hint_draws_whole_shapes_of_the_answer_and_leaves_the_rest(genre):
    charts, shares = (chart for shelf in shelves(genre, grade="easy") for chart in charts_on(shelf)[:8]), []
    for puzzle in (printer.verify(chart) for chart in charts if 25 <= chart.size.area <= 49):
        blank, answer = by_cell(blank_marks(puzzle)), by_cell(puzzle.answer)
        shown = {at for at, mark in by_cell(first_shapes(puzzle)).items() if mark != blank[at]}
        drawn = {at for at, mark in answer.items() if mark != "." and blank[at] == "?"}
        assert shown and shown < drawn, puzzle
        shares.append(len(shown) / len(drawn))
        assert all(by_cell(first_shapes(puzzle))[at] == answer[at] for at in shown)
        if genre == "rukkuea":
            assert all({*patch} <= shown or shown.isdisjoint(patch) for patch in patches(drawn))
        if genre == "shakashaka":
            counts = Counter(answer[at] for at in shown)
            assert counts["Q"] == counts["C"] > 0 < counts["E"] == counts["Z"], "opposite sides are equal"
    assert 0.4 < median(shares) < 0.7
