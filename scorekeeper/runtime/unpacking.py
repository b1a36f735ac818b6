"""Runs on a phone before any other code of ours: makes the downloaded parts importable.

Browsers unpack only gzip. The parts that come after Python has started are xz, a third smaller.
"""

import importlib
import lzma
import os
import shutil
import sys
import zipfile
import zipimport
from importlib.machinery import ModuleSpec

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
    _decompress("/app.xz", "/app.zip")
    with zipfile.ZipFile("/app.zip") as archive:
        archive.extractall("/app")
    os.remove("/app.zip")
    sys.path.append("/app")


def import_packages() -> None:
    """Imports all of them now, since a snapshot keeps modules but not files."""
    _decompress("/packages.xz", _PACKAGES)
    sys.meta_path.append(_Archives())
    with zipfile.ZipFile(_PACKAGES) as archive:
        files = [name for name in archive.namelist() if name.endswith(".pyc")]
    for name in files:
        importlib.import_module(name[:-4].removesuffix("/__init__").replace("/", "."))
    os.remove(_PACKAGES)


def _decompress(source: str, target: str) -> None:
    """From file to file, since files take none of the memory that a snapshot must keep."""
    with lzma.open(source) as packed, open(target, "wb") as unpacked:
        shutil.copyfileobj(packed, unpacked)
    os.remove(source)
