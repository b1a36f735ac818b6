"""Runs on a phone before any other code of ours: makes the downloaded parts importable.

Browsers unpack only gzip. The parts that come after Python has started are xz, a third smaller.
"""

import importlib
import io
import lzma
import os
import sys
import zipfile
import zipimport
from importlib.machinery import ModuleSpec
from pathlib import Path

_PACKAGES, _LATER = "/packages.zip", "/later.zip"


class _Archives:
    """Finds a module even if its package came from another archive, which `sys.path` cannot."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        folder = name.rpartition(".")[0].replace(".", "/")
        for archive in filter(os.path.exists, (_PACKAGES, _LATER)):
            if spec := zipimport.zipimporter(f"{archive}/{folder}").find_spec(name):
                return spec
        return None


def unpack_app() -> None:
    with zipfile.ZipFile(io.BytesIO(_taken("/app.xz"))) as archive:
        archive.extractall("/app")
    sys.path.append("/app")


def import_packages() -> None:
    """Imports all of them now, since a snapshot keeps modules but not files."""
    Path(_PACKAGES).write_bytes(_taken("/packages.xz"))
    sys.meta_path.append(_Archives())
    with zipfile.ZipFile(_PACKAGES) as archive:
        files = [name for name in archive.namelist() if name.endswith(".pyc")]
    for name in files:
        importlib.import_module(name[:-4].removesuffix("/__init__").replace("/", "."))
    os.remove(_PACKAGES)


def _taken(path: str) -> bytes:
    content = lzma.decompress(Path(path).read_bytes())
    os.remove(path)
    return content
