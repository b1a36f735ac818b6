"""Sets up `.venv` in the project's folder, once, and runs a command in it."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
LOCK = ROOT / "scripts" / "requirements.lock"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(extra=None):
    """Installs again only when `pyproject.toml` or the lock file has changed."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is how an older Python finds out)
        sys.exit("Scorekeeper needs Python 3.11 or newer.")
    stamp = FOLDER / f"installed-{extra or 'app'}"
    recipe = (ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes() + bytes(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {FOLDER}. This happens once.", file=sys.stderr)
    venv.create(FOLDER, with_pip=True)
    target = f"{ROOT}[{extra}]" if extra else ROOT
    pinned = ["--constraint", LOCK] if extra else []
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", *pinned, "--editable", target]):
        sys.exit("The install failed, for the reason above.")
    stamp.write_text(wanted)


def run_module(*arguments):
    command = [str(PYTHON), "-m", *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the child too
    sys.exit(subprocess.call(command))
