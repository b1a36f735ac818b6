"""Earlier releases, taken from git so that they can be run beside this one."""

import io
import shutil
import subprocess
import tarfile

from tests.support.programs import ROOT, need

LAST_RELEASE = "9c09035"


def checked_out(commit, folder):
    need(shutil.which("git"), "Install git.")
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    need(archive.returncode == 0, "It needs git, and the project's history: git fetch --unshallow")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder
