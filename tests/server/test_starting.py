import io
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
import zxingcpp
from PIL import Image

from scorekeeper import network
from scorekeeper.config import Settings
from scorekeeper.model.verdict import SetupError
from scorekeeper.server.run import announcement
from tests.support.api import Api
from tests.support.programs import ROOT, posix_only

ROUTES = {
    "linux": "Iface\tDestination\nen0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0\n",
    "darwin": "   route to: default\n    gateway: 10.0.0.1\n  interface: en0\n",
    "win32": "          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.5     35\r\n",
}


@pytest.fixture
def machine(monkeypatch):
    """A Mac with a virtual machine, a cable to a printer, and Wi-Fi."""
    addresses = {"bridge100": "192.168.64.1", "en5": "192.168.7.2", "en0": "10.0.0.5"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_routing_table", lambda: ROUTES[sys.platform])


@pytest.mark.parametrize("platform", ROUTES)
def test_the_default_route_is_read_as_each_system_gives_it(platform):
    assert network.default_routes(platform, ROUTES[platform]) in (["en0"], ["10.0.0.5"])


def test_the_default_route_comes_first_and_the_others_are_offered(machine, new_app):
    said = announcement(Settings(), "scores.db")
    assert "open http://10.0.0.5:8000\n" in said
    assert said.index("try http://192.168.7.2:8000") < said.index("try http://192.168.64.1:8000")
    app = new_app()
    share, client = f"/m/{Api.of(app).start()['id']}/share", app.test_client()
    assert 'value="http://10.0.0.5:8000/g/' in client.get(share).text
    assert (
        'value="http://192.168.7.2:8000/g/'
        in client.get(f"{share}?at=http://192.168.7.2:8000").text
    )
    assert "elsewhere.test" not in client.get(f"{share}?at=http://elsewhere.test").text


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_the_code_can_be_scanned_from_a_pipe_that_is_not_utf_8(machine, monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    said = announcement(Settings(), "scores.db").encode(encoding).decode(encoding)
    rows = [line[::2] for line in said.splitlines() if line[0] in "#█"]
    picture = Image.new("L", (len(rows[0]), len(rows)))
    picture.putdata([0 if mark == " " else 255 for row in rows for mark in row])
    (found,) = zxingcpp.read_barcodes(picture.resize((400, 400), Image.Resampling.NEAREST))
    assert found.text == "http://10.0.0.5:8000"


@pytest.mark.parametrize("typed", ["localhost", "127.0.0.9/8", "10.0.0.1, LOCALHOST"])
def test_a_proxy_is_trusted_however_it_is_written(serve, typed):
    api = Api.at(serve(None, "--trust-proxy", typed).url)
    assert api.start(headers={"X-Forwarded-Proto": "https"})["url"].startswith("https://")


@pytest.mark.parametrize("typed", ["caddy", "127.0.0.1:80", "10.0.0.0/33"])
def test_a_proxy_that_is_no_address_is_refused(typed):
    with pytest.raises(SetupError, match="bad_proxy"):
        Settings(trust_proxy=typed)


@posix_only
def test_set_up_links_the_interpreter_and_replaces_anothers(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    python = tmp_path / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text("#!/bin/sh\necho another")
    python.chmod(0o755)
    script = "import environment as e, subprocess; subprocess.call = lambda _: 0; e.prepare()"

    def set_up(recipe):
        (tmp_path / "pyproject.toml").write_text(recipe)
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path / "scripts", check=True)

    set_up("first")
    assert (python.is_symlink(), python.resolve()) == (True, type(python)(sys.executable).resolve())
    with subprocess.Popen([python, "-c", "input()"], stdin=subprocess.PIPE) as running:
        made = os.lstat(python).st_mtime_ns
        set_up("second")
        running.communicate(b"\n")
    assert (running.returncode, os.lstat(python).st_mtime_ns) == (0, made)
