"""CPU time on one core, side by side with Simon Tatham's Light Up: `python tests/benchmarks/run.py`.

It needs Linux, with Debian's `sgt-puzzles` and `ghostscript`. The rows on published puzzles need
PUZZLE_PRINTER_CORPUS. Name some of the parts to run only those.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import NamedTuple

import printer
from printer.core.grid import cells_holding, patches
from printer.core.symmetry import _images
from printer.genres import GENRES
from printer.solving.proof import search

GRADES = ("easy", "medium", "hard")
EACH_GRADE = 84
"""Generated charts; with their turns and mirror images they make 2,016 different links."""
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


def row(work, figure, target=""):
    print(f"| {work} | {figure} | {target} |", flush=True)


def published(genre):
    folder = os.environ.get("PUZZLE_PRINTER_CORPUS")
    lines = (Path(folder) / f"{genre}.jsonl").read_text("utf-8").splitlines() if folder else []
    return [printer.load(json.loads(line)["url"])[0] for line in lines]


def cpu_of(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def speed():
    lightup = shutil.which("sgt-lightup", path=os.environ["PATH"] + ":/usr/games")
    unit = timed(f"{lightup} --generate 2000 '10x10b20s2d1#bench' > ids").cpu / 2000
    theirs = timed(f"{lightup} --print 2x2 --with-solutions < ids > p.ps && ps2pdf p.ps").cpu
    row("Light Up: generate one", f"{unit * 1000:.1f} ms")
    row("Light Up: print 2,000 with answers", f"{theirs:.2f} s")

    links = []
    for grade in GRADES:
        cost = ours(f"generate shakashaka --size 10 --grade {grade} --count {EACH_GRADE} --seed b -o {grade}.txt")
        each = cost.cpu / EACH_GRADE
        row(
            f"`generate` a 10×10 Shakashaka, {grade}",
            f"{each * 1000:.0f} ms, {each / unit:.0f}× Light Up",
            "30×",
        )
        for chart in printer.load(FOLDER / f"{grade}.txt"):
            turned = (printer.Chart(chart.genre, tuple(map("".join, rows))) for rows in _images(chart.givens, {}, {}))
            links += [printer.export(printer.verify(image), "url").decode() for image in turned]
    random.Random(0).shuffle(links)
    costs = {}
    for count in (200, 2000, 20000):
        (FOLDER / "links.txt").write_text("".join((links * 10)[:count]))
        costs[count] = ours("print links.txt --per-page 4 -o p.pdf")
    row("`print` 2,000 from links", f"{costs[2000].cpu:.2f} s, {costs[2000].cpu / theirs:.2f}× Light Up", "1×")
    for few, many in ((200, 2000), (2000, 20000)):
        figure = f"{costs[many].cpu / costs[few].cpu:.1f}× the time, {costs[many].megabytes:.0f} MB"
        row(f"`print` {many:,} against {few:,}", figure, "10×, 500 MB")

    for (name, genre), target in zip(GENRES.items(), ("0.5×", "2×", "0.5×")):
        if charts := [chart for chart in published(name) if chart.size == (10, 10)]:
            proof = median(cpu_of(lambda chart, encode: search(encode(chart)), chart, genre.encode) for chart in charts)
            whole = median(cpu_of(printer.verify, chart) for chart in charts)
            figure = f"{proof * 1000:.1f} ms, {proof / unit:.2f}× Light Up ({whole / unit:.2f}× with grade and checker)"
            row(f"Prove a published 10×10 {name.title()}, median of {len(charts)}", figure, target)
    row("`--help`", f"{median(ours('--help').cpu for _ in range(5)):.3f} s", "0.15 s")


def waiting():
    """What a user waits for, by the clock."""
    for options in ("", "--paper letter", "--large-print"):
        row(f"`starter {options}`".replace(" `", "`"), f"{ours(f'starter {options}').wall:.2f} s", "2 s")
    row(
        "`class-set`, 30 pupils, two cores",
        f"{ours('class-set shakashaka --pupils 30 --seed b', 2).wall:.2f} s",
        "5 s",
    )
    shutil.copy(Path(__file__).parents[2] / "docs/books/pocket.toml", FOLDER)
    for command in ("generate shakashaka --size 10 --count 60 --seed b", "book pocket.toml --relock"):
        pairs = [[ours(command, cores).wall for cores in (1, 2)] for _ in range(3)]
        gain = median(one / two for one, two in pairs)
        row(f"`{command.split()[0]}` on two cores against one, median of 3", f"{gain:.2f}× as fast", "1.7×")
    row("A 200-puzzle book in three editions, from nothing", f"{median(two for _, two in pairs):.1f} s", "60 s")
    row("The same book again", f"{ours('book pocket.toml', 2).wall:.1f} s", "5 s")


def quality():
    for grade, target in zip(GRADES, (25, 20, 16)):
        answers = [puzzle.answer for puzzle in printer.generate("shakashaka", 10, grade, 30, seed="q", jobs=2)]
        black = median(len(cells_holding(answer, "#")) for answer in answers)
        triangles = median(len(cells_holding(a, "QEZC")) / len(cells_holding(a, ".QEZC")) for a in answers)
        clump = max(len(patch) for answer in answers for patch in patches(cells_holding(answer, "#")))
        figure = f"{black:g}% black, triangles in {triangles:.0%} of white cells, longest run of walls {clump}"
        row(f"30 generated 10×10 Shakashaka, {grade}", figure, f"{target}%, 55%")
    for grade, target in zip(GRADES, (12, 8, 8)):
        charts = [puzzle.chart for puzzle in printer.generate("putteria", 8, grade, 20, seed="q", jobs=2)]
        stars = median(len(cells_holding(chart.givens, "x")) for chart in charts) / 64
        row(f"20 generated 8×8 Putteria, {grade}", f"{stars:.1%} stars", f"{target}%")
    for name in GENRES:
        for label, small in (("up to", True), ("over", False)):
            if puzzles := [printer.verify(chart) for chart in published(name) if (chart.size.area <= 100) == small]:
                solves = [printer.explain(puzzle) for puzzle in puzzles]
                used = Counter(move.technique for moves in solves for move in moves)
                share = (used["trial"] + used["cases"]) / used.total()
                figure = (
                    f"{sum(bool(p.grade) for p in puzzles)} of {len(puzzles)}; {share:.1%} of steps are trials or cases"
                )
                row(f"Published {name.title()} of {label} 100 cells, explained", figure)


if __name__ == "__main__":
    parts = {"speed": speed, "waiting": waiting, "quality": quality}
    row("Work", "Measured", "Target")
    row("---", "---", "---")
    try:
        for part in sys.argv[1:] or parts:
            parts[part]()
    finally:
        shutil.rmtree(FOLDER)
