"""What a phone downloads. Each part is named by a hash of its sources, and is built once."""

import ast
import gzip
import hashlib
import io
import os
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.metadata import Distribution, distribution
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import platformdirs

from scorekeeper.config import PACKAGE, RESOURCES
from scorekeeper.errors import SetupError
from scorekeeper.runtime import pyodide

PIECE_BYTES = 256 * 1024
"""A download that is cut off loses at most this much."""
_LIBRARIES = (
    "blinker",
    "cachetools",
    "charset_normalizer",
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
    "tzdata",
    "werkzeug",
    "wtforms",
)
_SERVER_ONLY = ("cli", "runtime/", "server/", "store/", "web/api/")
# Large, and never imported on a phone.
_UNUSED = (
    *("_pydecimal", "_pydatetime", "_pyio", "_pyrepl/", "argparse", "bdb", "cmd.", "configparser"),
    *("curses/", "dbm/", "doctest", "ftplib", "imaplib", "mailbox", "multiprocessing/", "optparse"),
    *("pdb", "pickletools", "plistlib", "poplib", "profile", "pstats", "pydoc", "smtplib"),
    *("sqlite3/", "tarfile", "tomllib/", "trace.", "turtle", "unittest/", "wave", "wsgiref/"),
    "odf/odf2",
    *("xmlrpc/", "xml/dom/minidom", "logging/config", "logging/handlers", "werkzeug/debug/"),
)
_NOTICE = f"""Pyodide {pyodide.VERSION} is under the Mozilla Public License 2.0. Its source
is the npm package `pyodide`; here its two modules are wrapped as one script. Python's
standard library is under the PSF licence. odfpy is under the LGPL 2.1 or
later, and is included as source, unchanged. The other libraries' licences follow.
"""
Entries = Iterable[tuple[str, bytes]]


class Part(NamedTuple):
    role: str
    name: str
    content: bytes
    """Already compressed, since a static host may not compress."""

    def pieces(self) -> dict[str, bytes]:
        starts = enumerate(range(0, len(self.content), PIECE_BYTES))
        return {f"{self.name}.{n}.bin": self.content[at : at + PIECE_BYTES] for n, at in starts}


def _distribution(module: str) -> Distribution:
    return distribution("odfpy" if module == "odf" else module)


def cache_folder() -> Path:
    chosen = os.environ.get("SCOREKEEPER_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("scorekeeper", appauthor=False)


@cache
def names() -> dict[str, str]:
    """Each part's name, by its role. These are known without building anything."""
    recipe = Path(__file__).read_bytes(), Path(pyodide.__file__).read_bytes()
    versions = [_distribution(name).version for name in _LIBRARIES]
    sources = {
        "wasm": pyodide.VERSION,
        "script": recipe[1],
        "library": (recipe, versions),
        "app": _own_files(),
    }
    digests = {role: hashlib.sha256(repr(each).encode()) for role, each in sources.items()}
    return {role: f"{role}-{digest.hexdigest()[:12]}" for role, digest in digests.items()}


def build() -> list[Part]:
    """Builds every part, or reads it from the cache folder. Raises `SetupError`."""
    folder = cache_folder()
    makers: dict[str, Callable[[], bytes]] = {
        "wasm": lambda: pyodide.files(folder)["pyodide.asm.wasm"],
        "script": lambda: pyodide.as_function_body(pyodide.files(folder)),
        "library": lambda: _zipped(_library(pyodide.files(folder)["python_stdlib.zip"])),
    }
    parts = [Part("app", names()["app"], gzip.compress(_zipped(_own_files()), mtime=0))]
    try:
        for role, make in makers.items():
            path = folder / names()[role]
            if not path.is_file():
                pyodide.write_whole(path, gzip.compress(make(), mtime=0))
            parts.append(Part(role, path.name, path.read_bytes()))
    except OSError as error:
        raise SetupError("runtime_not_kept", place=str(folder), detail=error.strerror) from error
    return parts


def listing(parts: list[Part]) -> dict[str, list[tuple[str, str]]]:
    """Each part's pieces, with the digests by which a phone checks that a piece arrived whole."""
    return {
        part.role: [
            (name, hashlib.sha256(piece).hexdigest()) for name, piece in part.pieces().items()
        ]
        for part in parts
    }


@cache
def _own_files() -> Entries:
    """Our own files for the phone.

    They are read once, so a server gives out the code that it runs.
    """
    code = [(name, text) for name, text in _under(PACKAGE) if name.endswith(".py")]
    found = [each for each in code if not each[0].startswith(_SERVER_ONLY)]
    for folder in ("templates", "static"):
        found += [(f"{folder}/{name}", content) for name, content in _under(RESOURCES / folder)]
    return [(f"scorekeeper/{name}", content) for name, content in found]


def _under(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.suffix not in (".pyc", ".so", ".pyd", ".mo", ".po", ".pyi"):
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def _library(standard: bytes) -> Entries:
    with zipfile.ZipFile(io.BytesIO(standard)) as archive:
        found = [(name, archive.read(name)) for name in archive.namelist()]
    for name in _LIBRARIES:
        spec = find_spec(name)
        assert spec
        found += [
            (f"{name}/{inner}", text) for inner, text in _under(Path(str(spec.origin)).parent)
        ]
    kept = [(name, _lean(name, text)) for name, text in found if not name.startswith(_UNUSED)]
    return [*kept, ("LICENCES.txt", licences().encode())]


def _lean(name: str, source: bytes) -> bytes:
    """A library's source without comments and docstrings, which are a third of the download."""
    # Pyodide reads its own docstrings, and odfpy's licence notices are in its comments.
    if not name.endswith(".py") or "pyodide" in name or name.startswith("odf/"):
        return source
    try:
        tree = ast.parse(source)
    except SyntaxError:  # written for a newer Python than this one
        return source
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body[0] = ast.Expr(ast.Constant(""))
    return ast.unparse(tree).encode()


def licences() -> str:
    texts = [_NOTICE]
    for name in _LIBRARIES:
        for file in _distribution(name).files or ():
            if ".dist-info" in str(file) and file.name.upper().startswith("LICEN"):
                texts.append(f"== {name} ==\n\n{file.read_text('utf-8')}")
    return "\n".join(texts)


def _zipped(entries: Entries) -> bytes:
    """An uncompressed zip archive, which a phone can import from quickly."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in entries:
            archive.writestr(zipfile.ZipInfo(name), data)
    return content.getvalue()
