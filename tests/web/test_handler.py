"""The request handler, which both forms of the page share."""

import json
import random
import re
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

import printer
from printer.genres import GENRES
from printer.web import site
from printer.web.handler import JOBS, handle
from printer.web.words import page_words
from printer.wording.sentences import languages
from tests.fuzz import CASES, capped
from tests.web.asking import drawings, files, reply, result, texts, upload

PACKAGE = Path(printer.__file__).parent
TINY = "https://puzz.link/p?shakashaka/3/2/b.h"
AMBIGUOUS = "https://puzz.link/p?shakashaka/4/4/v"
SMALL = {"genre": "rukkuea", "size": "4", "each": 1, "seed": "a"}


def pupil(name, **more):
    return {"name": name, "group": "", "type_size": "", "lang": ""} | more


@pytest.fixture(scope="module")
def small_set():
    rows = [pupil("Ada", group="x"), pupil('Lee, "Ann" <b>')]
    return files(result("class_set", rows=rows, group=[{"name": "x", "size": "5", "grade": ""}], **SMALL))


def test_a_pack_is_the_commands(run, tmp_path):
    run("pack", "putteria", "--size", "5,6", "--count", 2, "--paper", "letter", "-o", "a.pdf")
    printed = result("pack", genre="putteria", size="5,6", count="2", paper="letter")
    assert drawings(files(printed)[0]) == drawings((tmp_path / "a.pdf").read_bytes())
    assert len(printed["pages"]) == printed["files"][0]["pages"]


def test_a_class_list_is_read_into_rows():
    read = result("roster", names="Name\tLevel\tLarge print\nAda\tcore\tyes\nClass average\t\t\nBen\t\t24")
    expected = [pupil("Ada", group="core", type_size="18"), pupil("Ben", type_size="24")]
    assert read["rows"] == [row | {"head_start": "", "listed_as": row["name"], "was": None} for row in expected]
    assert read["notes"] == ["Line 3: passed over “Class average”: it is not a pupil."]


def test_a_set_file_reprints_opens_and_grows(small_set):
    sheets, _, saved = small_set
    assert 'Lee, "Ann" <b>' in texts(sheets)[1]
    (page,) = texts(files(result("reprint", set=upload("s.json", saved), sheet="ada"))[0])
    assert "Ada" in page
    opened = [result("open_sheet", set=upload("s.json", saved), sheet=name) for name in ("ada", "ann")]
    assert [len(each["givens"]) for each in opened] == [5, 4]
    rows, group = [pupil("Cy", group="x"), pupil("Di")], [{"name": "x", "size": "", "grade": ""}]
    grown = files(result("class_set", rows=rows, group=group, extend=upload("s.json", saved)))[2]
    opened = [result("open_sheet", set=upload("s.json", grown), sheet=name) for name in ("ada", "cy", "di")]
    assert [len(each["givens"]) for each in opened] == [5, 5, 4]


def test_verdicts_keep_their_order_and_their_lines():
    charts = f"{AMBIGUOUS}\nrukkuea-4x4-easy-01\n\n{TINY}zzz\n{TINY}"
    verdicts = result("verdicts", charts=charts)["verdicts"]
    assert [each["status"] for each in verdicts] == ["ambiguous", "unique", "invalid", "unique"]
    assert verdicts[0]["differences"]
    assert verdicts[2]["message"].startswith("Line 4: ")
    assert reply("own", charts=charts)["errors"][0]["field"] == "skip_faulty"
    assert "2 puzzles" in texts(files(result("own", charts=charts, skip_faulty=True))[0])[0]


def test_a_chamber_that_is_cut_in_two_becomes_two():
    drawn = result("sketch", genre="putteria", givens=["...", "..."], chambers=[7, 2, 7, 7, 2, 7])
    assert drawn["chambers"] == [0, 1, 2, 0, 1, 2]


@pytest.mark.parametrize("genre", GENRES)
def test_hints_alone_solve_a_puzzle(genre):
    (puzzle,) = map(printer.verify, printer.load(f"{genre}-5x5-medium-01"))
    opened = result("open_link", source=puzzle.chart.id)
    marks = [list(row) for row in opened["blank"]]
    while moves := (advice := result("advise", source=opened["link"], marks=[*map("".join, marks)], hint=True))[
        "moves"
    ]:
        assert advice["cards"][-1]["scenes"][0]["paragraphs"]
        for move in moves:
            marks[move["cell"][0] - 1][move["cell"][1] - 1] = move["mark"]
    assert tuple("".join(row).replace("?", ".") for row in marks) == puzzle.answer
    assert result("board", source=opened["link"], marks=[*map("".join, marks)])["solved"]


def test_a_hint_on_a_wrong_mark_places_nothing():
    advice = result("advise", source=TINY, marks=["#C?", "#??"], hint=True)
    assert (advice["moves"], advice["wrong"]) == ([], [[1, 2]])
    assert "r1c2 is wrong" in advice["lines"][0]


@pytest.mark.parametrize(
    ("job", "values", "field", "words"),
    [
        ("pack", {"count": "101"}, "count", "from 1 to 100"),
        ("pack", {"size": "big"}, "size", "is not a size"),
        ("pack", {"size": "3"}, "size", "cannot be generated"),
        ("pack", {"title": "\u0f40"}, "title", "No font has"),
        ("pack", {"qr": True, "qr_site": "here"}, "qr_site", "whole address"),
        ("pack", {"kind": "daily", "date": ""}, "date", "Enter a date"),
        ("class_set", {"rows": [pupil("Ada"), pupil(" ")]}, "rows", "Pupil 2 has no name"),
        ("class_set", {"rows": [pupil("Ada"), pupil("B\u0f40")]}, "rows", "Pupil 2, Bཀ: no font"),
        ("class_set", {"pupils": 201}, "pupils", "from 1 to 200"),
        ("class_set", {"pupils": 1, "avoid": upload("old.json", b"{}")}, "avoid", "old.json"),
        (
            "verdicts",
            {"charts": "".join(f"genre: shakashaka\ntitle: {n}\n1..\n#..\n" for n in range(201))},
            "charts",
            "at most 200",
        ),
        ("verdicts", {"files": upload("a", b"." * 2_000_001)}, "files", "at most 2 MB"),
        ("open_link", {"source": AMBIGUOUS}, "source", "more than one answer"),
        ("open_ready", {"ready": "rukkuea-easy", "puzzle": 9}, "puzzle", "from 1 to 8"),
    ],
)
def test_an_error_names_its_field(job, values, field, words):
    (error,) = reply(job, genre="shakashaka", **values)["errors"]
    assert error["field"] == field
    assert words in error["message"]
    assert " --" not in error["message"]


def test_no_text_is_taken_for_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in {"charts.txt": TINY, "picture": "#....\n" * 5, "look.toml": "version = 1"}.items():
        (tmp_path / name).write_text(content)
    assert "errors" in reply("open_link", source="charts.txt")
    assert "errors" in reply("own", charts=str(tmp_path))
    assert "errors" in reply("own", files=upload("charts.txt", b""))
    for field, name in (("pattern", "picture"), ("theme", "look.toml"), ("avoid", ["charts.txt"])):
        assert reply("pack", genre="shakashaka", **{field: name})["errors"][0]["field"] == field
    assert result("own", charts=TINY, font="missing.ttf", wording="missing", layout="missing.toml")


@pytest.mark.slow
def test_any_request_gets_a_result_or_a_refusal(small_set):
    saved, dice = upload("s.json", small_set[2]), random.Random(1)
    sound = SMALL | {"count": 1, "grade": "easy", "rows": [pupil("Ada")], "names": "Ada", "charts": TINY, "set": saved}
    sound |= {"source": TINY, "marks": ["#??", "#??"], "givens": ["1.", ".."], "sheet": "ada", "edition": "a4"}
    sound |= {"ready": "daily-2030-01-01", "rules": False, "answers": "none"}
    names = [*sound, "job", "lang", "kind", "date", "paper", "type_size", "title", "theme", "pattern", "symmetry"]
    names += ["group", "avoid", "extend", "roster", "files", "chambers", "puzzle", "encoding", "name_column", "stars"]
    odd = [None, True, False, -1, 10**30, 1.5, float("nan"), "", " ", "\0", "\ud800", "²", "../x", "x" * 300, "0x0", {}]
    odd += [[], [[]], [""], [0], ["Q"], ["##", "#"], ["***", "ooo"], ["QQQ", "123"], [{}], [{"name": 1, "data": 2}]]
    odd += [upload("", b""), upload("a.xlsx", b"PK\3\4"), upload("s", small_set[2][:300]), [pupil("A", lang="=")]]
    outcomes = []
    for _ in range(CASES // 10):
        for job in JOBS:
            values = sound | {"job": job} | {name: dice.choice(odd) for name in dice.sample(names, 9)}
            with capped():
                answer = json.loads(handle(json.dumps(values)))
            outcomes.append("result" in answer)
            assert outcomes[-1] or all(error["message"] for error in answer["errors"])
    assert 20 < sum(outcomes) < len(outcomes) - 20
    for body in (b"", b"\xff", "[]", "[" * 100_000, '{"job": 1' + "0" * 5000 + "}", " " * 8_000_001):
        assert json.loads(handle(body))["errors"]


def test_every_sentence_that_the_page_names_is_in_the_wording():
    words = page_words("en")
    source = "".join(file.read_text("utf-8") for file in PACKAGE.glob("web/**/*") if file.suffix in (".js", ".py"))
    scripts = "".join(file.read_text("utf-8") for file in PACKAGE.glob("web/page/*.js"))
    named = {*re.findall(r'say\("(\w+)"', scripts), *re.findall(r'"(error_\w+)"', source)}
    named |= {f"field_{name}" for name in re.findall(r'form\.(?:text|number|select|check|files)\("(\w+)"', source)}
    named |= {f"{kind}_{genre}" for kind in ("about", "play", "draw") for genre in GENRES}
    assert len(named) > 100
    assert named <= words.keys()


@pytest.mark.parametrize("lang", languages())
def test_a_translation_keeps_each_sentences_gaps(lang):
    def gaps(words):
        return {name: {*re.findall(r"\{\w+\}", sentence)} for name, sentence in words.items()}

    assert gaps(page_words(lang)) == gaps(page_words("en"))


@pytest.mark.parametrize("lang", languages())
def test_the_site_has_every_language(lang):
    address = f"ready/{lang}/letter/rukkuea-easy.pdf"
    assert {f"words/{lang}.json", address} <= {*site.addresses([])}
    assert PdfReader(BytesIO(site.content(address))).root_object["/Lang"].startswith(lang)


@pytest.mark.parametrize(("lang", "sheets"), [("en", "Sheets"), ("es", "Hojas"), ("de", "Blätter"), ("ja", "プリント")])
def test_an_ordinary_run_ends_with_notes_in_the_language_of_the_page(lang, sheets):
    choices = {"genre": "rukkuea", "pupils": 2, "size": "4", "each": 1, "seed": "wxyz", "lang": lang}
    two_sides, codes = result("class_set", **choices)["notes"]
    assert page_words(lang)["field_duplex"] in two_sides and (lang == "en" or "pupils" not in two_sides)
    assert re.fullmatch(rf"{sheets}\W+[A-Z]{{2}}01.{{1,5}}[A-Z]{{2}}02.*wxyz", codes)
