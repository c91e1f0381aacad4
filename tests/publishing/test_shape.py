"""A book's shape and its publisher's own words."""

import re
from collections import Counter

import pytest
from PIL import Image
from pypdf import PdfReader

import printer
from printer.core.grid import by_cell
from printer.core.shipped import LAYOUTS
from printer.documents.lessons import techniques_up_to
from printer.genres.verdicts import blank_marks
from printer.ink.colours import BLACK
from printer.layout.boxes import SIGN
from printer.layout.cover.lettering import Lettering
from printer.layout.pager import Pager
from printer.production.press import Press
from printer.supply.patterns import named_pattern
from printer.teaching.hints import hint_for
from printer.teaching.lessons import pictures_for
from tests.layout.test_teaching_pictures import figures, on
from tests.paper import glyphs, overlaps, page_texts
from tests.publishing.test_books import CHAPTER, build, urls, write
from tests.teaching.test_landmarks import things_called

FEW = CHAPTER.format("rukkuea", "4x4", 2)
ISBN = 'isbn = "978-0-306-40615-7"'
PIN = '[[pin]]\ndate = {}\n{}\ntitle = "{}"\n'


def pages(folder, name="book/interior.pdf"):
    return page_texts(folder / "out" / name)


def warnings(printout):
    return " ".join(note for note in printout.notes if note.startswith("Warning:"))


def draws(record, motif):
    picture = named_pattern(motif)
    givens = "".join(printer.load(record["url"])[0].givens)
    return all(given != "." for kept, given in zip("".join(picture.centred(picture.size)), givens) if kept == "#")


@pytest.mark.slow
def test_lists_are_dealt_to_alternate_and_climb_and_survive_a_change_of_count(tmp_path):
    lists = '[[chapter]]\ngenre = ["putteria", "rukkuea"]\nsize = ["6x6", 5]\ngrade = ["medium", "easy"]\ncount = {}\n'
    first = build(write(tmp_path, "", lists.format(8)))
    steps = [
        (grade, side, genre) for grade in ("easy", "medium") for side in (5, 6) for genre in ("putteria", "rukkuea")
    ]
    assert [(each["grade"], each["rows"], each["genre"]) for each in first.records] == steps
    more = build(write(tmp_path, "", lists.format(16)))
    assert {*urls(first)} < {*urls(more)}
    for printout, each in ((more, 2), (build(write(tmp_path, "", lists.format(8))), 1)):
        assert Counter((one["grade"], one["rows"], one["genre"]) for one in printout.records) == dict.fromkeys(
            steps, each
        )


def test_sources_of_three_genres_take_turns(tmp_path):
    ids = [f"{genre}-5x5-easy-0{n}" for genre in ("shakashaka", "rukkuea", "putteria") for n in (1, 2, 3)]
    records = build(write(tmp_path, "", f"[[chapter]]\nsources = {ids}")).records
    assert [each["genre"] for each in records] == ["shakashaka", "rukkuea", "putteria"] * 3


def test_pictures_stand_clear_and_their_answers_name_them(tmp_path):
    Image.linear_gradient("L").resize((900, 600)).save(tmp_path / "sea.png")
    chapter = (
        '[[chapter]]\ngenre = "shakashaka"\npattern = ["heart", "cat"]\ngrade = "medium"\ncount = 2\nimage = "sea.png"'
    )
    records, texts = build(write(tmp_path, "", chapter)).records, pages(tmp_path)
    for record, motif in zip(records, ("heart", "cat")):
        assert draws(record, motif) and f"A {motif}" in texts[record["answer_page"] - 1]
        assert motif not in texts[record["page"] - 1]
        walls = "".join(record["answer"]).count("#")
        assert walls <= 1.35 * "".join(named_pattern(motif).rows).count("#")
    assert len(PdfReader(tmp_path / "out/book/interior.pdf").pages[records[0]["page"] - 2].images) == 1


@pytest.mark.parametrize("days", [46, pytest.param(365, marks=pytest.mark.wide)])
@pytest.mark.slow
def test_a_dated_book_takes_pins_and_no_other_day_moves(tmp_path, days):
    chapter, head = CHAPTER.format("rukkuea", "6x6", days), "start_date = 2027-01-01"
    plain = urls(build(write(tmp_path, head, chapter)))
    pins = {"2027-02-14": 'pattern = "heart"', "2027-01-03": 'source = "putteria-6x6-easy-01"'}
    if days > 300:
        pins |= {"2027-03-28": 'pattern = "egg"', "2027-10-31": 'pattern = "pumpkin"', "2027-12-25": 'pattern = "tree"'}
    path = write(tmp_path, head, chapter + "".join(PIN.format(*pin, f"Feast {pin[0][5:7]}") for pin in pins.items()))
    pinned, texts = build(path), pages(tmp_path)
    assert {each["date"] for each, url in zip(pinned.records, plain, strict=True) if each["url"] != url} == {*pins}
    heart = pinned.records[44]
    assert draws(heart, "heart") and re.search("Sunday 14 February.*Puzzle 45.*Feast 02", texts[heart["page"] - 1])
    assert "14 Feb A heart" in texts[heart["answer_page"] - 1]
    assert max(Counter(each["page"] for each in pinned.records[31:]).values()) == 4
    assert printer.walkthrough(path.with_suffix(".lock"), puzzle=3).records[0]["genre"] == "putteria"
    assert urls(build(path)) == urls(pinned)
    swapped = build(path, replace=[45]).records[44]
    assert swapped["url"] != heart["url"] and draws(swapped, "heart")
    assert urls(build(write(tmp_path, head, chapter))) == plain


@pytest.mark.parametrize(
    ("head", "tail", "message"),
    [
        ("", PIN.format("2027-01-01", 'pattern = "heart"', ""), "toml:.*needs a book with dates"),
        (
            "start_date = 2027-01-01",
            PIN.format("2027-01-03", 'pattern = "heart"', ""),
            "pin 1.*not one of the book's 2 days",
        ),
        ("start_date = 2027-01-01", PIN.format("2027-01-01", "", ""), "either a pattern or a source"),
        ("start_date = 2027-01-01", 2 * PIN.format("2027-01-01", 'pattern = "cat"', ""), "pin 2.*another pin"),
        ("", 'title = { english = "A" }', "not a language's code"),
        ("", '[[chapter]]\ngenre = []\nsize = 5\ngrade = "easy"\ncount = 1', "key 'genre': the list is empty"),
        ("", '[[chapter]]\ngenre = "rukkuea"\nsize = [5, 2]\ngrade = "easy"\ncount = 2', "key 'size'.*2x2"),
        ('vendor = "lulu"\nbinding = "hardcover"', "", "no figures for a hardcover. Set vendor to kdp"),
        ('vendor = "kdp"\nbinding = "hardcover"\ntrim = "8.5x11"', "", "8.25x11"),
    ],
)
def test_faults_are_placed(tmp_path, head, tail, message):
    with pytest.raises(printer.InputError, match=message):
        build(write(tmp_path, head, FEW + tail))


def test_each_edition_has_the_publishers_words_in_its_language(tmp_path):
    head = """series_title = { en = "Harbour Puzzles", es = "Del puerto" }
copyright = { en = "All ours.", es = "Todo nuestro." }
subtitle = "Only English"
cover = { volume = 2, count = false, tagline = { en = "One a morning", es = "Uno al día" } }"""
    tail = 'title = { en = "Warming up", es = "Para empezar" }\n[[edition]]\nname = "es"\nlang = "es"'
    printout = build(write(tmp_path, head, FEW + tail))
    for folder, *words in (
        ("book", "Harbour Puzzles · Volume 2", "All ours.", "Warming up", "One a morning"),
        ("book/es", "Del puerto · Volumen 2", "Todo nuestro.", "Para empezar", "Uno al día"),
    ):
        texts, (cover,) = pages(tmp_path, f"{folder}/interior.pdf"), pages(tmp_path, f"{folder}/cover.pdf")
        assert all(each in text for each, text in zip(words, (*texts[:3], cover)))
        assert texts[1] == f"Puzzles {words[1]}"
        assert not re.search(r"2 (Rukkuea puzzles|pasatiempos de Rukkuea)(?![,.])", cover)
    assert "Warming up" not in " ".join(pages(tmp_path, "book/es/sample.pdf") + texts)
    assert "than 'es': subtitle." in warnings(printout)


def test_the_placeholders_of_a_new_manifest_are_warned_of(tmp_path):
    head = (LAYOUTS / "manifest.toml").read_text("utf-8").partition("[[chapter]]")[0].replace('"kdp"', '"home"')
    (path := tmp_path / "book.toml").write_text(head + FEW, "utf-8")
    assert re.findall(r"key '(\w+)': '[^']*' looks like a placeholder", warnings(build(path))) == [
        "author",
        "introduction",
    ]


@pytest.mark.slow
def test_one_isbn_on_two_books_or_formats_is_warned_of(tmp_path):
    editions = '[[edition]]\nname = "same"\n[[edition]]\nname = "big"\ntrim = "7x10"\n'
    assert re.findall(r"(edition \d).*?shares the ISBN", warnings(build(write(tmp_path, ISBN, FEW + editions)))) == [
        "edition 2"
    ]
    assert "book.toml has this ISBN too" in warnings(build(write(tmp_path, 'isbn = "0306406152"', FEW, "copy")))


@pytest.mark.parametrize(
    "cover", ["quilt", *(pytest.param(each, marks=pytest.mark.wide) for each in ("pencil", "medallion", ""))]
)
@pytest.mark.slow
def test_a_hardcover_of_200_pages(run, tmp_path, cover):
    head = f'vendor = "kdp"\nbinding = "hardcover"\nper_page = 1\nanswers = "none"\n{ISBN}\n'
    build(
        write(tmp_path, head + f'cover = {{ design = "{cover}" }}' * bool(cover), CHAPTER.format("rukkuea", "5x5", 195))
    )
    folder = tmp_path / "out/book"
    box = PdfReader(folder / "cover.pdf").pages[0].mediabox
    assert (len(pages(tmp_path)), round(box.width / 72, 3), round(box.height / 72, 3)) == (200, 14.214, 10.417)
    run("preflight", folder / "cover.pdf", "--vendor", "kdp", "--pages", 200)
    assert (
        "14.259 x 10.417" in run("preflight", folder / "cover.pdf", "--vendor", "kdp", "--pages", 220, status=1).stderr
    )
    run("preflight", folder / "interior.pdf", "--vendor", "kdp")
    half_spine, hinge, turn_in = 0.639 * 36, 10 / 25.4 * 72, 15 / 25.4 * 72
    for glyph in next(glyphs(folder / "cover.pdf")):
        near, far = sorted(abs(edge - box.width / 2) for edge in (glyph.left, glyph.right))
        assert far < half_spine or half_spine + hinge < near < far < box.width / 2 - turn_in - 9
    details = (folder / "listing/details.txt").read_text("utf-8")
    for line in (
        "Title: Puzzles",
        "Author: The team",
        "Binding: hardcover",
        "Pages: 200",
        "ISBN: 978-0-306-40615-7",
        "Least price: $13.42",
        "195 Rukkuea puzzles",
    ):
        assert line in details


@pytest.mark.wide
@pytest.mark.parametrize(
    ("genre", "grades"),
    [("shakashaka", ("easy", "medium")), ("shakashaka", ("medium", "hard")), ("rukkuea", ("easy", "medium"))],
)
def test_puzzles_are_half_of_a_book_with_lessons_and_hints(tmp_path, genre, grades):
    chapters = "".join(
        CHAPTER.format(genre, size, 60).replace("easy", grade) for size, grade in zip(("7x7", "10x10"), grades)
    )
    records = build(write(tmp_path, 'vendor = "kdp"\nteaching = true\nhints = true', chapters), jobs=2).records
    assert int(re.search(r"(\d+) +\d+ +\d+  Hints\n", (tmp_path / "out/book/proof.txt").read_text("utf-8"))[1]) <= 16
    assert len({each["page"] for each in records}) >= len(pages(tmp_path)) / 2
    assert not [pair for page in glyphs(tmp_path / "out/book/interior.pdf") for pair in overlaps(page)]


@pytest.mark.parametrize("head", ["", "large_print = true"])
def test_a_medallion_always_shows_a_puzzle(tmp_path, head):
    ids = [
        f"{genre}-{size}-medium-01"
        for genre, size in (("shakashaka", "10x10"), ("putteria", "10x10"), ("rukkuea", "6x6"))
    ]
    build(write(tmp_path, f'{head}\ncover = {{ design = "medallion" }}', f"[[chapter]]\nsources = {ids}"))
    box = PdfReader(tmp_path / "out/book/cover.pdf").pages[0].mediabox
    middle = (
        each
        for each in next(glyphs(tmp_path / "out/book/cover.pdf"))
        if each.left > box.width / 2 and 0.3 < each.top / box.height < 0.62
    )
    assert sum(each.text.isdigit() for each in middle) >= 4


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        ("The Big Book of Shakashaka", ["The Big Book", "of Shakashaka"]),
        ("Rukkuea: Squares in Hiding", ["Rukkuea:", "Squares in Hiding"]),
    ],
)
def test_a_title_breaks_between_its_phrases(title, lines):
    letters = Lettering(Press(None).theme, "en")
    (ink,) = letters.fitted(title, letters.title, BLACK, 90, (330, 100)).items
    assert ["".join(glyph.text for run in label.runs for glyph in run.glyphs) for label in ink.items] == lines


def test_the_command_gives_a_line_for_each_edition(run, tmp_path):
    write(tmp_path, "", FEW + '[[edition]]\nname = "two"')
    assert re.findall(r"Wrote (\S+): \d+ pages", run("book", "book.toml").stdout.replace("\\", "/")) == [
        "out/book",
        "out/book/two",
    ]


def test_a_pins_title_shares_the_dates_line_in_large_print(tmp_path):
    pin = PIN.format("2027-01-03", 'source = "rukkuea-4x4-easy-01"', "Whitsun")
    head = 'start_date = 2027-01-01\nlarge_print = true\ntrim = "8.5x11"'
    page = build(write(tmp_path, head, CHAPTER.format("rukkuea", "4x4", 3) + pin)).records[2]["page"]
    letters = [*glyphs(tmp_path / "out/book/interior.pdf")][page - 1]
    day, title = (next(each for each in letters if each.text == letter) for letter in "SW")
    assert title.bottom == pytest.approx(day.bottom, abs=1) and title.left > day.right


def test_a_tall_pin_keeps_the_captions_of_the_other_days_and_its_file_names_it(tmp_path):
    (tmp_path / "a-post.txt").write_text(".......\n" * 2 + "...#...\n" * 5 + ".......\n" * 2)
    pin = PIN.format("2027-01-03", 'pattern = "a-post.txt"', "Fencing")
    head = 'start_date = 2027-01-01\nlarge_print = true\ntrim = "8.5x11"'
    record = build(write(tmp_path, head, CHAPTER.format("shakashaka", "5x5", 3) + pin)).records[2]
    texts = pages(tmp_path)
    assert f"Answer on page {record['answer_page']}" in texts[record["page"] - 1]
    assert "A post, " in texts[record["answer_page"] - 1]


@pytest.mark.parametrize(("title", "band"), [("Rainy Days", "40 Shakashaka puzzles"), ("Shakashaka", "40 puzzles")])
def test_a_covers_count_names_the_genre_unless_the_title_has(tmp_path, title, band):
    chapter = CHAPTER.format("shakashaka", "7x7", 20) + "catalogue = true\n"
    head = 'back_text = "For a wet day."\ncover = { design = "quilt" }'
    build(write(tmp_path, head, chapter + chapter.replace("7x7", "6x6"), title=title))
    assert band in pages(tmp_path, "book/cover.pdf")[0]


def test_only_a_mixed_chapter_names_the_genre_under_each_puzzle(tmp_path):
    mixed = '[[chapter]]\ngenre = ["putteria", "rukkuea"]\nsize = 5\ngrade = "easy"\ncount = 2\n'
    records, texts = build(write(tmp_path, "", FEW + mixed)).records, pages(tmp_path)
    assert "Rukkuea · 4×4" not in texts[records[0]["page"] - 1] and "4×4 · Easy" in texts[records[0]["page"] - 1]
    assert "Rukkuea · 5×5" in texts[records[3]["page"] - 1]


def test_small_easy_puzzles_are_each_shown_part_solved(tmp_path, plans):
    chapter = '[[chapter]]\ngenre = ["shakashaka", "rukkuea", "putteria"]\nsize = 6\ngrade = "easy"\ncount = 33\n'
    records, texts = build(write(tmp_path, 'hints = true\nseed = "s"', chapter)).records, pages(tmp_path)
    hints = [page for page in max(plans, key=lambda each: len(each.pages)).pages if page.running == "Hints"]
    shown = {box._figure.chart: box._figure for page in hints for box in on(page)}
    assert len(shown) == 33
    for puzzle in (printer.verify(*printer.load(record["url"])) for record in records):
        made = by_cell(shown[puzzle.chart].marks).items() - by_cell(blank_marks(puzzle)).items()
        assert made and made < by_cell(puzzle.answer).items() and len(made) < puzzle.chart.size.area / 2
    lessons = dict(re.findall(r"In (\w+), \D+page\s(\d+)", " ".join(texts)))
    names = {"Shakashaka": "Just enough cells", "Rukkuea": "Just enough cells", "Putteria": "The last free cell"}
    assert all(name in texts[int(lessons[genre]) - 1] for genre, name in names.items())


@pytest.mark.slow
def test_larger_easy_puzzles_share_their_advice_and_each_names_its_chamber(tmp_path):
    chapter = '[[chapter]]\ngenre = "putteria"\nsize = 8\ngrade = "easy"\ncount = 32\n'
    records, texts = build(write(tmp_path, 'hints = true\nseed = "s"', chapter)).records, pages(tmp_path)
    (listed,) = (text for text in texts if "where to look" in text)
    assert listed.count("down to its last free cell") == 1
    phrases = re.findall(r"(\d+) The ([^.]+)\.", listed)
    assert [int(number) for number, _ in phrases] == [*range(1, 33)]
    for record, (_, phrase) in zip(records, phrases):
        puzzle = printer.verify(*printer.load(record["url"]))
        (chamber,) = things_called(f"the {phrase}", puzzle.chart)
        assert hint_for(puzzle).stops[0].cell in chamber


@pytest.mark.slow
def test_answer_100_stands_in_the_row_of_answer_99(tmp_path):
    head = 'trim = "7x10"\ntheme = "classic"\nseed = "s"'
    page = build(write(tmp_path, head, CHAPTER.format("rukkuea", "6x6", 100))).records[-1]["answer_page"]
    letters = [*glyphs(tmp_path / "out/book/interior.pdf")][page - 1]
    text = "".join(each.text for each in letters)
    one, other = (letters[[*re.finditer(f"{number}(p.|from)", text)][-1].start()] for number in (99, 100))
    assert one.bottom == pytest.approx(other.bottom, abs=1)


def test_a_months_first_day_has_the_captions_of_the_others_in_large_print(tmp_path):
    head = 'start_date = 2027-01-01\nlarge_print = true\ntrim = "8.5x11"'
    records, texts = build(write(tmp_path, head, CHAPTER.format("rukkuea", "5x5", 2))).records, pages(tmp_path)
    assert all("Answer on page" in texts[each["page"] - 1] for each in records)


@pytest.mark.slow
def test_the_lessons_that_a_chapters_hints_name_come_before_it(tmp_path):
    chapter = '[[chapter]]\ngenre = "shakashaka"\nsize = 6\ngrade = "medium"\ncount = 24\n'
    records = build(write(tmp_path, 'hints = true\nteaching = "chapters"\nseed = "s"', chapter)).records
    texts = pages(tmp_path)
    lessons = [int(page) for text in texts[records[-1]["page"] :] for page in re.findall(r", p\. (\d+)\)", text)]
    assert lessons and max(lessons) < records[0]["page"]
    assert "More lessons" not in " ".join(texts)


@pytest.fixture
def plans(monkeypatch):
    """Every layout that is made."""
    made, plan = [], Pager.plan
    monkeypatch.setattr(Pager, "plan", lambda *arguments: made.append(plan(*arguments)) or made[-1])
    return made


def test_a_books_lessons_match_fill_their_rows_and_follow_what_they_build_on(tmp_path, plans):
    chapter = CHAPTER.format("shakashaka", "6x6", 20).replace("easy", "medium") + "per_page = 1"
    build(write(tmp_path, 'trim = "7x10"\ntheme = "classic"\nteaching = "chapters"', chapter))
    plan = max(plans, key=lambda each: len(each.pages))
    shown = pictures_for("shakashaka", techniques_up_to("shakashaka", "medium"))
    strips = [box for page in plan.pages for _, _, box in page.placed]
    rows = [[each for each in figures(box) if each._figure.shown and not each._figure.words] for box in strips]
    _, *rows = filter(None, rows)  # The first is the mistake beside the rules.
    sizes = Counter((each._figure.view.size, each._cell) for row in rows for each in row)
    assert sizes[(4, 5), rows[0][0]._cell] >= sizes.total() - 3
    assert all(max(each.height for each in row) - min(each.height for each in row) < 1 for row in rows[:3])
    assert {len(row) for row in rows[:-1]} == {3}
    order = [anchor.split()[-1] for box in strips for anchor in box.anchors if anchor.startswith("picture")]
    assert all(order.index(need) < order.index(each.id) for each in shown for need in each.needs)


@pytest.mark.parametrize("count", [2, 13])
def test_a_short_chapter_teaches_only_the_harder_moves_that_it_needs(tmp_path, count):
    chapter = CHAPTER.format("rukkuea", "6x6", count).replace("easy", "medium") + "catalogue = true"
    build(write(tmp_path, 'teaching = "chapters"', chapter))
    text = " ".join(pages(tmp_path))
    assert ("A blocker is needed" in text) == (count > 12)
    assert "No square can cover it" in text and "Start at a zero" in text


def test_the_contents_list_lessons_that_run_on_from_the_rules(tmp_path):
    build(write(tmp_path, "teaching = true", CHAPTER.format("shakashaka", "5x5", 8)))
    texts = page_texts(tmp_path / "out/book/interior.pdf")
    (contents,) = (text for text in texts if text.startswith("Contents"))
    listed = re.findall(r"(Lessons for (\w+) puzzles)\D+(\d+)", contents)
    assert [grade for _, grade, _ in listed] == ["easy", "medium", "hard"]
    assert all(title in texts[int(page) - 1] for title, _, page in listed)


def test_a_books_discs_stop_at_its_hardest_puzzle_and_its_captions_agree(tmp_path, plans):
    chapter = '[[chapter]]\ngenre = ["shakashaka", "rukkuea"]\nsize = 6\ngrade = "medium"\ncount = 8\ncatalogue = true'
    made = build(write(tmp_path, 'trim = "7x10"\ntheme = "classic"\nhints = true', chapter))
    plan = max(plans, key=lambda each: len(each.pages))
    page = list(plan.elements())[made.records[0]["page"] - 1]
    scales = [each for each in page if each.path and each.path[-1].role == SIGN]
    assert len(scales) == 4
    assert all(2 < each.width / each.height < 2.5 for each in scales), "two discs"
    assert len({round(each.y) for each in scales}) == 2, "level in each row"


def test_a_day_a_page_has_its_date_and_no_months_name_beside_it(tmp_path):
    records = build(write(tmp_path, "start_date = 2027-01-01\nlarge_print = true", FEW)).records
    first, second = (pages(tmp_path)[each["page"] - 1] for each in records)
    assert "Friday 1 January" in first and "Saturday 2 January" in second
    assert "January 2027" not in first + second
    assert f"January 2027 {records[0]['page']}" in pages(tmp_path)[2], "the contents list it"


def test_the_imprint_stands_at_the_foot_of_the_title_page(tmp_path):
    build(write(tmp_path, 'trim = "6x9"\npublisher = "Qx"', FEW))
    page = next(glyphs(tmp_path / "out/book/interior.pdf"))
    (imprint,), (title,) = ([each for each in page if each.text == letter] for letter in "QP")
    assert imprint.top < 0.2 * 648 < 0.5 * 648 < title.top


@pytest.mark.slow
def test_a_long_books_small_hints_are_whole_and_even_and_open_with_the_verdict(tmp_path, plans):
    chapter = CHAPTER.format("putteria", "6x6", 34).replace("easy", "medium")
    build(write(tmp_path, 'trim = "7x10"\nhints = true', chapter))
    plan = max(plans, key=lambda each: len(each.pages))
    by_page = [[each for each in on(page) if each._figure.shown] for page in plan.pages if page.running == "Hints"]
    hints = [each for page in by_page for each in page if not each._figure.words]
    assert len(hints) == 34 and len({(each.width, each.height) for each in hints}) == 1
    assert hints[0]._figure.view.size == (6, 6) and hints[0]._cell >= 15
    assert len(by_page[-1]) > 3, "the last row is not alone"
    told = " ".join(pages(tmp_path)).partition("Hint 2")[2]
    assert len(re.findall(r"Cross out( both| all \w+)?\. ", told)) == len(hints)


@pytest.mark.slow
def test_an_answers_caption_in_large_print_is_nearest_its_own_grid(tmp_path, plans):
    build(write(tmp_path, 'trim = "8.5x11"\nlarge_print = true', CHAPTER.format("shakashaka", "7x7", 32)))
    page = [each for each in max(plans, key=lambda each: len(each.pages)).pages if each.running == "Answers"][1]
    (_, top, first), (_, lower, _) = [each for each in page.placed if [*figures(each[2])]]
    assert lower - top - first.height > 18


@pytest.mark.parametrize("image", ["", 'image = "a.png"\n'])
def test_every_chapters_title_stands_at_one_height(tmp_path, image):
    Image.new("L", (1500, 900), 40).save(tmp_path / "a.png")
    chapters = (f'{FEW}\n{image}title = "Zq"\ntext = "{text}"\n' for text in ("Short.", "A longer text. " * 9))
    build(write(tmp_path, "", "".join(chapters)))
    printed = (each for page in glyphs(tmp_path / "out/book/interior.pdf") for each in page)
    tops = [(each.size, each.top) for each in printed if each.text == "Z"]
    first, second = [top for size, top in tops if size == max(tops)[0]]
    assert first == pytest.approx(second, abs=0.01)


def test_a_books_lessons_give_each_symbol_one_meaning(tmp_path):
    chapter = '[[chapter]]\ngenre = ["shakashaka", "rukkuea"]\nsize = 6\ngrade = "medium"\ncount = 2\ncatalogue = true'
    build(write(tmp_path, 'teaching = "chapters"', chapter))
    text = " ".join(pages(tmp_path))
    assert text.count("Stripes ") == text.count("Stripes pick out the cells") == text.count("A ring shows") == 1
