"""Charts and marks as people save and paste them, and the faults in them."""

from urllib.parse import quote

import pytest

from printer.core.chart import Chart
from printer.core.errors import InputError
from printer.files.reader import Reader
from printer.formats.detection import find_charts, find_marks
from printer.genres.verdicts import judge
from printer.supply.sources import read_sources
from tests.paper import page_texts

SHAKASHAKA = Chart("shakashaka", ("1..", "#.."))
RUKKUEA = Chart("rukkuea", ("1.?", "..0"))
PUTTERIA = Chart("putteria", ("o..", "x.."), (0, 1, 1, 0, 1, 1))

LINK = "https://puzz.link/p?shakashaka/3/2/b.h"
TYPED = "genre: shakashaka\n1 . .\n# . .\n"
PZPRV3 = "pzprv3\nshakashaka\n2\n3\n1 . .\n5 . .\n. 5 4\n. 2 3\n"
JANKO = (
    "begin\npuzzle shakashaka\nauthor Zoë Müller\nrows 2\ncols 3\n"
    "problem\n1 - -\nx - -\nsolution\n- nw ne\n- sw se\nmoves\nab;\nend\n"
)
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.replace(" ", "\xa0").encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "margins": lambda text: text.replace("\n", " \n  ").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "capitals": lambda text: text.upper().encode(),
    "code fence": lambda text: f"```text\n{text}\n```\n".encode(),
    "greeting": lambda text: f"Dear Ann,\nhere it is:\n\n{text}".encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("text", [LINK, TYPED, PZPRV3, JANKO], ids=["link", "typed", "pzprv3", "janko"])
def test_however_it_is_saved(tmp_path, text, saving):
    (tmp_path / "f").write_bytes(SAVINGS[saving](text))
    assert read_sources([tmp_path / "f"], Reader()) == [SHAKASHAKA]


@pytest.mark.parametrize(
    "text",
    [
        "shakashaka/3/2/b.h",
        "http://pzv.jp/p.html?shakashaka_edit/3/2/b.h/",
        "https://pzprxs.vercel.app/p?type=editor&shakashaka_play/3/2/b.h",
        f"Try {LINK}.",
        f"Try ({LINK}), please",
        f"> <{LINK}>",
        f"“{LINK}”",
        f"- [mine]({LINK})",
        f"[{LINK}]({LINK})",
        f"[{LINK[:-2]}…]({LINK})",
        f'<a href="{LINK}">{LINK}</a>',
        LINK.replace("/", "%2F"),
        f"{LINK}&fbclid=IwAR0x",
        f"https://example.org/away?url={quote(LINK, safe='')}&amp;n=1",
        f'title,link,level\n"One, two",{LINK},easy',
        f"Shakashaka\nHere is a good one.\nHave fun with it!\n{LINK}",
        "Shakashaka\n1..\n#..",
        "GENRE : Shakashaka\n1,-,-\nx,–,–",
        "title: Mine\ngenre: shakashaka\n// a note\n# A second note\n1..\n#..",
        "pzprv3.1/shakashaka/2/3/1 . . /5 . . /",
        "https://puzz.link/p?type=editor&pzprv3/shakashaka/2/3/1%20.%20.%20/5%20.%20.%20/.%20.%20.%20/.%20.%20.%20/",
        "See <https://puzz.link/p?pzprv3%2Fshakashaka%2F2%2F3%2F1%20.%20.%20%2F5%20.%20.%20%2F>, please.",
        "https://puzz.link/p?pzprv3/shakashaka/2/3/1 . . /5 . . /",
        PZPRV3 + 'info:{\n "metadata": {"author": "A"}\n}',
        "[begin]\npuzzle Shakashaka\nrows 2\ncols 3\n[problem]\n1 - -\n5 - -\n[end]",
    ],
)
def test_however_it_is_pasted(text):
    assert find_charts(text, "f") == [SHAKASHAKA]


def test_formats_mix_in_one_file_and_each_chart_knows_its_line():
    found = find_charts(f"{TYPED}{LINK}\n{JANKO}{PZPRV3}See {LINK}\nlookair/3/2/1a.b0", "f")
    assert found == [SHAKASHAKA] * 5 + [RUKKUEA]
    assert [chart.origin for chart in found] == ["f:1", "f:4", "f:5", "f:19", "f:27", "f:28"]


def test_a_link_does_not_hide_a_grid_below_a_bare_name():
    assert find_charts(f"Look-Air\n1.?\n..0\n{LINK}", "f") == [RUKKUEA, SHAKASHAKA]


def test_janko_text_keeps_its_author_and_answer():
    (chart,) = find_charts(JANKO.replace("ë", "e\u0308"), "f")
    assert (chart.author, chart.marks) == ("Zoë Müller", ("#QE", "#ZC"))


@pytest.mark.parametrize(
    ("sections", "chart", "marks"),
    [
        ("puzzle rukkuea\nproblem\n1 - ?\n- - 0\nsolution\nx - -\n- - -", RUKKUEA, ("#..", "...")),
        (
            "puzzle putteria\nproblem\n2 - -\nx - -\nareas\n7 3 3\n7 3 3\nsolution\n2 - -\n- - 4",
            PUTTERIA,
            ("*..", "..*"),
        ),
        ("puzzle putteria\nareas\n1 2 2\n1 2 2", Chart("putteria", ("...", "..."), PUTTERIA.chambers), None),
    ],
)
def test_janko_text_of_the_other_genres(sections, chart, marks):
    (found,) = find_charts(f"begin\nrows 2\ncols 3\n{sections}\nend", "f")
    assert (found, found.marks) == (chart, marks)


def test_a_border_inside_a_chamber_means_nothing():
    assert find_charts("putteria/2/2/g0j", "f") == [Chart("putteria", ("..", ".."), (0, 0, 0, 0))]


@pytest.mark.parametrize(
    ("text", "where", "cause"),
    [
        (f"\n{LINK[:-1]}", "f:2", "cut off"),
        ("https://puzz.link/p?shakashaka/3", "f:1", "cut off"),
        ("https://puzz.link/p?putteria/5/5/ps", "f:1", "cut off"),
        (f"{LINK}zz", "f:1", "goes on after"),
        ("\n\nhttps://puzz.link/p?shakashaka/v:/3/2/b.h", "f:3", "variant"),
        (f"{LINK}/nosquare", "f:1", "variant ('nosquare')"),
        (f"{LINK}//x2", "f:1", "variant ('x2')"),
        ("https://puzz.link/p?shakashaka/c/3/2/b.h", "f:1", "variant ('c')"),
        ("https://example.org/penpa-edit/#m=edit&p=AAAA", "f", "Penpa+ links are not read"),
        ("https://puzz.link/p?nurikabe/3/2/l", "f:1", "'nurikabe' is not a genre"),
        ("https://puzz.link/p?lookair/100000/100000/z", "f:1", "outside the limits"),
        ("genre: shakashaka\n. . .\n. .\n. . .", "f:3", "row 2 has 2 cells, not 3"),
        ("genre: shakashaka\n. . .\n. 5 .", "f:3", "'5' cannot stand at row 2, column 2"),
        ("genre: shakashaka\nsize: 3x2\n..\n..", "f:4", "2 rows, not 3"),
        ("genre: putteria\na b\nb a", "f:3", "in 2 pieces"),
        ("genre: putteria\na=3 b\na b", "f:2", "its chamber has 2 cells"),
        ("genre: sudoku\n..\n..", "f:1", "'sudoku' is not a genre"),
        ("genre: rukkuea\nautor: A\n..\n..", "f:2", "'autor' is not a key"),
        ("puzzle-printer charts 2\n" + TYPED, "f:1", "chart format 2"),
        (PZPRV3.replace("5 . .", "5 ."), "f:6", "row 2 has 2 cells"),
        (PZPRV3 + ". . .", "f:9", "too many rows"),
        (JANKO.replace("x - -", "x - q"), "f:8", "'q' cannot stand"),
        ("", "f", "empty"),
        ("Dear Ann,\nno luck.", "f", "no puzzle"),
    ],
)
def test_a_fault_names_its_line_and_cause(text, where, cause):
    (error,) = [item for item in find_charts(text, "f") if isinstance(item, InputError)]
    assert error.where == where
    assert cause in error.cause
    assert error.remedy


def test_a_bad_chart_does_not_hide_the_others():
    found = find_charts(f"{LINK[:-1]}\n{LINK}\n{LINK[:-1]}", "f")
    assert [found[0].where, found[1], found[2].where] == ["f:1", SHAKASHAKA, "f:3"]


@pytest.mark.parametrize("answer", ["answer:\n#EQ\n#ZC", "answer: #EQ/#ZC"])
def test_a_stated_answer_is_checked(answer):
    verdict = judge(*find_charts(f"\n{TYPED}{answer}", "f"))
    assert (verdict.status, verdict.error.where) == ("invalid", "f:2")
    assert "wrong at r1c2, r1c3" in verdict.error.cause


@pytest.mark.parametrize(
    ("start", "repeated", "times", "cause"),
    [
        ("", LINK + "\n", 100_001, "more than 100,000 charts"),
        ("", "junk / ", 200_000, "no puzzle"),
        ("genre: rukkuea\n", ". .\n", 300_000, "runs on"),
        ("genre: rukkuea\n", ". " * 9000 + "\n", 60, "too long"),
    ],
    ids=["links", "junk", "tall", "wide"],
)
def test_huge_texts_are_refused(start, repeated, times, cause):
    (error,) = find_charts(start + repeated * times, "f")
    assert cause in error.cause


@pytest.mark.parametrize(
    ("chart", "text", "marks"),
    [
        (SHAKASHAKA, "1 q e\n# ? ?", ("#QE", "#??")),
        (SHAKASHAKA, "#QE/#_./", ("#QE", "#?.")),
        (SHAKASHAKA, "```\nAnswer:\n// so far\n#QE\n\n#??\n```", ("#QE", "#??")),
        (SHAKASHAKA, PZPRV3.replace(". 2 3", ". + ."), ("#QE", "#.?")),
        (SHAKASHAKA, TYPED + "answer:\n#Q?\n#??", ("#Q?", "#??")),
        (RUKKUEA, "# . ?\n? ? 0", ("#.?", "???")),
        (PUTTERIA, "2 . ?\n? ? 4", ("*.?", ".?*")),
    ],
)
def test_marks(chart, text, marks):
    assert find_marks(text, "m", chart) == marks


@pytest.mark.parametrize(
    ("chart", "text", "message"),
    [
        (SHAKASHAKA, "", "m: it is empty"),
        (SHAKASHAKA, "#QE\nZC.", "m:2: r2c1 is black in the puzzle"),
        (SHAKASHAKA, TYPED, "m: this file has no marks"),
        (RUKKUEA, PZPRV3, "m: these marks were saved from another puzzle"),
        (PUTTERIA, "2 . .\n. . 3", "m:2: the rune at r2c3 is written as 3"),
    ],
)
def test_faulty_marks(chart, text, message):
    with pytest.raises(InputError, match=message):
        find_marks(text, "m", chart)


def test_a_folder_is_read_in_natural_order_without_its_litter(tmp_path):
    for name in ("10.txt", "2.txt", ".DS_Store", "README.md", "pack.pdf"):
        (tmp_path / name).write_text(LINK)
    read_sources([tmp_path], reader := Reader())
    assert [path.name for path in reader.files] == ["2.txt", "10.txt"]


@pytest.mark.parametrize(("link", "hinted"), [("shakashaka/3/2/hb", True), ("lookair/2/2/c", True), (LINK[:-1], False)])
def test_a_link_one_cell_short_may_have_lost_its_full_stop(link, hinted):
    (error,) = find_charts(link, "f")
    assert "cut off" in error.cause
    assert ("final full stop" in error.remedy) == hinted


def test_a_duplicated_board_keeps_its_marks():
    link = "https://puzz.link/p?type=editor&" + quote(PZPRV3.replace(". 2 3", ". + .").replace("\n", " /"))
    assert find_charts(link.replace("pzprv3%20", "pzprv3"), "f")[0].marks == ("#QE", "#.?")


@pytest.mark.parametrize("line_break", ["\n", "/"])
@pytest.mark.slow
def test_a_pzprv3_credit_prints_and_is_written_back(line_break, run, tmp_path):
    info = 'info:{\n "metadata": {\n  "author": "Zo\\u00eb \\"Z\\" A/B"\n }\n}'
    (tmp_path / "f").write_text((PZPRV3 + info).replace("\n", line_break))
    run("print", "f", "-o", "p.pdf")
    assert 'By Zoë "Z" A/B' in " ".join(page_texts(tmp_path / "p.pdf"))
    assert find_charts(run("export", "f", "--to", "pzprv3").stdout, "f")[0].author == 'Zoë "Z" A/B'


@pytest.mark.parametrize("command", [["print"], ["verify"], ["export", "--to", "url"]])
def test_other_genres_stop_a_run_unless_it_is_told_to_pass_them_over(command, run, tmp_path):
    others = "https://puzz.link/p?hitori/2/2/1122\nhttps://puzz.link/p?yajilin/b/2/2/d\npzprv3/nurikabe/2/2/. ./. ./\n"
    (tmp_path / "f").write_text(f"{LINK}\n{others}https://example.org/penpa-edit/#m=edit&p=AAAA")
    assert run(*command, "f", status=1).stderr.count("--skip-other-genres") == 3
    done = run(*command, "f", "--skip-other-genres", "--json")
    assert [record["url"] for record in done.records] == [LINK]
    assert "Passed over 3 puzzles" in done.stderr
    assert "passed over 1 link. Penpa+" in done.stderr
