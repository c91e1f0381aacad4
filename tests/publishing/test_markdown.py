"""Markdown as people write it, read back from the book."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

import printer
from printer.formats.markdown import read_markdown
from printer.typesetting import lines
from printer.typesetting.faces import shipped_family
from printer.typesetting.fallback import Voice
from tests.paper import fonts_by_text, glyphs, overlaps, page_texts, render, structure
from tests.publishing.test_own_pages import CHAPTER, build, part

CASES = Path(__file__).parent.parent / "cases"
WIDE = """# Wide

| Genre | Sizes | What it teaches | Time | Grade |
|---|---|---|--:|---|
| Shakashaka | 5×5 to 20×36 | Triangles that make rectangles | 5 min | easy |
| Rukkuea | | Squares[^t] | 12 min | hard |

- An item[^i]
- Another

> Quoted.[^q]

[^t]: In a table.
[^i]: In a list.
[^q]: In a quotation.
"""


def printed(folder, text, *keys):
    """The path of the tagged book, and the text of each page from the part's first."""
    (folder / "p.md").write_text(text, "utf-8")
    printed.notes = build(folder, *keys, part("back", "p.md"), CHAPTER.format(4, "easy", 1)).notes
    pages = page_texts(path := folder / "out/b/screen.pdf")
    first = next(
        n for n, page in reversed([*enumerate(pages, 1)]) if re.match("Answers|Lösungen|Soluciones|答え", page)
    )
    return path, first + 1, pages[first:]


def words(text):
    return [passage.text for passage in read_markdown(text).all_passages]


def test_an_everyday_page(tmp_path):
    path, number, (first, second, *_) = printed(tmp_path, (CASES / "everyday.md").read_text("utf-8"))
    assert "“Start at the walls,” we always say – it’s the quickest way in.¹" in first
    assert "1. The corners come next." in first and second.startswith("Thanks")
    assert not re.search(r"title:|editors|cream|\||\[\^|~~|newpage|>", first + second)
    tree = structure(path)
    (table,), (note,) = tree.all("Table"), tree.all("Note")
    assert [[cell.role for cell in row.children] for row in table.children] == [["TH"] * 2, ["TD"] * 2, ["TD"] * 2]
    assert note.keys["/ID"] and len(tree.all("BlockQuote")) == 1
    letters = list(glyphs(path))[number - 1]
    text = "".join(each.text for each in letters)

    def at(word):
        return letters[text.index(word)], letters[text.index(word) + len(word) - 1]

    assert at("5minutes")[1].right == pytest.approx(at("40minutes")[1].right, abs=0.1)
    assert at("Thecorners")[0].top < 100 and at("Apuzzle")[0].left > at("Moreat")[0].left + 10

    def has_a_line_through(word):
        start, end = at(word)
        box = [4 * start.left, 4 * (648 - start.bottom - 4), 4 * end.right, 4 * (648 - start.bottom - 1)]
        strip = render(path, number, 288).crop([*map(round, box)])
        return any(strip.crop((0, y, strip.width, y + 1)).getextrema()[1] < 128 for y in range(strip.height))

    assert has_a_line_through("nowhere") and not has_a_line_through("else")
    assert any("p.md:1: passed over the front matter" in note for note in printed.notes)


def test_japanese_is_joined_and_emphasised(tmp_path):
    path, number, (page, *_) = printed(tmp_path, (CASES / "japanese.md").read_text("utf-8"))
    assert "鉛筆を一本用意して、角から解いてください。" in page and "*" not in page
    bold = "".join(text for text, font in fonts_by_text(path, number).items() if font.endswith("Bold"))
    assert "「シャカシャカ」" in bold and "鉛筆" not in bold


@pytest.mark.parametrize(
    ("lang", "expected"), [("de", "„Ja, ‚so‘“ – gut"), ("es", "«Ja, “so”» — gut"), ("ja", "「Ja, 『so』」 ―― gut")]
)
def test_quotation_marks_and_dashes_follow_the_language(lang, expected, tmp_path):
    pages = printed(tmp_path, "# T\n\n\"Ja, 'so'\" -- gut", f'lang = "{lang}"', "subtitle = \"'As' -- *typed*\"")[2]
    assert expected.replace(" ", "") in pages[0].replace(" ", "")
    assert "'As' -- *typed*" in page_texts(tmp_path / "out/b/interior.pdf")[0]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("(a), (b), (c) +- 1..5 --flag https://a.org/b--c", ["(a), (b), (c) +- 1..5 --flag https://a.org/b--c"]),
        ('10--12 a---b so... \\-\\- `"x" --`', ['10–12 a—b so… -- "x" --']),
        ('<a href="x">y</a> <!-- no --> z', ['<a href="x">y</a> z']),
        ("<div>\n*a*\n</div>", ["<div> a </div>"]),
        ("<!-- one\n\ntwo --> after\n\nnext", ["after", "next"]),
        ("<!- open\n\nrest", ["<!- open", "rest"]),
        ("---\nFor my mother\n\n---\nrest", ["", "For my mother", "", "rest"]),
        ('\n+++\ntitle = "x"\n+++\nrest', ["rest"]),
        ("a | b\n--|--\n1 | 2 | 3", ["ab12 | 3"]),
        ("> | a |\n> |--|\n> | 1 | 2 |", ["a1 | 2"]),
        ('彼は"はい"と\nPDFを\n言った', ["彼は“はい”とPDFを言った"]),
        ("#\xa0A\n\n-\xa0b\xa0c", ["A", "b\xa0c"]),
        ("We went to 日本\nlast year", ["We went to 日本 last year"]),
        ("한국어\n문장 **(안녕)**은", ["한국어 문장 (안녕)은"]),
        ("    a  b\n\n      c", ["a\xa0\xa0b", "\xa0", "\xa0\xa0c"]),
    ],
)
def test_nothing_is_misread(typed, expected):
    assert words(typed) == expected


def test_a_comment_left_open_hides_nothing():
    assert words("<!-- open\n\nrest")[-1] == "rest"


def test_what_does_not_print_is_named():
    text = "a[^1] [b][c]\n\n[^1]: x\n[^1]: y\n[^2]: z\n\n[c]: /c\n[Editor]: Thanks\n[//]: # (a comment)"
    assert [line for line, _ in read_markdown(text).unprinted] == [3, 5, 8]


def test_deep_lists_are_printed_or_refused(tmp_path):
    def nested(depth):
        return "".join(f"{'  ' * n}- level{n}\n" for n in range(depth)) + "\nThe end."

    assert re.findall(r"level\d+|The end", " ".join(printed(tmp_path, "# T\n" + nested(30))[2]))[-2:] == [
        "level29",
        "The end",
    ]
    with pytest.raises(printer.InputError, match=r"p\.md:\d+: .*nested too deeply"):
        printed(tmp_path, nested(40))


def test_a_long_table_repeats_its_headings_but_tags_them_once(tmp_path):
    path, _, pages = printed(
        tmp_path, "# T\n\n| n | square |\n|-|-|\n" + "".join(f"| {n} | {n * n} |\n" for n in range(70))
    )
    assert sum("n square" in page for page in pages) == 3
    assert all(f"{n} {n * n}" in " ".join(pages) for n in range(70))
    (table,) = structure(path).all("Table")
    assert (len(table.all("TH")), len(table.all("TR"))) == (2, 71)


def test_each_footnote_is_on_the_page_that_refers_to_it(tmp_path):
    text = "# T\n\n" + "".join(
        f"Claim{n}.[^{n}] {'More words. ' * 30}\n\n[^{n}]: Note{n}. {'So. ' * n * 9}\n\n" for n in range(12)
    )
    path, _, pages = printed(tmp_path, text)
    assert all(re.findall(r"Claim(\d+)", page) == re.findall(r"Note(\d+)", page) for page in pages)
    assert len(re.findall("Note", "".join(pages))) == 12
    assert not [pair for page in glyphs(path) for pair in overlaps(page)]
    assert "Last." in " ".join(printed(tmp_path, f"a[^1]\n\n[^1]: {'Long. ' * 2000} Last.")[2])


@pytest.mark.parametrize("size", [18, 30])
def test_tables_and_notes_obey_large_print(size, tmp_path):
    path, _, pages = printed(tmp_path, WIDE, f"type_size = {size}")
    text = " ".join(pages)
    assert all(each in text for each in ("Time: 12 min", "Squares [1]", "1. In a table.", "3. In a quotation."))
    assert min(glyph.size for page in glyphs(path) for glyph in page) >= size
    assert not [pair for page in glyphs(path) for pair in overlaps(page)]


@pytest.mark.wide
@pytest.mark.parametrize("look", ["", "large_print = true"])
def test_tables_and_notes_pass_verapdf(look, tmp_path):
    path = printed(tmp_path, WIDE + (CASES / "everyday.md").read_text("utf-8").partition("solvers\n\n")[2], look)[0]
    command = [shutil.which("verapdf") or "verapdf", "--flavour", "ua1", "--format", "text", "-v", path]
    assert subprocess.run(command, capture_output=True, text=True).stdout.startswith("PASS ")


def test_the_work_on_one_long_word_is_in_step_with_its_length(monkeypatch):
    class Counting:
        letters = 0

        def positions(self, word):
            self.letters += len(word)
            return []

    voice, counts = Voice((shipped_family("NotoSans"),)), []
    for length in (1500, 15_000):
        counting = Counting()
        monkeypatch.setattr(lines, "_hyphenation", lambda language, patterns=counting: patterns)
        assert "".join(line.text for line in lines.break_lines([("a" * length, voice)], 30)) == "a" * length
        counts.append(counting.letters)
    assert counts[1] < 11 * counts[0]
