"""The sources that a phone needs: our own files, and the libraries."""

import ast
import io
import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cache
from importlib.metadata import Distribution, distribution
from importlib.util import find_spec
from inspect import ismodule
from pathlib import Path

from jinja2 import ModuleLoader

from scorekeeper.config import PACKAGE, RESOURCES
from scorekeeper.runtime import pyodide
from scorekeeper.web.kit.assets import PACKED, assets, source_of
from scorekeeper.web.site import create_site

Files = dict[str, bytes]

_LIBRARIES = (
    "blinker",
    "cachetools",
    "chardet",
    "click",
    "defusedxml",
    "et_xmlfile",
    "flask",
    "itsdangerous",
    "jinja2",
    "markupsafe",
    "odf",
    "openpyxl",
    "openskill",
    "segno",
    "werkzeug",
    "wtforms",
)
_SERVER_ONLY = re.compile(
    r"(__main__|app|cli|network|runtime|server|store|web/hosting|.*web/(.*/)?(\w*api|shapes)|.*sync_route)\b"
)
_NOT_SHIPPED = (".pyc", ".so", ".pyd", ".mo", ".po", ".pyi", ".yaml", ".ts")
# Large, and never imported on a phone.
_UNUSED = (
    *("_pydecimal", "_pydatetime", "_pyio", "_pyrepl/", "argparse", "bdb", "cmd.", "configparser"),
    *("curses/", "dbm/", "doctest", "ftplib", "imaplib", "mailbox", "multiprocessing/", "optparse"),
    *("pdb", "pickletools", "plistlib", "poplib", "profile", "pstats", "pydoc", "smtplib"),
    *("sqlite3/", "tarfile", "tomllib/", "trace.", "turtle", "unittest/", "wave", "wsgiref/"),
    *("asyncio/", "concurrent/", "odf/odf2"),
    *("xmlrpc/", "xml/dom/minidom", "logging/config", "logging/handlers", "werkzeug/debug/"),
)
# Pyodide imports these to boot, though no Python on a phone is asynchronous. It makes a snapshot
# only if its event loop has taken hold of `scheduleCallback`.
_WITHOUT_EVENT_LOOP = {
    "asyncio/__init__.py": b"",
    "pyodide/webloop.py": (
        b"from pyodide_js._api import scheduleCallback\ndef _initialize_event_loop(): pass"
    ),
}
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)
_TOP_LEVEL_IMPORT = re.compile(
    r"^(?:import|from) (?!scorekeeper)(\w[\w.]*)(?: import (.*))?$", re.MULTILINE
)
_NOTICE = f"""Scorekeeper sends these programs to a phone, so that it works with no signal.

Pyodide {pyodide.VERSION} is under the Mozilla Public License 2.0. Its source is at
https://github.com/pyodide/pyodide, under the tag {pyodide.VERSION}. Here its two modules
are wrapped as one script by Scorekeeper's runtime/pyodide.py, which adds a switch for Wasm GC
and leaves out the linking of compiled packages.
Its event loop, pyodide/webloop.py, and Python's asyncio are left out.
Pyodide holds Python, under the PSF licence, and parts of Emscripten, under the MIT licence.

odfpy is under the LGPL 2.1 or later. It is included as source, unchanged.
"""


@cache
def own_files() -> Files:
    """Our own files. They are read once, so a server gives out the code that it runs."""
    found = {
        name: source_of(path)
        for name, path in _under(PACKAGE)
        if name.endswith(".py") and not _SERVER_ONLY.match(name)
    }
    found[PACKED] = json.dumps(asdict(replace(assets(), files={}))).encode()
    return {f"scorekeeper/{name}": content for name, content in found.items()}


def compiled_templates() -> Files:
    """Each template as the Python module that Jinja's `ModuleLoader` looks for, and their names."""
    environment, modules = create_site().jinja_env, {}
    sources = {n: path for n, path in _under(RESOURCES / "templates") if not n.startswith("early/")}
    for name, path in sources.items():
        code = environment.compile(source_of(path).decode(), name, name, raw=True, defer_init=True)
        modules[f"templates/{ModuleLoader.get_module_filename(name)}"] = code.encode()
    return modules | {"templates/names.txt": "\n".join(sources).encode()}


def imported_at_start() -> list[str]:
    """The modules that our code imports at the top of a file, other than our own."""
    code = b"\n".join(text for name, text in own_files().items() if name.endswith(".py"))
    modules = set()
    for parent, listed in set(_TOP_LEVEL_IMPORT.findall(code.decode())):
        names = re.findall(r"\w+", listed)
        members = vars(__import__(parent, fromlist=names))
        modules |= {parent, *(f"{parent}.{n}" for n in names if ismodule(members.get(n)))}
    return sorted(modules)


def library_versions() -> list[str]:
    return [_distribution(name).version for name in _LIBRARIES]


def libraries(standard: bytes) -> Files:
    """Python's standard library, given as a zip archive, together with ours."""
    found = unzipped(standard)
    for name in _LIBRARIES:
        spec = find_spec(name)
        assert spec
        inside = _under(Path(str(spec.origin)).parent)
        found |= {f"{name}/{inner}": path.read_bytes() for inner, path in inside}
    used = {name: text for name, text in found.items() if not name.startswith(_UNUSED)}
    return used | _WITHOUT_EVENT_LOOP


def lean(name: str, source: bytes) -> bytes:
    """A library's source without comments and docstrings, which are a third of its size."""
    # Pyodide reads its own docstrings, and odfpy's licence notices are in its comments.
    if not name.endswith(".py") or "pyodide" in name or name.startswith("odf/"):
        return source
    try:
        tree = ast.parse(source)
    except SyntaxError:  # written for a newer Python than this one
        return source
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node):
            node.body[0] = ast.Expr(ast.Constant(""))
    return ast.unparse(tree).encode()


@cache
def licences() -> str:
    kept_here = sorted(Path(__file__).with_name("licences").glob("*.txt"))
    texts = [_NOTICE, *(f"== {each.stem} ==\n\n{each.read_text('utf-8')}" for each in kept_here)]
    for name in _LIBRARIES:
        for file in _distribution(name).files or ():
            if ".dist-info" in str(file) and file.name.upper().startswith(("LICEN", "COPYING")):
                texts.append(f"== {name} ==\n\n{file.read_text('utf-8')}")
    return "\n".join(texts)


def zipped(files: Files, compression: int = zipfile.ZIP_STORED) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, compression)
    return content.getvalue()


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _distribution(module: str) -> Distribution:
    return distribution("odfpy" if module == "odf" else module)


def _under(folder: Path) -> Iterator[tuple[str, Path]]:
    """Leaves out hidden files, such as the `.DS_Store` that a Mac puts in every folder."""
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and path.suffix not in _NOT_SHIPPED and "/." not in f"/{name}":
            yield name, path
