import re
from dataclasses import replace

import pytest

import printer
from printer.core.bits import union
from printer.core.chart import EASY, HARD, MEDIUM
from printer.core.grid import by_cell, with_marks
from printer.documents import tree
from printer.documents.guide import guide_documents
from printer.documents.legends import SYMBOLS
from printer.documents.walkthrough import walkthrough_document
from printer.genres import GENRES
from printer.solving.proof import search
from printer.teaching import needs
from printer.teaching.captions import Captions
from printer.teaching.checks import wrong_marks
from printer.teaching.ideas import ideas_of
from printer.teaching.lessons import (
    forced_step,
    is_worked,
    lessons,
    picture_of,
    picture_sentences,
    wrong_example,
)
from printer.teaching.sketches import bare_board, framed, sketch_window
from printer.wording.sentences import Wording, languages
from tests.boards import blocks_in
from tests.paper import glyphs, ink_margins, overlaps, page_texts
from tests.teaching.test_ideas import unproved

every_genre = pytest.mark.parametrize("genre", GENRES)

# Picture: size, marks that must be there already, and the step.
HINT_PICTURES = {
    "zero": ((5, 5), {(1, 5): "#", (2, 5): "#", (3, 5): "#"}, ("zero", [2, 4], ".")),
    "number-needs": ((5, 5), {(3, 3): ".", (2, 4): "#", (3, 5): "#"}, ("number-needs", [4, 4], "Q")),
    "number-met": ((6, 8), {(4, 6): "#", (5, 6): "E"}, ("number-met", [3, 6], ".")),
    "walled-in": ((5, 5), {(1, 2): "#", (2, 1): "#"}, ("walled-in", [1, 1], ".")),
    "matching-edge-triangle": ((5, 5), {(1, 2): "Q"}, ("matching-edge", [2, 2], "Z")),
    "matching-edge-dot": ((5, 5), {(2, 4): "E", (2, 2): "Z"}, ("matching-edge", [2, 3], ".")),
    "last-corner": (
        (6, 6),
        {(1, 2): "Q", (1, 3): "E", (2, 3): "C", (3, 2): "E"},
        ("last-corner", [2, 2], "Z"),
    ),
    "continues": ((5, 5), {(2, 2): "Z", (2, 3): "."}, ("continues", [3, 3], "Z")),
    "long-side": ((7, 7), {(3, 5): "Q", (4, 4): "Q", (5, 4): "."}, ("long-side", [5, 3], "Q")),
    "cases": ((6, 6), {}, ("cases", [4, 4], ".")),
}
HIGHLIGHTS = {
    "zero": (((2, 5),), ()),
    "number-needs": (((3, 4),), ()),
    "number-met": (((4, 6),), ()),
    "walled-in": ((), (((1, 1), (-1, 0)),)),
    "matching-edge-triangle": (((1, 2),), (((1, 2), (1, 0)),)),
    "matching-edge-dot": (((2, 4),), (((2, 4), (0, -1)),)),
    "last-corner": (((1, 2), (1, 3), (2, 3)), (((2, 2), (1, 0)),)),
    "continues": (((2, 2),), (((2, 2), (0, 1)),)),
    "long-side": (((4, 4),), (((4, 4), (1, 0)),)),
    "cases": ((), ()),
}
MISTAKES = {"too-many": [[2, 4]], "too-few": [[3, 5]], "not-rectangle": [[1, 5]], "hidden": []}


def pictures(genre):
    return [picture for lesson in lessons(genre) for picture in (*lesson.pictures, lesson.turn)]


def test_the_shakashaka_pictures_are_on_their_cells(run, tmp_path):
    records = {record["picture"]: record for record in run("guide", "shakashaka", "--json", "-o", "g.pdf").records}
    steps = {picture.id: picture.step for picture in pictures("shakashaka")}
    texts = page_texts(tmp_path / "g.pdf")
    for name, (size, earlier, step) in HINT_PICTURES.items():
        record, marks = records[name], by_cell(tuple(records[name]["marks"]))
        assert printer.load(record["url"])[0].size == size
        assert earlier.items() <= marks.items()
        assert (record["step"]["technique"], record["step"]["cell"], record["step"]["mark"]) == step
        assert (steps[name].evidence, steps[name].sides) == HIGHLIGHTS[name]
        assert list(marks.values()).count("?") > 1
        assert record["panels"] and record["panels"][0] in texts[record["page"] - 1]
    assert {name: records[f"mistake-{name}"]["clashes"] for name in MISTAKES} == MISTAKES
    assert records["rules"]["page"] == 1


@every_genre
def test_each_picture_could_arise_and_needs_its_technique(genre):
    for picture in (picture for picture in pictures(genre) if picture.step):
        logic, step = GENRES[genre].logic(picture.puzzle.chart), picture.step
        shown, made = logic.read(picture.marks), logic.start
        for _ in range(picture.puzzle.chart.size.area):
            for level in (EASY, MEDIUM, HARD):
                made = tuple(old | new & allowed for old, new, allowed in zip(made, logic.advance(made, level), shown))
        assert made == shown, picture.id
        assert not picture.clashes
        answer = by_cell(picture.puzzle.answer)[step.cell]
        assert answer == step.mark if step.mark else answer != step.rules_out
        if GENRES[genre].techniques[step.technique] > EASY and step.technique != "inner-white":
            assert not union(logic.advance(shown, EASY)) & logic.board.bit(step.cell), picture.id


def test_a_step_that_is_not_forced_cannot_be_pictured():
    picture = next(picture for picture in pictures("shakashaka") if picture.id == "continues")
    logic = GENRES["shakashaka"].logic(picture.puzzle.chart)
    assert forced_step(logic, logic.start, "continues", picture.step.cell) is None


@every_genre
def test_each_mistake_shows_its_own_rule(genre):
    rules = {"hidden": [], "half-blocked": ["in-sight"]}
    for picture in lessons(genre)[-1].pictures:
        name = picture.id.removeprefix("mistake-")
        assert [clash.rule for clash in picture.clashes] == rules.get(name, [name])
        assert wrong_marks(picture.puzzle, picture.marks)
    assert len(lessons(genre)[-1].turn.clashes) == len(wrong_example(genre).clashes) == 1


@every_genre
def test_the_guide_fits_a5(genre, tmp_path):
    printer.print_guide(genre, path := tmp_path / "g.pdf", printer.PrintOptions(paper="a5"))
    assert min(ink_margins(path)) >= 31
    assert not [pair for page in glyphs(path) for pair in overlaps(page)]


@every_genre
@pytest.mark.slow
def test_a_starter_pack_teaches_each_technique_before_the_first_puzzle_that_needs_it(genre, run, tmp_path):
    records = run("starter", genre, "--json", "-o", "s.pdf").records
    texts = page_texts(tmp_path / "s.pdf")
    sentences = {each["picture"]: each["panels"] for each in printer.guide(genre).records}
    for record in records:
        before = " ".join(texts[: record["page"] - 1])
        moves = printer.explain(printer.verify(*printer.load(record["id"])))
        easy = {move.technique for move in moves if GENRES[genre].techniques[move.technique] == 0}
        ideas = printer.ideas(printer.verify(*printer.load(record["id"])))
        for technique in easy | {idea["technique"] for idea in ideas}:
            assert sentences[picture_of(genre, technique).id][-1] in before
    grades = [record["grade"] for record in records]
    assert grades == sorted(grades, key=["easy", "medium", "hard"].index)
    for grade in set(grades):
        assert texts[records[grades.index(grade)]["page"] - 1].startswith(f"{grade.title()} puzzles")
    assert not re.search(r"r\d+c\d+", " ".join(texts)), "cells are named by what the picture shows"
    if genre == "shakashaka":
        assert len({(record["rows"], record["cols"], record["grade"]) for record in records}) == len(records) == 21
        # The lesson that defines a word may have it in its heading.
        whole = " ".join(texts).replace("A closed side", "", 1)
        for word, meaning in {
            "close": "Black or the frame closes a side",
            "partner": "mirror image: its partner",
        }.items():
            assert whole.index(word) == whole.index(meaning) + meaning.index(word)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_puzzle_1_comes_soon(paper):
    for large_print, last in ((False, 4), (True, 14)):
        assert (
            printer.starter(None, printer.PrintOptions(paper=paper, large_print=large_print)).records[0]["page"] <= last
        )


@pytest.mark.parametrize("source", ["shakashaka-7x7-hard-11", "rukkuea-6x6-hard-18", "putteria-6x6-hard-01"])
def test_a_walkthrough_gives_the_rules_and_then_every_move_in_order(source):
    puzzle = printer.verify(*printer.load(source))
    ideas = ideas_of(puzzle)
    blocks = list(blocks_in(walkthrough_document(Wording(), printer.PrintOptions(), {1: (puzzle, ideas)})))
    start = next(at for at, block in enumerate(blocks) if getattr(block, "heading", "") == "The puzzle")
    assert any(isinstance(block, tree.Rules) for block in blocks[:start])
    *cards, answer = blocks[start + 1 :]
    assert len(cards) == len(ideas) and answer.scenes[0].figure.marks == puzzle.answer
    for card, idea in zip(cards, ideas):
        figures = [scene.figure for scene in card.scenes]
        pointed = {
            cell
            for each in figures
            for cell in (*each.shown.boxed, *each.shown.labels, *each.shown.striped)
            if each.view.holds(cell)
        }
        assert pointed >= dict(idea.all_marks).keys()
    assert any(scene.figure.shown.pencilled for card in cards for scene in card.scenes)


@every_genre
def test_each_symbol_is_explained_once_where_it_first_appears(genre):
    (guide,) = guide_documents(Wording(), printer.PrintOptions(), genre)
    seen = set()
    for scene in (scene for block in blocks_in(guide) for scene in getattr(block, "scenes", ())):
        shown = scene.figure.shown
        used = {name for name in SYMBOLS if getattr(shown, name)} | {"clashes" for _ in shown.stops}
        new = used - seen - {"labels" for label in shown.labels.values() if label.isalpha()}
        assert {swatch.words for swatch in scene.symbols} == {Wording().about(genre)(f"symbol_{name}") for name in new}
        seen |= new
    assert len(seen) >= 6


def test_a_book_puts_rules_and_lessons_in_the_first_chapter_that_needs_them(tmp_path):
    chapters = (f'[[chapter]]\nsources = ["rukkuea-{name}-01"]' for name in ("5x5-easy", "4x4-easy", "6x6-hard"))
    (tmp_path / "b.toml").write_text('title = "T"\nteaching = "chapters"\n' + "\n".join(chapters))
    printer.build_book(tmp_path / "b.toml", tmp_path)
    texts = page_texts(tmp_path / "b/screen.pdf")
    listed = re.findall(
        r"(How to play \w+|Lessons for \w+ puzzles|Puzzle \d|\d\.) .*?(\d+)(?= |$)", re.sub(r"\d×\d", "", texts[2])
    )
    names = ["1.", "How to play Rukkuea", "Puzzle 1", "2.", "3.", "Lessons for hard puzzles", "Puzzle 3"]
    assert [name for name, _ in listed] == names
    assert all(name in texts[int(page) - 1] for name, page in listed if not name.endswith("."))
    rules, first = (int(page) for _, page in listed[1:3])
    assert "Lessons for easy puzzles" in " ".join(texts[rules - 1 : first - 1])
    assert ["The rules are on" in texts[int(listed[at][1]) - 1] for at in (0, 3)] == [False, True]
    assert " ".join(texts).count("Fence it in with dots") == 1


BOARD = "genre: shakashaka\n.0.../0.#0#/##.11/###../##1..".replace("/", "\n")


@pytest.mark.parametrize(
    ("marks", "clashes", "wrong", "words"),
    [
        ("?0?C?/0?#0#/##?11/###??/##1??", [[2, 4]], [[1, 4]], "the 0 at r2c4 has too many"),
        (".0??E/0?#0#/##?11/###??/##1??", [], [[1, 5]], "Nothing clashes yet, but the mark at r1c5 is wrong"),
        (".0.../0.#0#/##.11/###Q?/##1??", [], [], "Next move: The 1 needs a triangle at r4c5"),
        ("?0???/0?#0#/##?11/###QE/##1ZC", [], [], "solved"),
    ],
)
def test_check(marks, clashes, wrong, words, run, tmp_path):
    (tmp_path / "board.txt").write_text(BOARD)
    (tmp_path / "marks.txt").write_text(marks.replace("/", "\n"))
    (record,) = run("check", "board.txt", "--marks", "marks.txt", "--json").records
    assert (record["clashes"], record["wrong"]) == (clashes, wrong)
    assert words in " ".join(record["report"])


@pytest.mark.parametrize("source", ["shakashaka-5x5-easy-01", "-"])
def test_check_with_no_marks_gives_the_first_move(source, run):
    (record,) = run("check", source, "--json", input=BOARD).records
    puzzle = printer.verify(*printer.load(record["url"]))
    assert record["hint"]["sentence"] == printer.explain(puzzle)[0].sentence
    assert record["idea"]["marks"] == printer.ideas(puzzle)[0]["marks"]
    place = "at r{}c{}".format(*record["idea"]["marks"][0]["cell"])
    assert record["report"] == [
        "There are no marks yet.",
        "Next move: " + record["idea"]["panels"][0].replace("here", place),
    ]


def test_an_older_wording_folder_keeps_its_own_words_in_the_lessons(tmp_path):
    blocks = {
        "zero_step": "Zéro dit {{ at(cell) }}.",
        "last_corner_caption": "Coin {{ at((1, 2)) }}.",
        "continues_rule": "Tout droit.",
    }
    (tmp_path / "shakashaka.jinja").write_text(
        "".join(f"{{% block {name} %}}{text}{{% endblock %}}" for name, text in blocks.items()), "utf-8"
    )
    printer.print_guide("shakashaka", tmp_path / "g.pdf", printer.PrintOptions(wording=tmp_path))
    text = " ".join(page_texts(tmp_path / "g.pdf"))
    assert all(words in text for words in ("Zéro dit r2c4.", "Coin r1c2.", "Tout droit.", "opposite sides are closed"))


@every_genre
@pytest.mark.parametrize("language", languages())
def test_every_lesson_has_a_caption_of_its_own_for_each_picture(genre, language):
    say = Wording(language=language).about(genre)
    for picture in (each for lesson in lessons(genre) for each in lesson.pictures if each.idea):
        captions = picture_sentences(Captions(say, picture.puzzle.chart, drawn=True), picture)
        assert is_worked(say, picture) and len({*captions}) == (1 if picture.is_overlaid else len(picture.idea.panels))
        assert language != "en" or max(len(each.split()) for each in captions) <= 25, picture.id


@every_genre
def test_a_lesson_without_its_idle_clues_keeps_all_that_its_reason_and_its_captions_need(genre):
    for picture in (each for lesson in lessons(genre) for each in lesson.pictures if each.idea):
        chart, marks = bare_board(picture)
        if picture.step.mark and not unproved(picture.puzzle.chart, picture.marks, picture.idea):
            assert not unproved(chart, marks, picture.idea), picture.id
        words = " ".join(picture_sentences(Captions(Wording(), chart), picture))
        named = set(re.findall(r"(?:[Tt]he|This|ringed) (\d)\b(?!×)", words))
        assert chart.chambers or named <= {*"".join(chart.givens)}, picture.id


@every_genre
def test_the_frame_of_a_sketch_leaves_its_move_as_it_was(genre):
    def move(chart, marks, technique, cell):
        logic = GENRES[genre].logic(chart)
        return (step := forced_step(logic, logic.read(marks), technique, cell)) and step.mark

    moves = []
    for picture in (each for lesson in lessons(genre) for each in lesson.pictures if each.idea):
        (chart, marks), window, step = bare_board(picture), sketch_window(picture), picture.step
        assert (
            chart.chambers or window.size.rows == 4 or picture.id in ("cases", "edge-three", "long-side", "blocker")
        ), picture.id
        sketch = replace(chart, givens=framed(chart.givens, window, ".")), framed(marks, window, "?")
        cell = step.cell.toward((1 - window.first.row, 1 - window.first.col))
        moves.append(move(*sketch, step.technique, cell))
        assert moves[-1] == step.mark or not (moves[-1] or move(chart, marks, step.technique, step.cell)), picture.id
    assert sum(map(bool, moves)) > 0.8 * len(moves)


@pytest.mark.parametrize("genre", GENRES)
def test_every_sketch_can_be_finished_inside_its_frame(genre):
    for picture in (each for lesson in lessons(genre) for each in lesson.pictures if not each.clashes):
        (chart, marks), window = bare_board(picture), sketch_window(picture)
        marks = "".join(framed(with_marks(marks, picture.idea.reason.marks if picture.idea else []), window, "?"))
        formula = GENRES[genre].encode(replace(chart, givens=framed(chart.givens, window, ".")))
        formula.clauses += [
            (variable if marks[at] == mark else -variable,)
            for variable, at, mark in formula.choices
            if marks[at] != "?"
        ]
        answer = "".join(next(iter(search(formula).answers), ""))
        assert answer and all(mark in ("?", own) for mark, own in zip(marks, answer, strict=True)), picture.id


def test_a_folders_own_panel_is_a_lessons_caption_and_miscounted_captions_are_refused(tmp_path):
    file, options = tmp_path / "rukkuea.jinja", printer.PrintOptions(wording=tmp_path)
    file.write_text("{% block zero_panel %}Nought bars all.{% endblock %}")
    assert ["Nought bars all."] in [each["panels"] for each in printer.guide("rukkuea", options).records]
    file.write_text("{% block trial_worked %}Try it.{% endblock %}")
    with pytest.raises(printer.InputError, match="lesson 'trial' have 1 paragraphs, but it has 2 pictures"):
        printer.guide("rukkuea", options)


def test_wording_can_be_replaced(run, tmp_path):
    run("wording", "house")
    (tmp_path / "house" / "common.jinja").write_text(
        "{% block answer_on %}Lösung: Seite {{ page }}{% endblock %}", "utf-8"
    )
    run("print", "rukkuea-4x4-easy-01", "--wording", "house", "-o", "p.pdf")
    assert "Lösung: Seite 2" in page_texts(tmp_path / "p.pdf")[0]


@pytest.mark.parametrize(
    "template",
    [
        "\n\n{% block time %}{% if %}{% endblock %}",
        "\n{% block time %}\n{{ nothing }}{% endblock %}",
        "\n\n{% block tiem %}x{% endblock %}",
        "\n\n{% block time %}{{ say.__class__.__mro__ }}{% endblock %}",
        "\n\n{% block time %}" + "{% for a in 'abcdefghij' %}" * 12 + "{% endfor %}" * 12 + "{% endblock %}",
        "\n\n{% block time %}{% set l = [1] %}{% for a in range(50) %}{{ l.extend(l) }}{% endfor %}{% endblock %}",
        "\n\n{% block time %}{% macro m(n) %}{{ n and m(n-1)+m(n-1) and 0 }}{% endmacro %}{{ m(40) }}{% endblock %}",
        "\n\n{% block time %}{{ []|slice(999999999999)|join }}{% endblock %}",
        "\n\n{% block time %}{{ say('time') }}{% endblock %}",
        "\n\n{% block time %}{{ 9 ** 99999999 }}{% endblock %}",
    ],
)
def test_a_bad_template_names_its_file_and_line(template, tmp_path):
    (tmp_path / "common.jinja").write_text(template)
    puzzle = printer.verify(*printer.load("rukkuea-4x4-easy-01"))
    with pytest.raises(printer.InputError, match=r"common\.jinja:3: "):
        printer.print_puzzles([puzzle], tmp_path / "p.pdf", printer.PrintOptions(wording=tmp_path))


@pytest.mark.slow
def test_the_starters_needs_are_up_to_date():
    assert needs.FILE.read_text("utf-8") == needs.of_the_starters(), "run: python -m printer.teaching.needs"
