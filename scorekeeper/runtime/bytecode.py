"""Compiles Python for phones. Only their own Python can, so Deno runs Pyodide to do it."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from scorekeeper.model.verdict import SetupError
from scorekeeper.runtime import pyodide
from scorekeeper.runtime.contents import Files, unzipped, zipped

_DRIVER = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({
  indexURL: import.meta.dirname,
  lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
  // The same bytes each time, and line numbers without columns, which are large.
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
});
for (const name of ["sources.zip", "wanted.json"]) {
  pyodide.FS.writeFile(name, Deno.readFileSync(name));
}
pyodide.runPython(Deno.readTextFileSync("compiler.py"));
Deno.writeFileSync("compiled.zip", pyodide.FS.readFile("compiled.zip"));
"""


def of_all(runtime: Files, sources: Files) -> Files:
    """A `.pyc` file for each source. `runtime` is Pyodide's files."""
    return _compiled(runtime, sources, [[]])[0]


def of_imported(runtime: Files, library: Files, *stages: list[str]) -> list[Files]:
    """Starts Python, and imports each stage's modules in turn.

    Returns, for each stage, a `.pyc` file for every source that the stage was first to load.
    """
    return _compiled(runtime | {"python_stdlib.zip": zipped(library)}, library, stages)


def _compiled(runtime: Files, sources: Files, stages: Sequence[list[str]]) -> list[Files]:
    given = runtime | {
        "driver.mjs": _DRIVER.encode(),
        "compiler.py": Path(__file__).with_name("compiler.py").read_bytes(),
        "sources.zip": zipped(sources),
        "wanted.json": json.dumps(stages).encode(),
    }
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        for file, content in given.items():
            (scratch / file).write_bytes(content)
        allowed = ("--allow-read=.", "--allow-write=.")
        complaint = pyodide.run_deno(scratch, "run", *allowed, "driver.mjs")
        if not (scratch / "compiled.zip").is_file():
            raise SetupError("runtime_not_compiled", detail=complaint)
        found: list[Files] = [{} for _ in stages]
        for path, content in unzipped((scratch / "compiled.zip").read_bytes()).items():
            stage, _, file = path.partition("/")
            found[int(stage)][file] = content
        return found
