"""Installed outside the checkout, the app does its main job."""

import os
import shutil
import subprocess
import sys
import venv

import pytest

from tests.support.api import Api
from tests.support.programs import ROOT, need


def check(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def wheel(folder):
    check(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they stand, committed or not."""
    git = need(shutil.which("git"), "Install git: apt install git")
    check(git, "init", "--quiet", folder)
    here = (git, "--git-dir", folder / ".git", "--work-tree", ROOT)
    check(*here, "add", "--all")
    check(
        *here, "-c", "user.name=tests", "-c", "user.email=tests@localhost", "commit", "-qm", "Test"
    )
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_match_is_played_and_is_still_there_after_a_restart(source, tmp_path, serve):
    venv.create(tmp_path / "venv", symlinks=os.name != "nt", with_pip=True)
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    check(programs / "python", "-m", "pip", "install", "--quiet", source(tmp_path / "source"))
    folders = ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
    home = {**os.environ, **dict.fromkeys(folders, str(tmp_path / "home"))}
    home.pop("PYTHONPATH", None)
    assert check(programs / "scorekeeper", "--version", cwd=tmp_path).startswith("scorekeeper ")

    server = serve("", command=[programs / "scorekeeper"], cwd=tmp_path, env=home)
    api = Api.at(server.url)
    match = api.play(api.start(), "A 2", 90, "9")
    server.stop()
    server.start()
    assert "Ann wins" in api.client.get(match["url"]).text
    for path in ("/", "/rules", "/referee", "/service-worker.js", "/favicon.ico"):
        assert api.client.get(path).status_code == 200
    assert list((tmp_path / "home").rglob("scorekeeper.db"))
