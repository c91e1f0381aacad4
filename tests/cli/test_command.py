import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from printer.cli import command

LINK = "https://puzz.link/p?shakashaka/3/2/b.h"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits, signals or devices")


@pytest.mark.slow
def test_the_json_record(run):
    (record,) = run("verify", LINK, "--json").records
    assert record.pop("id")
    expected = {"genre": "shakashaka", "rows": 2, "cols": 3, "url": LINK, "status": "unique", "grade": "easy"}
    assert record == expected | {"code": "C243 KFDM F", "rating": 1, "answer": ["#QE", "#ZC"]}


def test_verify_tells_the_verdicts_apart_in_one_run(run):
    charts = "".join(f"genre: shakashaka\n{grid}\n" for grid in ("..\n..", "4.\n..", "5.\n..", "1..\n#.."))
    records = run("verify", "-", "--json", input=charts, status=1).records
    assert [record["status"] for record in records] == ["ambiguous", "unsolvable", "invalid", "unique"]
    assert all(record["message"].startswith("standard input:") for record in records[:3])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LINK[:-1], "in.txt:1: the link is cut off"),
        ("genre: shakashaka\n1..\n#.\n...", "in.txt:3: row 2 has 2 cells, not 3"),
        ("genre: putteria\na b\nb a", "in.txt:3: the chamber at r1c1 is in 2 pieces"),
        ("genre: shakashaka\n5..\n#..", "in.txt:2: '5' cannot stand at row 1, column 1"),
        (
            "genre: shakashaka\n..\n..",
            "in.txt:1: this chart has more than one answer: two of them differ at r1c1",
        ),
        ("", "in.txt: it is empty"),
    ],
)
def test_bad_input_leaves_the_earlier_pdf_intact(text, message, run, tmp_path):
    (tmp_path / "in.txt").write_text(text)
    (tmp_path / "p.pdf").write_text("%PDF-earlier")
    assert message in run("print", LINK, "in.txt", "-o", "p.pdf", status=1).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.txt", "p.pdf"]
    assert (tmp_path / "p.pdf").read_text() == "%PDF-earlier"


def test_an_unwritable_output_or_an_input_is_refused(run, tmp_path):
    (tmp_path / "in.txt").write_text(LINK)
    assert "cannot write it" in run("print", "in.txt", "-o", "in.txt/p.pdf", status=1).stderr
    assert "one of the inputs" in run("print", "in.txt", "-o", "./in.txt", status=1).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [LINK]


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["strater"], "'starter'"),
        (["pack", "shakashka"], "'shakashaka'"),
        (["daily", "--papr", "a4"], "--paper"),
        (["list", "--size", "x"], "7x7"),
    ],
)
def test_a_mistyped_name_gets_a_suggestion(arguments, hint, run):
    assert hint in run(*arguments, status=2).stderr


def test_help_version_and_completion(run):
    assert all(f"puzzle-printer {name}" in each.epilog for name, each in command.commands.items())
    assert run("--version").stdout.startswith("puzzle-printer 1.")
    assert "_PUZZLE_PRINTER_COMPLETE" in run("completion", "fish").stdout
    typed = {
        "_PUZZLE_PRINTER_COMPLETE": "bash_complete",
        "COMP_WORDS": "puzzle-printer pack ru",
        "COMP_CWORD": "2",
    }
    assert "rukkuea" in run(env=os.environ | typed).stdout


def test_help_imports_no_heavy_library():
    script = "import sys, printer.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "click" in loaded
    assert not {"reportlab", "jinja2", "pypdf", "pysat", "PIL", "uharfbuzz", "bs4", "printer.genres"} & set(loaded)


@pytest.mark.slow
def test_packs_dailies_and_the_list(run, tmp_path):
    assert len(run("list", "look-air", "--size", "6×6").stdout.splitlines()) == 80
    stocked = run("pack", "shakashaka", "--size", "6x8", "--grade", "hard", "--json").records
    assert [record["id"][:-3] for record in stocked] == ["shakashaka-6x8-hard"] * 8
    assert (
        len({record["id"] for record in run("pack", "rukkuea", "--size", "4", "--count", "9", "--json").records}) == 9
    )
    days = run(
        "daily",
        "--date",
        "2028-12-31",
        "--days",
        "2",
        "--json",
        env=os.environ | {"PUZZLE_PRINTER_PAPER": "letter"},
    ).records
    assert [record["id"] for record in days] == ["shakashaka-daily-366", "shakashaka-daily-001"]
    assert (tmp_path / "out/daily-2028-12-31-letter.pdf").exists()


def test_exported_pictures_keep_a_users_text_as_text(run, tmp_path):
    (tmp_path / "in.txt").write_text("genre: shakashaka\nid: ../../x\ntitle: </title><b>&\n1..\n#..")
    run("export", "in.txt", "--to", "svg")
    picture = ElementTree.parse(tmp_path / "out/x.svg").getroot()
    assert picture[0].text == "</title><b>&"
    assert [len(list(picture.iter(f"{{http://www.w3.org/2000/svg}}{tag}"))) for tag in ("text", "use")] == [0, 1]
    run("export", "in.txt", "--to", "png", "--answer", "-o", "a.png")
    image = Image.open(tmp_path / "a.png")
    assert [image.getpixel((x * image.width, 0.22 * image.height)) for x in (0.4, 0.62)] == [0, 255]


def capped(kind, limit):
    import resource

    return lambda: resource.setrlimit(getattr(resource, kind), (limit, limit))


@linux_only
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verify", "shakashaka/64/64/" + "z" * 205], "more than one answer"),
        (["print", "lookair/64/64/" + "z" * 158], "more than one answer"),
        (["print", "putteria/64/64/" + "0" * 1614 + "z" * 205], "more than one answer"),
        (["verify", "shakashaka/99999/99999/z"], "outside the limits"),
        (["verify", "/dev/zero"], "larger than 50 MB"),
        (["generate", "rukkuea", "--count", "1000000000"], "outside the limits"),
        (["pack", "putteria", "--count", "1000000000"], "outside the limits"),
        (["class-set", "putteria", "--pupils", "1000000000"], "past the limit"),
    ],
)
@pytest.mark.slow(but=1)
def test_limits_hold_in_a_gigabyte(arguments, message, run):
    assert message in run(*arguments, status=1, preexec_fn=capped("RLIMIT_AS", 1 << 30)).stderr


@linux_only
@pytest.mark.slow
def test_a_full_disk_leaves_no_partial_file(run, tmp_path):
    (tmp_path / "p.pdf").write_text("%PDF-earlier")
    done = run("print", LINK, "-o", "p.pdf", status=1, preexec_fn=capped("RLIMIT_FSIZE", 2000))
    assert "cannot write it" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["%PDF-earlier"]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([sys.executable, "-m", "printer", "list"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def living_members(group):
    members = []
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, own_group = file.read_text().rpartition(")")[2].split()[:3]
            members += [file] * (int(own_group) == group and state != "Z")
    return members


def wait_until(condition):
    for _ in range(1500):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


@linux_only
@pytest.mark.parametrize("ending", ["ctrl-c", "terminate", "kill"])
@pytest.mark.slow
def test_an_interrupted_run_leaves_no_worker_and_no_file(ending, tmp_path):
    arguments = [
        sys.executable,
        "-m",
        "printer",
        "pack",
        "shakashaka",
        "--size",
        "10",
        "--count",
        "9000",
        "--jobs",
        "2",
    ]
    process = subprocess.Popen(
        arguments,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: len(living_members(process.pid)) >= 3)
    time.sleep(0.3)
    os.killpg(process.pid, signal.SIGINT) if ending == "ctrl-c" else getattr(process, ending)()
    assert "Traceback" not in process.communicate()[1]
    wait_until(lambda: not living_members(process.pid))
    assert not list(tmp_path.iterdir())


def test_a_closed_pipe_ends_quietly():
    process = subprocess.Popen(
        [sys.executable, "-m", "printer", "list", "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    assert process.stdout.readline().startswith(b'{"id"')
    process.stdout.close()
    assert process.stderr.read() == b""
    process.wait()


@pytest.mark.slow
def test_workers_that_start_afresh_as_on_windows_give_the_same_book(run, tmp_path):
    chapter = '[[chapter]]\ngenre = "rukkuea"\nsize = 6\ngrade = "medium"\ncount = 20'
    for name in ("a", "b"):
        (tmp_path / f"{name}.toml").write_text(f'title = "Żółć"\nseed = 1\nhints = true\n{chapter}', "utf-8")
    run("book", "a.toml", "--jobs", "1")
    script = "import multiprocessing as m, printer.cli as c; m.set_start_method('spawn'); c.main()"
    plain = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    subprocess.run([sys.executable, "-c", script, "book", "b.toml", "--jobs", "2"], cwd=tmp_path, env=plain, check=True)
    assert (tmp_path / "out/a/screen.pdf").read_bytes() == (tmp_path / "out/b/screen.pdf").read_bytes()


def test_no_command_has_two_parameters_of_one_name():
    for each in command.commands.values():
        assert len({parameter.name for parameter in each.params}) == len(each.params), each.name
