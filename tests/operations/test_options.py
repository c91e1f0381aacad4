"""A page option is declared once, reaches every front, and merges in layers."""

import dataclasses
import json
import pickle
import re
from io import BytesIO

import pytest
from pypdf import PdfReader

import printer
from printer.cli import command
from printer.core.options import OPTIONS, Layer, layered, options_for
from printer.publishing.editions import EDITION_KEYS
from printer.web import site
from printer.web.words import page_words
from printer.wording.sentences import languages
from tests.paper import glyphs, page_texts
from tests.web.asking import drawings, files, reply, result, texts, upload

SWITCHES = [option for option in OPTIONS.values() if option.kind is bool]
SMALL = {"pupils": 2, "size": 4, "count": 1, "seed": "s"}
BOOK = 'title = "T"\nseed = "a long seed"\n{keys}\n[[chapter]]\nsources = ["rukkuea-4x4-easy-01"]\n'


def main_file(made):
    return next(iter(made.files.values()))


@pytest.fixture(scope="module")
def spanish_set():
    look = {"lang": "es", "paper": "letter", "hints": True, "theme": "classic", "qr_site": "https://example.org/p/"}
    return list(printer.class_set("rukkuea", printer.PrintOptions(**look, answers="separate"), **SMALL).files.values())


def test_every_front_is_read_from_the_one_table():
    for name, each in command.commands.items():
        flags = {parameter.name for parameter in each.params if not getattr(parameter, "hidden", False)}
        taken = {option.name for option in options_for(name)}
        assert flags & OPTIONS.keys() == ({"encoding"} if name in ("book", "preflight") else taken)
    assert {option.name for option in options_for("book")} <= {*EDITION_KEYS}
    for lang in languages():
        offered = [option["name"] for option in json.loads(site.content(f"words/{lang}.json"))["options"]]
        assert len(offered) > 12 and {f"field_{name}" for name in offered} <= page_words(lang).keys()


@pytest.mark.parametrize("option", SWITCHES, ids=lambda option: option.name)
@pytest.mark.slow(but=1)
def test_a_switch_does_the_same_everywhere_and_a_set_remembers_it(option, run, tmp_path):
    given, flag = {option.name: not option.default}, f"--{'no-' * bool(option.default)}{option.name.replace('_', '-')}"
    choices = SMALL | {"pupils": 3}
    usual, made = (
        printer.class_set("rukkuea", printer.PrintOptions(answers="separate", **each), **choices)
        for each in ({}, given)
    )
    wanted = drawings(main_file(made))
    assert wanted != drawings(main_file(usual))
    run("class-set", "rukkuea", *(f"--{key}={value}" for key, value in choices.items()), flag, "-o", "c.pdf")
    assert drawings((tmp_path / "c.pdf").read_bytes()) == wanted
    assert drawings(main_file(printer.reprint(tmp_path / "c-set.json"))) == wanted
    if option.on_page:
        assert drawings(files(result("class_set", genre="rukkuea", each=1, **choices, **given))[0]) == wanted


@pytest.mark.parametrize("option", [each for each in SWITCHES if each.is_for("book")], ids=lambda option: option.name)
@pytest.mark.slow(but=1)
def test_a_switch_is_a_key_of_a_book_and_of_an_edition(option, tmp_path):
    edition = f'[[edition]]\nname = "other"\n{option.name} = {json.dumps(not option.default)}'
    (tmp_path / "b.toml").write_text(BOOK.format(keys="") + edition)
    made = printer.book(tmp_path / "b.toml").files
    assert drawings(made["b/screen.pdf"]) != drawings(made["b/other/screen.pdf"])
    assert not (tmp_path / "b.lock").exists()


def test_a_book_may_leave_out_its_answers(tmp_path):
    (tmp_path / "b.toml").write_text(BOOK.format(keys='answers = "none"'))
    printer.book(tmp_path / "b.toml").save(tmp_path)
    assert not re.search("Answer|answers", " ".join(page_texts(tmp_path / "b/interior.pdf")))
    assert (tmp_path / "b.lock").exists()
    (tmp_path / "b.toml").write_text(BOOK.format(keys='answers = "separate"'))
    with pytest.raises(printer.InputError, match=r"b.toml:3: key 'answers'"):
        printer.book(tmp_path / "b.toml")


def test_a_book_that_is_saved_late_cannot_repeat_one_saved_meanwhile(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.toml").write_text(BOOK.format(keys='series = "s.ledger"'))
    first, second = (printer.book(tmp_path / f"{name}.toml") for name in "ab")
    first.save(tmp_path / "out")
    with pytest.raises(printer.InputError, match="has claimed some of these puzzles"):
        second.save(tmp_path / "out")
    assert not (tmp_path / "b.lock").exists()


def test_a_reprint_in_large_print_keeps_the_rest_of_the_look(spanish_set, tmp_path):
    again = printer.reprint(spanish_set[2], ["1"], printer.PrintOptions(large_print=True, answers="none"))
    again.save(path := tmp_path / "r.pdf")
    text = " ".join(page_texts(path))
    assert "Fecha" in text and "Pista" in text.title() and PdfReader(path).pages[0].mediabox.width == 612
    assert min(glyph.size for page in glyphs(path) for glyph in page) >= 18
    grown = printer.class_set("rukkuea", printer.PrintOptions(ink_saver=True), pupils=3, extend=spanish_set[2])
    look = json.loads([*grown.files.values()][-1])["look"]
    assert (look["qr_site"], look["theme"], look["ink_saver"]) == ("https://example.org/p/", "classic", True)


def test_the_pages_reprint_keeps_the_look_whatever_its_own_language(spanish_set):
    (pdf,) = files(result("reprint", set=upload("s.json", spanish_set[2]), type_size="20", lang="de"))
    assert "Pista" in " ".join(texts(pdf)).title() and PdfReader(BytesIO(pdf)).pages[0].mediabox.width == 612


def test_with_options_their_answers_decides(spanish_set):
    assert len(printer.class_set("rukkuea", **SMALL).pages) == 2
    assert len(printer.class_set("rukkuea", printer.PrintOptions(), **SMALL).pages) == 1
    bare, keyed = (printer.reprint(spanish_set[2], (), each).records[0] for each in (None, printer.PrintOptions()))
    assert bare["answer_page"] is None and keyed["answer_page"]


def test_a_default_that_is_given_counts_and_one_that_is_not_does_not():
    stored, given = Layer(lang="es", paper="letter", per_page=4), printer.PrintOptions(paper="a4")
    assert given == printer.PrintOptions() and given.lang == "en" and "_given" not in dataclasses.asdict(given)
    for each in (given, pickle.loads(pickle.dumps(given)), dataclasses.replace(given, hints=True)):
        assert (layered(stored, each).lang, layered(stored, each).paper) == ("es", "a4")
    assert layered(stored, dataclasses.replace(given, lang="de")).lang == "de"
    assert layered(stored, Layer(large_print=True)).per_page is None
    assert layered(Layer(type_size=30), Layer(large_print=False)).large_type is None


def test_ones_own_puzzles_make_a_pack_in_memory(tmp_path):
    puzzles = printer.generate("rukkuea", 4, "easy", 2, seed="s")
    printer.print_puzzles(puzzles, tmp_path / "p.pdf")
    for sources in (
        puzzles,
        [each.chart for each in puzzles],
        b"".join(printer.export(each, "url") for each in puzzles),
    ):
        assert drawings(main_file(printer.pack_of(sources))) == drawings((tmp_path / "p.pdf").read_bytes())


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"genre": "shakashaka", "size": "20", "grade": "medium", "count": 1, "type_size": "18"}, "paper"),
        ({"genre": "putteria", "symmetry": "mirror", "stars": False, "size": "5", "count": 1}, "stars"),
    ],
)
def test_a_remedy_can_be_applied_as_it_is(values, field, lang):
    (error, *_) = reply("pack", lang=lang, **values)["errors"]
    assert error["field"] == field and field in error["fix"]
    assert (lang == "en") == ("Choose" in error["message"] or "Allow" in error["message"])
    assert lang != "en" or result("pack", **values | error["fix"])


def test_the_page_reads_full_width_digits_and_folds_groups_as_the_engine_does():
    assert len(result("pack", genre="rukkuea", size="４", count="２", per_page="２")["files"]) == 1
    rows = [{"group": name} for name in ("Straße", "STRASSE", "１", "1.0", "")]
    assert [group["name"] for group in result("groups", rows=rows)["groups"]] == ["Straße", "１"]
