"""Themes, a user's own values and fonts, and the floors of large print."""

import shutil

import pytest
from fontTools.ttLib import TTCollection, TTFont

import printer
from printer import PrintOptions
from printer.core.shipped import FONTS
from printer.files.reader import Reader
from printer.layout.theme_files import theme_names
from printer.typesetting.faces import own_family
from tests.paper import fonts_by_text, glyphs, ink_margins, overlaps, page_texts, render
from tests.publishing.test_books import CHAPTER, build, write

every_theme = pytest.mark.parametrize("theme", theme_names())


def pack(path, **options):
    printer.pack("rukkuea", PrintOptions(**options), size=5, count=2).save(path)
    return path


def families(path):
    pages = range(1, len(page_texts(path)) + 1)
    return {name.split("-")[0] for page in pages for name in fonts_by_text(path, page).values()}


@every_theme
@pytest.mark.parametrize("look", [{"paper": "a5"}, {"large_print": True}], ids=str)
@pytest.mark.slow(but=1)
def test_nothing_overlaps_or_crosses_a_margin(theme, look, tmp_path):
    options = PrintOptions(theme=theme, hints=True, qr=True, **look)
    for made in (printer.pack("putteria", options, count=3), printer.guide("rukkuea", options)):
        (path,) = made.save(tmp_path / "p.pdf").files
        pages = list(glyphs(path))
        assert not [pair for page in pages for pair in overlaps(page)]
        assert min(glyph.size for page in pages for glyph in page) >= (18 if options.large_print else 7)
        assert min(ink_margins(path)) >= (72 if options.large_print else 31)


@every_theme
def test_a_book_in_any_theme_passes_preflight(theme, tmp_path):
    chapter = CHAPTER.format("shakashaka", "6x6", 24) + "catalogue = true"
    build(write(tmp_path, f'theme = "{theme}"\nvendor = "kdp"\nper_page = 1', chapter))
    assert all(record["passed"] for record in printer.preflight(tmp_path / "out/book/interior.pdf", "kdp").records)
    assert families(tmp_path / "out/book/cover.pdf") <= families(pack(tmp_path / "p.pdf", theme=theme))


def test_only_the_default_and_large_print_have_the_face_with_the_slashed_zero(tmp_path):
    used = {theme: families(pack(tmp_path / "p.pdf", theme=theme)) for theme in theme_names()}
    assert used == {
        "default": {"AtkinsonHyperlegibleNext", "NotoSans"},
        "classic": {"SourceSerif4"},
        "friendly": {"Andika", "Fredoka"},
    }
    for theme in theme_names():
        assert families(pack(tmp_path / "p.pdf", theme=theme, large_print=True)) == used["default"]


def test_a_theme_file_overrides_any_part_of_its_base(tmp_path):
    shutil.copy(FONTS / "Fredoka-Regular.ttf", tmp_path / "own.ttf")
    (tmp_path / "house.toml").write_text(
        'base = "classic"\n[fonts]\ndisplay = "own.ttf"\n[page]\nmargin = 80\n[captions]\nplace = "above"\n'
        "[styles]\ntitle = { size = 40 }\ntime = { hidden = true }\n"
    )
    path = pack(tmp_path / "p.pdf", theme=tmp_path / "house.toml")
    assert families(path) == {"Fredoka", "SourceSerif4"}
    assert (next(glyphs(path))[0].size, min(ink_margins(path)) >= 80) == (40, True)
    assert "Time" not in page_texts(path)[1]

    def caption_is_above(path):
        page = list(glyphs(path))[1]
        return page[0].text == "P" and page[0].top > max(glyph.top for glyph in page if glyph.size > 20)

    assert caption_is_above(path)
    assert not caption_is_above(pack(tmp_path / "q.pdf", theme="classic"))


def test_large_print_lays_its_floors_over_a_theme_that_would_break_them(tmp_path):
    (tmp_path / "t.toml").write_text(
        "[styles]\nfacts = { size = 7, italic = true }\nbody = { scale = 0.5, align = 'centre' }\n"
        "subheading = { scale = 0.5 }\npuzzle_number = { frame = 'solid' }\n[lines]\ncell = 0.75\n"
    )
    spoilt = pack(tmp_path / "p.pdf", theme=tmp_path / "t.toml", large_print=True)
    assert spoilt.read_bytes() == pack(tmp_path / "q.pdf", large_print=True).read_bytes()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\nbase = "clasic"', "t.toml:2.*Did you mean 'classic'"),
        ("[styles]\ntitel = {}", "t.toml:2.*Did you mean 'title'"),
        ("[styles]\n\ntitle = { size = 3 }", "t.toml:3.*title.*size.*from 7"),
        ("[styles.title]\nhidden = true", "t.toml:2.*hidden.*no such key"),
        ('[ornaments]\ntitle = "zigzag"', "t.toml:2.*wave"),
        ('[fonts]\ntext = "Garamond"', "t.toml:2.*neither a shipped font nor a font file"),
        ('[fonts]\ntext = "gone.ttf"', "t.toml:2.*gone.ttf: cannot read it"),
        ('[fonts]\ntext = { regular = "t.toml" }', "t.toml:2.*not a font"),
        ("version = 2", "Upgrade"),
    ],
)
def test_a_bad_theme_names_its_line_and_key(text, message, tmp_path):
    (tmp_path / "t.toml").write_text(text)
    with pytest.raises(printer.InputError, match=message):
        pack(tmp_path / "p.pdf", theme=tmp_path / "t.toml")


def test_an_unknown_theme_is_named_with_its_key(run, tmp_path):
    assert "Did you mean 'classic'" in run("daily", "--theme", "clasic", status=1).stderr
    with pytest.raises(printer.InputError, match=r"book.toml:3: key 'theme'.*Did you mean 'friendly'"):
        build(write(tmp_path, 'theme = "frendly"'))


def test_a_font_brings_the_bold_that_lies_beside_it(tmp_path):
    for cut, name in (("Regular", "serif.ttf"), ("Bold", "serifbd.ttf")):
        shutil.copy(FONTS / f"SourceSerif4-{cut}.ttf", tmp_path / name)
    fonts = fonts_by_text(pack(tmp_path / "p.pdf", font=tmp_path / "serif.ttf"))
    assert fonts["How to play Rukkuea"] == "SourceSerif4-Bold"
    assert "SourceSerif4-Regular" in fonts.values()


def test_a_font_with_no_bold_is_thickened(tmp_path):
    shutil.copy(FONTS / "SourceSerif4-Regular.ttf", tmp_path / "own.ttf")
    (tmp_path / "t.toml").write_text("[styles]\ntitle = { bold = false }")
    bold, plain = (
        sum(
            render(pack(tmp_path / "p.pdf", font=tmp_path / "own.ttf", theme=theme), 1)
            .crop((0, 0, 1100, 165))
            .histogram()[:128]
        )
        for theme in ("default", tmp_path / "t.toml")
    )
    assert bold > 1.15 * plain > 0


def test_a_font_that_bars_embedding_is_refused(tmp_path):
    font = TTFont(FONTS / "Fredoka-Regular.ttf")
    font["OS/2"].fsType = 2
    font.save(tmp_path / "own.ttf")
    with pytest.raises(printer.InputError, match="bars embedding"):
        pack(tmp_path / "p.pdf", font=tmp_path / "own.ttf")


def test_a_collection_gives_each_cut_from_its_own_face(tmp_path):
    collection = TTCollection()
    collection.fonts = [TTFont(FONTS / f"SourceSerif4-{cut}.ttf") for cut in ("Bold", "Regular", "Italic")]
    collection.save(tmp_path / "family.ttc")
    family = own_family(tmp_path / "family.ttc", Reader())
    names = [family.face(*cut).name for cut in ((False, False), (True, False), (False, True))]
    assert names == ["SourceSerif4-Regular", "SourceSerif4-Bold", "SourceSerif4-Italic"]
