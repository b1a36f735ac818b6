"""Runs inside Pyodide, for `bytecode.py`: turns `sources.zip` into `compiled.zip`."""

import importlib
import importlib.util
import json
import marshal
import sys
import zipfile

_HEADER = importlib.util.MAGIC_NUMBER + bytes(12)  # with no source beside it, nothing is checked


def files_loaded_by(modules: list[str]) -> set[str]:
    for module in modules:
        importlib.import_module(module)
    paths = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return {path.partition(".zip/")[2] for path in paths}


def compiled(name: str, source: bytes) -> bytes:
    optimize = 0 if "pyodide" in name else 2  # Pyodide reads its own docstrings
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return _HEADER + marshal.dumps(code)


def main() -> None:
    with open("wanted.json") as file:
        stages = json.load(file)
    with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as out:
        left = set(sources.namelist())
        for number, modules in enumerate(stages):
            for name in sorted(left & files_loaded_by(modules) if modules else left):
                out.writestr(f"{number}/{name}c", compiled(name, sources.read(name)))
                left.remove(name)


if __name__ == "__main__":
    main()
