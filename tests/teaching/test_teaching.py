import io
import re

import pytest
from PIL import Image, ImageChops

import printer
from printer.core.bits import union
from printer.core.chart import EASY, HARD, MEDIUM
from printer.core.grid import by_cell
from printer.documents.legends import HIGHLIGHTS as SWATCHES
from printer.documents.legends import highlight_swatch
from printer.files.reading import Reader
from printer.genres import GENRES
from printer.layout.figures import lay_out_figure
from printer.layout.themes import load_theme
from printer.render.png import write_png
from printer.teaching.hints import hints_for
from printer.teaching.lessons import forced_step, lessons
from printer.wording.sentences import Wording
from tests.paper import glyphs, ink_margins, overlaps, page_texts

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
        assert record["step"]["sentence"][:30] in texts[record["page"] - 1]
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
        assert picture.wrong
    assert len(lessons(genre)[-1].turn.clashes) == 1


@every_genre
def test_the_guide_fits_a5(genre, tmp_path):
    printer.print_guide(genre, path := tmp_path / "g.pdf", printer.PrintOptions(paper="a5"))
    assert min(ink_margins(path)) >= 31
    assert not [pair for page in glyphs(path) for pair in overlaps(page)]


def test_highlights_differ_after_a_photocopy():
    theme, copies = load_theme(printer.PrintOptions(), Reader()), []
    for name in (name for name in SWATCHES if name != "fresh"):
        png = write_png(lay_out_figure(highlight_swatch(Wording(), name), theme, name, 2))
        copies.append(Image.open(io.BytesIO(png)).reduce(3).point(lambda level: 255 * (level > 127)))
    for at, one in enumerate(copies):
        assert all(ImageChops.difference(one, other).histogram()[255] > 60 for other in copies[:at])


@every_genre
def test_a_starter_pack_teaches_each_technique_before_its_puzzles(genre, run, tmp_path):
    records = run("starter", genre, "--json", "-o", "s.pdf").records
    before = " ".join(page_texts(tmp_path / "s.pdf")[: records[0]["page"] - 1])
    needed = {
        move.technique for record in records for move in printer.explain(printer.verify(*printer.load(record["id"])))
    }
    assert all(Wording().about(genre)(f"{name}_rule")[:50] in before for name in needed)
    grades = [record["grade"] for record in records]
    assert grades == sorted(grades, key=["easy", "medium", "hard"].index)
    if genre == "shakashaka":
        assert len({(record["rows"], record["cols"], record["grade"]) for record in records}) == len(records) == 21


def test_a_walkthrough_takes_a_few_pages_and_names_every_cell(run, tmp_path):
    (record,) = run("explain", "shakashaka-10x10-hard-12", "--json", "-o", "w.pdf").records
    texts = page_texts(tmp_path / "w.pdf")
    assert len(texts) <= 8
    assert set(re.findall(r"r\d+c\d+", " ".join(texts))) >= {"r{}c{}".format(*step["cell"]) for step in record["steps"]}


def test_hints_come_in_stages_on_pages_of_their_own(run, tmp_path):
    (record,) = run("print", "shakashaka-7x7-medium-03", "--hints", "--json", "-o", "h.pdf").records
    texts = page_texts(tmp_path / "h.pdf")[record["page"] : record["answer_page"] - 1]
    stages = hints_for(Wording(), printer.verify(*printer.load(record["id"])))
    assert [[stage[:40] in text for text in texts] for stage in stages] == [
        [n == m for m in range(3)] for n in range(3)
    ]
    assert not re.search(r"(top|bottom)-(left|right)|takes a dot", stages[0] + stages[1])
    assert "r{}c{}".format(*re.search(r"row (\d), column (\d)", stages[1]).groups()) in stages[2]


BOARD = "genre: shakashaka\n.0.../0.#0#/##.11/###../##1..".replace("/", "\n")


@pytest.mark.parametrize(
    ("marks", "clashes", "wrong", "words"),
    [
        ("?0?C?/0?#0#/##?11/###??/##1??", [[2, 4]], [[1, 4]], "the 0 at r2c4 has too many"),
        (".0??E/0?#0#/##?11/###??/##1??", [], [[1, 5]], "Nothing clashes yet, but the mark at r1c5 is wrong"),
        (".0.../0.#0#/##.11/###Q?/##1??", [], [], "Next move: The 1 at r3c5 needs a triangle at r4c5"),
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
    first = printer.explain(printer.verify(*printer.load(record["url"])))[0]
    assert record["report"] == ["There are no marks yet.", f"Next move: {first.sentence}"]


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
        "\n\n{% block time %}{% set l = [1] %}{% for a in l %}{% set _ = l.append(1) %}{% endfor %}{% endblock %}",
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
