import gc
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests import warm

# As the command does.
gc.set_threshold(100_000, 20, 100)


@pytest.fixture
def run(tmp_path, tmp_path_factory):
    """The real command, in a folder of its own. It must end with the status expected, and no traceback."""

    def run(*arguments, status=0, **more):
        arguments = [*map(str, arguments)]
        if more or not warm.AVAILABLE:
            command = [sys.executable, "-m", "printer", *arguments]
            done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", **more)
        else:
            done = warm.run(arguments, tmp_path, tmp_path_factory.getbasetemp())
        assert "Traceback" not in done.stderr
        assert done.returncode == status, done.stderr
        if "--json" in arguments:
            done.records = [json.loads(line) for line in done.stdout.splitlines()]
        return done

    return run


@pytest.fixture(scope="session")
def published():
    folder = os.environ.get("PUZZLE_PRINTER_CORPUS")
    if not folder:
        pytest.skip("PUZZLE_PRINTER_CORPUS does not name a folder of published puzzles")
    return {
        file.stem: [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        for file in Path(folder).glob("*.jsonl")
    }


def pytest_collection_modifyitems(items):
    if os.environ.get("PUZZLE_PRINTER_ALL_CHECKS"):
        return
    cases = Counter()
    for item in items:
        if item.get_closest_marker("wide"):
            item.add_marker(pytest.mark.skip("a wide sweep: set PUZZLE_PRINTER_ALL_CHECKS"))
        elif (slow := item.get_closest_marker("slow")) and not os.environ.get("PUZZLE_PRINTER_SLOW_CHECKS"):
            cases[item.function] += 1
            if cases[item.function] > slow.kwargs.get("but", 0):
                item.add_marker(pytest.mark.skip("slow: set PUZZLE_PRINTER_SLOW_CHECKS"))
