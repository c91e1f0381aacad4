// The static form's engine: the same Python as `serve`, run by Pyodide off the page's thread.

import { newSolver } from "./minisat.js";

const ROOT = "/engine";
const INPUT_OUTPUT_ERROR = 29;

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url).href;

/** @param {string} name */
async function get(name) {
  const response = await fetch(beside(name));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/**
 * Large files, such as other scripts' fonts, lie empty until Python first opens them.
 * @param {any} files Emscripten's file system, which has no types for this.
 * @param {Record<string, string>} addresses
 */
function fetchOnNeed(files, addresses) {
  const waiting = new Map(Object.entries(addresses).map(([path, address]) => [`${ROOT}/${path}`, address]));
  const open = files.open;
  files.open = (/** @type {string} */ path, /** @type {unknown[]} */ ...rest) => {
    const address = waiting.get(path);
    if (address) {
      // Python is waiting inside open(), so this request cannot be one that is awaited.
      const request = new XMLHttpRequest();
      request.open("GET", beside(address), false);
      request.responseType = "arraybuffer";
      try {
        request.send();
      } catch {
        // Its status stays 0.
      }
      if (request.status !== 200) throw new files.ErrnoError(INPUT_OUTPUT_ERROR);
      waiting.delete(path);
      files.writeFile(path, new Uint8Array(request.response));
    }
    return open(path, ...rest);
  };
}

async function start() {
  /** @type {Promise<import("pyodide").PyodideAPI>} */
  const starting = import(beside("pyodide.mjs")).then(({ loadPyodide }) => loadPyodide({ indexURL: beside(".") }));
  const [pyodide, archive, onNeed, minisat] = await Promise.all([
    starting,
    get("engine.zip.xz").then((response) => response.arrayBuffer()),
    get("on-need.json").then((response) => response.json()),
    import(beside("minisat-compiled.js")),
  ]);
  pyodide.registerJsModule("minisat_js", { newSolver: () => newSolver(minisat.default) });
  pyodide.FS.writeFile("/tmp/engine", new Uint8Array(archive));
  pyodide.runPython(
    `import io, lzma, zipfile; zipfile.ZipFile(io.BytesIO(lzma.open("/tmp/engine").read())).extractall("${ROOT}")`,
  );
  fetchOnNeed(pyodide.FS, onNeed);
  pyodide.runPython(`import gc, sys; sys.path.insert(0, "${ROOT}"); gc.set_threshold(50_000, 20, 100)`);
  pyodide.pyimport("deferred").install();
  return pyodide.pyimport("printer.web.handler").handle;
}

/** @param {number} done @param {number} total */
const report = (done, total) => postMessage({ progress: [done, total] });

try {
  const handle = await start();
  onmessage = ({ data }) => {
    try {
      postMessage(JSON.parse(handle(data, report)));
    } catch (error) {
      console.error(error);
      postMessage({
        failure: /** @type {{ type?: string }} */ (error).type === "OSError" ? "error_worker" : "error_fault",
      });
    }
  };
  postMessage({});
} catch (error) {
  console.error(error);
  postMessage({ failure: "error_worker" });
}
