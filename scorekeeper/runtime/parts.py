"""What a phone downloads. Each part is named by a hash of its sources, and is built once."""

import gzip
import hashlib
import lzma
import os
import zipfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import platformdirs

from scorekeeper.model.verdict import SetupError
from scorekeeper.runtime import bytecode, contents, pyodide
from scorekeeper.runtime.contents import Files
from scorekeeper.wording import catalogues
from scorekeeper.wording.catalogues import offered, path_of
from scorekeeper.wording.language import ENGLISH

PIECE_BYTES = 256 * 1024
"""A download that is cut off loses at most this much of each piece that was on its way."""
LATER = "later"
"""The role of the part that a phone fetches once it works offline: all that starting leaves unused.

Most of that part reads and writes files.
"""
_RECIPE = ("bytecode.py", "compiler.py", "contents.py", "parts.py", "pyodide.py", "unpacking.py")
# The pages need these, though nothing imports them until a request does.
_IMPORTED_ON_USE = (
    *("_strptime", "encodings.ascii", "encodings.cp437", "encodings.idna", "encodings.latin_1"),
    *("cachetools._cached", "cachetools._cachedmethod"),
    *("encodings.utf_8_sig", "jinja2.debug", "jinja2.ext", "encodings.punycode"),
)


class Part(NamedTuple):
    role: str
    name: str
    content: bytes
    """Already compressed, since a static host may not compress."""

    def pieces(self) -> dict[str, memoryview]:
        whole = memoryview(self.content)
        starts = enumerate(range(0, len(whole), PIECE_BYTES))
        return {f"{self.name}.{n}.bin": whole[at : at + PIECE_BYTES] for n, at in starts}


def cache_folder() -> Path:
    chosen = os.environ.get("SCOREKEEPER_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("scorekeeper", appauthor=False)


@cache
def names() -> dict[str, str]:
    """Each part's name, by its role, in the order of downloading. No part is built for this."""
    recipe = [Path(__file__).with_name(name).read_bytes() for name in _RECIPE]
    library = recipe, contents.library_versions(), contents.imported_at_start()
    own = {name: hashlib.sha256(text).digest() for name, text in contents.own_files().items()}
    sources: dict[str, object] = {
        "wasm": pyodide.VERSION,
        "script": Path(pyodide.__file__).read_bytes(),
        "library": library,
        "packages": library,
        "app": (library, own),
        LATER: library,
    }
    compiler = recipe, own["scorekeeper/wording/catalogues.py"]
    sources |= {role: (compiler, path_of(code).read_bytes()) for role, code in _languages().items()}
    digests = {role: hashlib.sha256(repr(each).encode()) for role, each in sources.items()}
    return {role: f"{role}-{digest.hexdigest()[:12]}" for role, digest in digests.items()}


def build() -> list[Part]:
    """Builds every part, or reads it from the cache folder. Raises `SetupError`."""
    folder = cache_folder()
    runtime = cache(lambda: pyodide.files(folder))
    libraries = cache(lambda: _libraries(runtime()))
    makers: dict[str, Callable[[], bytes]] = {
        "wasm": lambda: runtime()["pyodide.asm.wasm"],
        "script": lambda: pyodide.as_function_body(runtime()),
        "library": lambda: contents.zipped(libraries().at_start),
        "app": lambda: _xz(_app(runtime())),
        "packages": lambda: _xz(libraries().packages),
        # Seldom read, so it stays compressed in the phone's memory.
        LATER: lambda: contents.zipped(libraries().later, zipfile.ZIP_DEFLATED),
    }
    makers |= {role: partial(_catalogue, code) for role, code in _languages().items()}
    parts = []
    try:
        for role, name in names().items():
            if not (folder / name).is_file():
                pyodide.write_whole(folder / name, gzip.compress(makers[role](), mtime=0))
            parts.append(Part(role, name, (folder / name).read_bytes()))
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


def _languages() -> dict[str, str]:
    """The code of each language but English, by the role of its part."""
    return {f"language-{code}": code for code in offered() if code != ENGLISH.code}


def _catalogue(code: str) -> bytes:
    return lzma.compress(
        catalogues.compiled(code), filters=[{"id": lzma.FILTER_LZMA2, "dict_size": 2**19, "pb": 0}]
    )


class _Libraries(NamedTuple):
    at_start: Files
    packages: Files
    later: Files


def _libraries(runtime: Files) -> _Libraries:
    """Bytecode for the modules that starting imports, and source for the rest."""
    sources = contents.libraries(runtime["python_stdlib.zip"])
    sources["unpacking.py"] = Path(__file__).with_name("unpacking.py").read_bytes()
    wanted = [*contents.imported_at_start(), *_IMPORTED_ON_USE]
    at_start, packages = bytecode.of_imported(runtime, sources, ["unpacking"], wanted)
    loaded = at_start | packages
    rest = {name: text for name, text in sources.items() if f"{name}c" not in loaded}
    later = {name: contents.lean(name, text) for name, text in rest.items()}
    return _Libraries(at_start, packages, later | {"LICENCES.txt": contents.licences().encode()})


def _xz(files: Files) -> bytes:
    # Bytecode is not aligned (`pb`), and a phone needs `dict_size` bytes to unpack it.
    tuned = {"id": lzma.FILTER_LZMA2, "dict_size": 2**22, "pb": 0, "lc": 4, "nice_len": 273}
    return lzma.compress(contents.zipped(files), filters=[tuned])


def _app(runtime: Files) -> Files:
    own = contents.own_files() | contents.compiled_templates()
    code = {name: text for name, text in own.items() if name.endswith(".py")}
    others = {name: content for name, content in own.items() if name not in code}
    return bytecode.of_all(runtime, code) | others
