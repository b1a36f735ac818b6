"""Gets Pyodide from npm, by way of Deno, whose makers publish it on PyPI."""

import hashlib
import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from scorekeeper.model.verdict import SetupError

VERSION = "314.0.8"
"""The worker uses options that Pyodide calls private. After a change, run the browser tests."""
_DIGESTS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
_SECONDS = 300
_GC_MODULE = re.compile(r'\(("(?:AGFzbQEAAAABDANf|0061736d01000000012005)[^"]+")\)')


def files(cache: Path) -> dict[str, bytes]:
    folder = cache / f"pyodide-{VERSION}"
    found = _read(folder)
    if found is None:
        found = _download()
        for name, content in found.items():
            write_whole(folder / name, content)
    return found


def _read(folder: Path) -> dict[str, bytes] | None:
    """Pyodide's files from `folder`, or None if any is missing or has the wrong digest."""
    found = {name: (folder / name).read_bytes() for name in _DIGESTS if (folder / name).is_file()}
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in found.items()}
    return found if digests == _DIGESTS else None


def _download() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        complaint = run_deno(Path(scratch), "cache", f"npm:pyodide@{VERSION}")
        for wasm in Path(scratch).rglob("pyodide.asm.wasm"):
            if found := _read(wasm.parent):
                return found
    detail = complaint or "the files are not the ones expected"
    raise SetupError("runtime_not_fetched", detail=detail)


def run_deno(scratch: Path, command: str, *arguments: str) -> str:
    """Runs Deno in the folder `scratch`, and returns the first line of its complaints, if any."""
    # pip puts it beside Python, which need not be on the path.
    program = shutil.which("deno", path=sysconfig.get_path("scripts")) or shutil.which("deno")
    if program is None:
        raise SetupError("runtime_no_deno")
    own = {"DENO_DIR": str(scratch), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    try:
        done = subprocess.run(
            [program, command, "--quiet", "--no-config", "--no-lock", *arguments],
            cwd=scratch,
            env={"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, **own},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return "it took too long"
    return done.stderr.strip().partition("\n")[0].removeprefix("error: ")


def write_whole(path: Path, content: bytes) -> None:
    """Writes a file so that another process sees all of it, or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as partial:
        partial.write(content)
    os.replace(partial.name, path)


def as_function_body(found: dict[str, bytes]) -> bytes:
    """Joins Pyodide's two modules into one script.

    Once installed, a service worker cannot import a module, but it can evaluate a script.
    """
    loader, module = (found[name].decode() for name in ("pyodide.mjs", "pyodide.asm.mjs"))
    loader = re.sub(r"export\{(\w+) as loadPyodide.*", r"return \1;", loader, flags=re.DOTALL)
    module = module.replace("export default ", "return ").replace(
        "import.meta.url", "location.href"
    )
    module = _without_linking(module)
    loader, module = (_with_gc_switch(script) for script in (loader, module))
    parts = f"loadPyodide: (() => {{{loader}\n}})(), createPyodideModule: (() => {{{module}\n}})()"
    return f'"use strict"; return {{{parts}}};'.encode()


def _with_gc_switch(script: str) -> str:
    """Each script holds one small module that needs Wasm GC, and does without if that is invalid.

    So where `avoidsGc` is set, the module is left empty. See `static/js/worker/python.js`.
    """
    switched, count = _GC_MODULE.subn(r'(globalThis.avoidsGc ? "" : \1)', script)
    assert count == 1, "Pyodide has changed how it loads Wasm GC."
    return switched


def _without_linking(script: str) -> str:
    """At each start, Pyodide would prepare all its symbols for compiled packages to link to.

    A phone loads no such package, so only those are prepared which Python itself imports.
    """
    skipped = "for(var symName in exports){if(isInternalSym(symName)"
    assert script.count(skipped) == 1, "Pyodide has changed how it links."
    return script.replace(skipped, f"{skipped}||!GOT[symName]")
