"""Runs the command in a process forked from one that has its imports loaded, which saves the tests' time."""

import multiprocessing
import os
import sys
from contextlib import chdir
from pathlib import Path
from subprocess import CompletedProcess

AVAILABLE = sys.platform == "linux"


def _main(arguments, folder, environment, streams):
    from printer.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, file in enumerate(streams, 1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), number)
    multiprocessing.set_start_method("fork", force=True)
    sys.argv = ["puzzle-printer", *arguments]
    main()


def run(arguments, folder, scratch):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.warming"])
    streams = [scratch / "stdout", scratch / "stderr"]
    process = context.Process(target=_main, args=(arguments, folder, dict(os.environ), streams))
    # The first start imports from the working folder.
    with chdir(Path(__file__).parents[1]):
        process.start()
    process.join()
    return CompletedProcess(arguments, process.exitcode, *(file.read_text("utf-8") for file in streams))
