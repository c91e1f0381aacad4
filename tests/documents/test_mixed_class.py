"""One run for a class in groups, on two sides of the paper; and help by what is printed on a sheet."""

import io
import json
import re
import shlex

import pytest
from pypdf import PdfReader

import printer
from printer.genres.verdicts import fingerprints
from tests.paper import glyphs, overlaps, page_texts

NAMES = [
    "Ada Okafor",
    "Ben Nowak",
    "Νίκος Παπάς",
    "Анна Ли",
    "王小明",
    "Benita Cruz",
    *(f"Pupil {n}" for n in "ABCDEFGHIJKLMNOPQRSTUV"),
]
LEVELS = ["support", "Core", " stretch"]
KINDS = {"support": (5, "easy"), "core": (6, "medium"), "stretch": (7, "hard")}
GROUPS = [f"{name}={size}x{size} {grade}" for name, (size, grade) in KINDS.items()]
FLAGS = [part for group in GROUPS for part in ("--group", group)]


def roster(count=28, large=(1, 3)):
    sizes = dict(zip(large, ("Yes", "24 pt")))
    lines = (f"{name},{LEVELS[n % 3]},{sizes.get(n, '')}" for n, name in enumerate(NAMES[:count]))
    return "\n".join(["Name,Level,Large print", *lines]).encode()


def codes_on(texts):
    return [set(re.findall(r"Sheet ([A-Z]{2}\d+)", text)) for text in texts]


@pytest.mark.slow
def test_a_mixed_class_takes_one_run_and_no_leaf_holds_two_pupils(run, tmp_path):
    (tmp_path / "c.csv").write_bytes(roster())
    done = run("class-set", "shakashaka", "--roster", "c.csv", *FLAGS, "--duplex", "--hints", "-o", "c.pdf", "--json")
    records, texts = done.records, page_texts(tmp_path / "c.pdf")
    assert "Warning" not in done.stderr
    assert list(dict.fromkeys(record["name"] for record in records)) == NAMES
    assert all((each["rows"], each["grade"]) == KINDS[each["group"]] for each in records)
    assert [each["group"] for each in records[::4]] == [LEVELS[n % 3].strip().lower() for n in range(28)]
    codes = codes_on(texts)
    assert len(codes) % 2 == 0
    assert all(len(front | back) == len(front) == 1 for front, back in zip(codes[::2], codes[1::2]))
    assert not re.search(r"(?i)\b(easy|medium|hard|support|core|stretch)\b", " ".join(texts))
    assert PdfReader(tmp_path / "c.pdf").root_object["/ViewerPreferences"]["/Duplex"] == "/DuplexFlipLongEdge"

    pages = list(glyphs(tmp_path / "c.pdf"))
    for number, first in enumerate(records[::4]):
        own = [at for at, found in enumerate(codes) if first["sheet"] in found]
        assert min(glyph.size for at in own for glyph in pages[at]) == pytest.approx({1: 18, 3: 24}.get(number, 11))
        if number not in (1, 3):
            assert len(own) == 2
            assert "Hints on page 2" in texts[own[0]]
            assert "where to look" in texts[own[1]] and ("Hint 2" in texts[own[1]]) == (first["grade"] != "easy")
    assert not [pair for page in pages[:24] for pair in overlaps(page)]
    key = page_texts(tmp_path / "c-key.pdf")
    assert all(f"{each['name']} · {each['group']}" in " ".join(key) for each in records)

    again = run("reprint", "c-set.json", "nowak", "-o", "r.pdf", "--json").records
    assert [each["url"] for each in again] == [each["url"] for each in records[4:8]]
    assert min(glyph.size for page in glyphs(tmp_path / "r.pdf") for glyph in page) == 18
    assert "Medium" not in " ".join(page_texts(tmp_path / "r.pdf"))


def test_without_duplex_the_run_says_when_pupils_would_share_a_leaf():
    def notes(**options):
        made = printer.class_set(
            "rukkuea", printer.PrintOptions(answers="none", **options), roster=roster(2, large=()), size=4
        )
        return [note for note in made.notes if "--duplex" in note]

    assert notes(hints=True) == notes(duplex=True) == []
    assert [note.startswith("Warning") for note in notes() + notes(per_page=1, rules=False, hints=True)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    "options",
    [
        "--count 8 --no-rules",
        "--count 8",
        "--no-rules --large-print",
        "--size 12 --no-rules",
        "--per-page 1 --no-rules",
    ],
)
def test_no_page_holds_only_a_header(options, run, tmp_path):
    records = run("class-set", "rukkuea", "--pupils", "1", *shlex.split(options), "-o", "c.pdf", "--json").records
    assert {record["page"] for record in records} == set(range(1, len(page_texts(tmp_path / "c.pdf")) + 1))


def test_a_shared_group_has_one_set_of_puzzles_and_a_large_key(tmp_path):
    made = printer.class_set("shakashaka", roster=roster(6, large=()), groups=GROUPS, shared=True, seed="s")
    made.save(tmp_path / "c.pdf")
    hands = {}
    for record in made.records:
        hands.setdefault(record["group"], {}).setdefault(record["sheet"], []).append(record["url"])
    assert [len({tuple(hand) for hand in group.values()}) for group in hands.values()] == [1, 1, 1]
    assert max(glyph.size for glyph in next(glyphs(tmp_path / "c-key.pdf")) if glyph.text.isdigit()) > 20
    assert " ".join(page_texts(tmp_path / "c-key.pdf")).count("Ada Okafor") == 1

    grown = printer.class_set("shakashaka", roster=roster(7, large=()), extend=tmp_path / "c-set.json")
    assert [each["url"] for each in grown.records[-4:]] == next(iter(hands["support"].values()))


def test_a_late_pupil_joins_their_own_group(tmp_path):
    printer.class_set("rukkuea", roster=roster(4, large=()), groups=GROUPS, count=1).save(tmp_path / "c.pdf")
    *_, late = printer.class_set("rukkuea", roster=roster(5, large=()), extend=tmp_path / "c-set.json").records
    assert (late["name"], late["group"], late["rows"], late["grade"]) == ("王小明", "core", 6, "medium")


@pytest.mark.parametrize(
    ("lines", "groups", "words"),
    [
        (
            "Name,Group/Ada,red/Bo,Gren/Cy,blu/Di,",
            ["red=5", "blue=6"],
            "f:3: the groups do not include a blank, 'blu', 'Gren'. The groups are 'red', 'blue'",
        ),
        ("Name/Ada", ["red=5"], "a column called Group or Level"),
        ("Name,Group/Ada,red", ["red"], 'such as "support=5x5 easy"'),
        ("Name,Group/Ada,red", ["red=5x5 tricky"], "The grades are easy"),
        ("Name,Group/Ada,red", ["red=2x2"], "--group 'red': 2x2 rukkuea puzzles cannot"),
        ("Name,Group/Ada,red", ["red=5", "RED=6"], "given twice"),
        ("Name,Large print/Ada,12", [], "f:2: '12' cannot stand under Large print"),
        ("Name,Sheet language/Ada,/Bo,Klingon", [], "f:3: there is no wording in the language 'klingon'"),
    ],
)
def test_a_roster_that_does_not_match_is_refused(lines, groups, words, tmp_path):
    (tmp_path / "f").write_text(lines.replace("/", "\n"))
    with pytest.raises(printer.InputError, match=re.escape(words)):
        printer.class_set("rukkuea", roster=tmp_path / "f", groups=groups)


def test_the_level_is_told_from_a_tutor_group_and_a_blank_takes_the_usual_kind():
    lines = b"Name;Group;Level;Language\nAda;7B;1;Polish\nBo;7B;;Urdu"
    records = printer.class_set("rukkuea", roster=lines, groups=["1=4x4"], size=5, count=1).records
    assert [(each["group"], each["rows"]) for each in records] == [("1", 4), (None, 5)]


@pytest.mark.wide
def test_six_weeks_repeat_no_puzzle(tmp_path):
    marks, options = [], printer.PrintOptions(answers="none", rules=False)
    for week in range(6):
        avoid = [tmp_path] if week else []
        made = printer.class_set(
            "shakashaka", options, roster=roster(large=()), groups=GROUPS, avoid=avoid, seed="w", jobs=2
        )
        made.save(tmp_path / f"w{week}.pdf")
        marks += [mark for each in made.records for mark in fingerprints(printer.verify(*printer.load(each["url"])))]
    assert len(set(marks)) == len(marks) == 2 * 6 * 28 * 4


def test_help_is_found_by_what_is_on_the_paper(run, tmp_path):
    made = printer.class_set("shakashaka", roster=roster(6, large=()), size=5, count=2, seed="s")
    made.save(tmp_path / "c.pdf")
    wanted = made.records[3]
    loose = wanted["sheet"].lower().replace("0", "")
    for command, sheet in (("explain", loose), ("check", "Ben"), ("slides", "nowak b"), ("export --to url", "2")):
        (record,) = run(*command.split(), "c-set.json", "--sheet", sheet, "--puzzle", "2", "--json").records
        assert record["url"] == wanted["url"]
    run("explain", "c-set.json", "--sheet", "benita", "--puzzle", "2", "-o", "w.pdf")
    assert "Puzzle 2" in " ".join(page_texts(tmp_path / "w.pdf"))
    for arguments, words in (
        ("--sheet be --puzzle 1", "fits 2 sheets"),
        ("--sheet zoe --puzzle 1", "no sheet has the code or name"),
        ("--sheet ada --puzzle 3", "from 1 to 2"),
        ("--sheet ada", "--puzzle N"),
        ("--puzzle 1", "Add --sheet"),
    ):
        assert words in run("check", "c-set.json", *arguments.split(), status=1).stderr
    assert "-set.json" in run("check", "c.pdf", "--sheet", "ada", status=1).stderr


def test_a_lock_gives_its_puzzles_by_their_printed_numbers(run, tmp_path):
    chapters = (
        f'[[chapter]]\ngenre = "rukkuea"\nsize = 5\ngrade = "{grade}"\ncount = 3\n' for grade in ("easy", "medium")
    )
    (tmp_path / "b.toml").write_text('title = "T"\n' + "".join(chapters))
    urls = [record["url"] for record in printer.build_book(tmp_path / "b.toml", tmp_path).records]
    assert printer.check(tmp_path / "b.lock", puzzle=5).records[0]["url"] == urls[4]
    run("export", "b.lock", "--to", "url", "-o", "links/")
    assert [(file.name, file.read_text().strip()) for file in sorted((tmp_path / "links").iterdir())] == [
        (f"puzzle-00{number}.url", url) for number, url in enumerate(urls, 1)
    ]
    assert json.loads(run("export", "b.lock", "--puzzle", "2", "--to", "svg", "--json").stdout)["url"] == urls[1]
    assert (tmp_path / "out/puzzle-002.svg").exists()


@pytest.mark.parametrize("headings", ["Name,Group", "Nombre,Grupo", "名前,グループ"])
def test_a_group_is_known_however_its_name_is_typed(headings):
    listed = f"{headings}\nAda,１\nBo,1.0\nCy,ＴＯＰ".encode()
    made = printer.class_set("rukkuea", roster=listed, groups=["1=4x4", "top=5x5"], count=1, seed="s")
    assert [(each["group"], each["rows"]) for each in made.records] == [("1", 4), ("1", 4), ("top", 5)]


def test_a_reprint_looks_like_the_lost_sheet_and_a_walkthrough_keeps_its_grade_hidden():
    options = printer.PrintOptions(hints=True, theme="friendly", answers="separate")
    made = printer.class_set("shakashaka", options, roster=roster(2, ()), groups=GROUPS[:2], count=1, seed="s")
    sheets, _, saved = made.files.values()
    (again,) = printer.reprint(saved, ["Ada"]).files.values()
    pages = [[page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages] for pdf in (again, sheets)]
    assert pages[0] == pages[1][: len(pages[0])] and "where to look" in "".join(pages[0])
    (steps,) = printer.walkthrough(saved, sheet="Ben Nowak", puzzle=1).files.values()
    text = "".join(page.extract_text() for page in PdfReader(io.BytesIO(steps)).pages)
    assert "6×6" in text and "Medium" not in text
