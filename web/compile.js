// Swaps the sources in a folder for bytecode, which saves every visitor seconds. Only Pyodide's own Python can write it.
// Packages named after the folder stay as they are. Then it lists the modules that a first visit needs.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// Node would print all of Pyodide's one line of source with it.
process.on("uncaughtException", (error) => (console.error(error.message), process.exit(1)));

const pyodide = await loadPyodide();
pyodide.FS.mkdir("/work");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: process.argv[2] }, "/work");
pyodide.runPython(`
import py_compile, warnings
from pathlib import Path

warnings.simplefilter("ignore", SyntaxWarning)
for source in list(Path("/work").rglob("*.py")):
    name = source.relative_to("/work")
    if name.parts[1] in ${JSON.stringify(process.argv.slice(3))}:
        continue
    py_compile.compile(
        source,
        source.with_suffix(".pyc"),
        str(name),
        doraise=True,
        # Our own assertions hold the witnesses together. Other code's docstrings are only weight.
        optimize=0 if name.parts[1] == "printer" else 2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);

pyodide.registerJsModule("minisat_js", { newSolver: null });
pyodide.runPython(`import sys; sys.dont_write_bytecode = True; sys.path.insert(0, "/work/engine")`);
pyodide.runPython(readFileSync(new URL("first_jobs.py", import.meta.url), "utf-8"));
