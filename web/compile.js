// Swaps the sources in a folder for bytecode, which saves every visitor seconds. Only Pyodide's own Python can write it.
// Packages named after the folder stay as they are.

import { loadPyodide } from "pyodide";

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
