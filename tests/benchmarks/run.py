"""CPU time on one core, side by side with Simon Tatham's Light Up: `python tests/benchmarks/run.py`.

It needs Linux, with Debian's `sgt-puzzles` and `ghostscript`. The rows on published puzzles need
PUZZLE_PRINTER_CORPUS. Name some of the parts to run only those.
"""

import gzip
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pypdfium2

import printer
from printer.core.chart import HARD
from printer.core.dice import Dice
from printer.core.grid import Size
from printer.core.symmetry import images
from printer.files.reader import Reader
from printer.genres import GENRES
from printer.solving.composer import Brief
from printer.supply.catalogue import charts_on, shelves
from printer.supply.patterns import read_pattern
from printer.teaching.hints import hint_for

GRADES = ("easy", "medium", "hard")
EACH_GRADE = 84
"""Generated charts; with their turns and mirror images they make 2,016 different links."""
LARGEST = {"shakashaka": "20x36", "rukkuea": 17, "putteria": 14}
LIGHT_UP = shutil.which("sgt-lightup", path=os.environ["PATH"] + ":/usr/games")
ROOT = Path(__file__).resolve().parents[2]
FOLDER = Path(tempfile.mkdtemp())


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def timed(command, cores=1):
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started = time.perf_counter()
    process = subprocess.Popen(
        command,
        shell=True,
        cwd=FOLDER,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024)


def ours(arguments, cores=1):
    return timed(f"{sys.executable} -m printer {arguments}", cores)


def row(work, figure):
    print(f"| {work} | {figure} |", flush=True)


def published(genre):
    folder = os.environ.get("PUZZLE_PRINTER_CORPUS")
    lines = (Path(folder) / f"{genre}.jsonl").read_text("utf-8").splitlines() if folder else []
    return [printer.load(json.loads(line)["url"])[0] for line in lines]


def cpu_of(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def light_ups(count):
    """The time to generate one. It leaves their ids in a file."""
    return timed(f"{LIGHT_UP} --generate {count} '10x10b20s2d1#bench' > ids").cpu / count


def light_up():
    row("Light Up: generate one", f"{(unit := light_ups(2000)) * 1000:.1f} ms")
    return unit


def speed():
    light_up()
    links = []
    for grade in GRADES:
        ours(f"generate shakashaka --size 10 --grade {grade} --count {EACH_GRADE} --seed b -o {grade}.txt", 2)
        for chart in printer.load(FOLDER / f"{grade}.txt"):
            turned = (printer.Chart(chart.genre, tuple(map("".join, rows))) for rows in images(chart.givens, {}, {}))
            links += [printer.export(printer.verify(image), "url").decode() for image in turned]
    random.Random(0).shuffle(links)

    def printing(count):
        (FOLDER / "links.txt").write_text("".join((links * 10)[:count]))
        return ours("print links.txt --per-page 4 -o p.pdf")

    # A shared machine's pace drifts, so the two sides of a ratio take turns.
    theirs = f"{LIGHT_UP} --print 2x2 --with-solutions < ids > p.ps && ps2pdf p.ps"
    pairs = [(printing(2000).cpu, timed(theirs).cpu) for _ in range(7)]
    own, ratio = median(own for own, _ in pairs), median(own / other for own, other in pairs)
    row("`print` 2,000 from links, median of 7", f"{own:.2f} s, {ratio:.2f}× Light Up")
    many = printing(20000)
    row("`print` 20,000", f"{many.cpu / own:.1f}× the time, {many.megabytes:.0f} MB")

    for name in GENRES:
        if charts := [chart for chart in published(name) if chart.size == (10, 10)]:
            pairs = [(median(cpu_of(printer.verify, chart) for chart in charts), light_ups(60)) for _ in range(21)]
            own, ratio = median(own for own, _ in pairs), median(own / unit for own, unit in pairs)
            row(
                f"`verify` a published 10×10 {name.title()}, median of {len(charts)}",
                f"{own * 1000:.1f} ms, {ratio:.2f} L",
            )
    (tile,) = printer.generate("shakashaka", 10, "hard", seed="b")
    giants = [(printer.verify(tiled(tile.chart, across)), "tiled") for across in (2, 3, 5)]
    giants += [(*printer.generate(*each, "hard", seed="b"), "generated") for each in LARGEST.items()]
    giants += [(printer.verify(beyond_the_limit("rukkuea", 32)), "generated")]
    for puzzle, kind in giants:
        size = puzzle.chart.size
        costs = (cpu_of(work, puzzle) for work in (printer.explain, printer.ideas, hint_for))
        figures = (f"{cost:.2f} s, {1000 * cost / size.area:.2f} ms a cell" for cost in costs)
        name = f"{kind} {size.rows}×{size.cols} {puzzle.chart.genre.title()}"
        row(f"Explain a hard {name}; find its ideas; its hints", "; ".join(figures))
    row("`--help`", f"{median(ours('--help').cpu for _ in range(5)):.3f} s")


def tiled(chart, across):
    """Copies of a Shakashaka with walls between them."""
    rows = ["#".join([row] * across) for row in chart.givens]
    return printer.Chart(chart.genre, tuple(([*rows, "#" * len(rows[0])] * across)[:-1]))


def beyond_the_limit(genre, side):
    """A hard chart that is larger than the command would make."""
    briefs = (Brief(Size(side, side), HARD, Dice(str(attempt))) for attempt in range(100))
    return next(filter(None, map(GENRES[genre].compose, briefs)))


def compose(unit, name, genre, size, grade, count, **design):
    printer.generate(genre, 5, "easy", seed="to load the modules")
    started = time.process_time()
    puzzles = printer.generate(genre, size, grade, count, seed="b", **design)
    each = (time.process_time() - started) / count
    givens = median(sum(given != "." for given in "".join(p.chart.givens)) for p in puzzles)
    word = {"shakashaka": "black", "rukkuea": "clues", "putteria": "stars"}[genre]
    looks = f"{givens / puzzles[0].chart.size.area:.1%} {word}"
    if "pattern" in design:
        looks = f"{givens - ''.join(read_pattern(design['pattern'], Reader()).rows).count('#'):g} more black"
    row(f"{name}, {grade}, mean of {count}", f"{each * 1000:,.0f} ms, {each / unit:,.0f} L; {looks}")


def composing():
    composed = partial(compose, light_up())
    for grade in GRADES:
        composed("10×10 Shakashaka", "shakashaka", 10, grade, 84)
    for grade in GRADES:
        composed("The same, half-turn", "shakashaka", 10, grade, 30, symmetry="half-turn")
    for grade in GRADES:
        composed("The heart on 14×14", "shakashaka", 14, grade, 15, pattern="heart")
    for size, grades in (("14x24", GRADES), ("20x36", GRADES[1:])):
        for grade in grades:
            composed(f"{size.replace('x', '×')} Shakashaka", "shakashaka", size, grade, 6)
    for grade in GRADES:
        composed("17×17 Rukkuea", "rukkuea", 17, grade, 4)
    for grade in GRADES:
        composed("8×8 Putteria", "putteria", 8, grade, 24)
    for grade in GRADES[:2]:
        composed("The same, star-free", "putteria", 8, grade, 24, stars=False)


def slowest():
    composed = partial(compose, light_up())
    for name, side in (("shakashaka", 10), ("rukkuea", 10), ("putteria", 8)):
        composed(f"{side}×{side} {name.title()}", name, side, "expert", 20)
    composed("8×8 Putteria, star-free", "putteria", 8, "hard", 20, stars=False)


def class_of_28():
    pupils = (f"Pupil {n},{'abc'[n % 3]},{'yes' * (n < 2)}" for n in range(28))
    (FOLDER / "class.csv").write_text("\n".join(["Name,Group,Large print", *pupils]))
    groups = "--group 'a=5x5 easy' --group 'b=6x6 medium' --group 'c=7x7 hard'"
    return f"class-set shakashaka --roster class.csv {groups} --seed b"


def waiting():
    """What a user waits for, by the clock."""
    for options in ("", "--hints"):
        row(f"`starter {options}`".replace(" `", "`"), f"{ours(f'starter {options}').wall:.2f} s")
    for options in ("--duplex", "--duplex --hints"):
        command = f"{class_of_28()} {options}"
        wall = median(ours(command, 2).wall for _ in range(3))
        row(f"`class-set {options}`, 28 pupils in three groups, median of 3", f"{wall:.1f} s")
    small, large = (
        median(ours(f"class-set shakashaka --pupils {n} --seed {seed}", 2).wall for seed in "abc") for n in (30, 300)
    )
    row("A class of 300 against one of 30, medians of 3", f"{large:.1f} s, {large / small:.1f}× the time")
    shutil.copytree((books := ROOT / "docs/books") / "parts", FOLDER / "parts")
    manifest = (books / "pocket.toml").read_text("utf-8")
    (FOLDER / "pocket.toml").write_text(manifest.replace('seed = "pocket"', 'seed = "benchmark 7f3a91"'), "utf-8")
    for command in ("generate shakashaka --size 10 --count 60 --seed b", "book pocket.toml --relock"):
        pairs = [[ours(command, cores).wall for cores in (1, 2)] for _ in range(3)]
        gain = median(one / two for one, two in pairs)
        row(f"`{command.split()[0]}` on two cores against one, median of 3", f"{gain:.2f}× as fast")
    row("A 200-puzzle book in four editions, from nothing", f"{median(two for _, two in pairs):.1f} s")
    row("The same book again", f"{ours('book pocket.toml', 2).wall:.1f} s")


def beside_a_release():
    """PUZZLE_PRINTER_RELEASE names a checkout of one. The two take turns, and both build its example book."""
    if not (release := os.environ.get("PUZZLE_PRINTER_RELEASE")):
        return
    roots = {"this": ROOT, "that": Path(release).resolve()}
    for name in roots:
        shutil.copytree(roots["that"] / "docs/books", FOLDER / name, ignore=shutil.ignore_patterns("*.lock"))
    for command in ("starter", f"{class_of_28()} --duplex", "book {}/pocket.toml --relock"):
        runs = [
            [
                timed(f"PYTHONPATH={root} {sys.executable} -m printer {command.format(name)} 2>/dev/null", 2).wall
                for name, root in roots.items()
            ]
            for _ in range(5)
        ]
        now, before = map(median, zip(*runs))
        row(f"`{command.split()[0]}`, and the release's, medians of 5", f"{now:.2f} s; {before:.2f} s")


def engine():
    subprocess.run(
        [sys.executable, ROOT / "web/build.py", FOLDER / "site", "--days", "1", "--lang", "en"],
        check=True,
        capture_output=True,
    )
    first, later = (
        sum(len(gzip.compress(file.read_bytes(), 6)) for file in (FOLDER / "site" / part).iterdir())
        for part in ("engine", "on-need")
    )
    row(
        "The browser's engine through `gzip -6`; its parts fetched on need",
        f"{first / 1e6:.1f} MB; {later / 1e6:.1f} MB",
    )


def quality():
    if ratings := Counter(printer.verify(chart).rating for chart in published("shakashaka")):
        figure = f"{len(ratings)} values; the commonest holds {max(ratings.values()) / ratings.total():.0%}"
        row("Ratings of the published Shakashaka", figure)
    for name in GENRES:
        for label, small in (("up to", True), ("over", False)):
            if puzzles := [printer.verify(chart) for chart in published(name) if (chart.size.area <= 100) == small]:
                solves = [printer.explain(puzzle) for puzzle in puzzles]
                used = Counter(move.technique for moves in solves for move in moves)
                share = (used["trial"] + used["cases"]) / used.total()
                figure = (
                    f"{sum(bool(p.grade) for p in puzzles)} of {len(puzzles)}; {share:.1%} of steps are trials or cases"
                )
                row(
                    f"Published {name.title()} of {label} 100 cells, explained",
                    figure,
                )


def teaching():
    """Medians, on the published puzzles of 64 to 100 cells that are not expert."""
    for name in GENRES:
        puzzles = [printer.verify(chart) for chart in published(name) if 64 <= chart.size.area <= 100]
        if not (puzzles := [puzzle for puzzle in puzzles if puzzle.grade in GRADES]):
            continue
        solves = [printer.ideas(puzzle) for puzzle in puzzles]
        words = [[len(panel.split()) for idea in ideas for panel in idea["panels"]] for ideas in solves]
        bare = printer.PrintOptions(rules=False)
        pages = [pages_of(printer.walkthrough(puzzle.chart, bare)) for puzzle in puzzles]
        figure = f"{median(map(len, solves)):g} ideas, {median(map(sum, words)):g} words, {median(pages):g} pages"
        row(f"{name.title()}, median of {len(puzzles)}", f"{figure}; longest panel {max(map(max, words))} words")
        routes = [[mark["cell"] for idea in ideas for mark in idea["marks"] + idea["follows"]] for ideas in solves]
        jumps = [abs(a[0] - b[0]) + abs(a[1] - b[1]) >= 4 for route in routes for a, b in pairwise(route)]
        row("Marks four or more steps along sides from the last", f"{sum(jumps) / len(jumps):.1%}")
        costs = [cpu_of(printer.ideas, puzzle) for puzzle in puzzles if puzzle.chart.size == (10, 10)]
        row("Finding a 10×10's ideas", f"median {median(costs):.2f} s, slowest {max(costs):.2f} s")
        claims = sum("too long to draw" in panel for ideas in solves for idea in ideas for panel in idea["panels"])
        row("Ideas whose proof is too long to draw", f"{claims} of {sum(map(len, solves)):,}")
    for name in GENRES:
        row(f"The {name.title()} guide", f"{pages_of(printer.guide(name))} pages")
        hard = [
            chart
            for shelf in shelves(name, grade="hard")
            if charts_on(shelf)[0].size == (7, 7)
            for chart in charts_on(shelf)
        ]
        if slides := [pages_of(printer.slides(chart)) for chart in hard]:
            row(
                f"Slides for the {len(hard)} hard 7×7 in the catalogue",
                f"median {median(slides):g}, most {max(slides)}",
            )


def pages_of(output):
    (data,) = output.files.values()
    return len(pypdfium2.PdfDocument(data))


if __name__ == "__main__":
    # Installing compiles the modules, which a checkout may not have done.
    os.environ["PYTHONPYCACHEPREFIX"] = str(FOLDER / "compiled")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    ours("starter")
    parts = {
        "speed": speed,
        "composing": composing,
        "slowest": slowest,
        "waiting": waiting,
        "release": beside_a_release,
        "engine": engine,
        "quality": quality,
        "teaching": teaching,
    }
    row("Work", "Measured")
    row("---", "---")
    try:
        for part in sys.argv[1:] or parts:
            parts[part]()
    finally:
        shutil.rmtree(FOLDER)
