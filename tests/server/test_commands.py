import socket
from types import SimpleNamespace

import pytest

from scorekeeper import network
from scorekeeper.config import Settings
from scorekeeper.server.run import announcement
from tests.support.api import CASES, Api
from tests.support.commands import run


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["9 9 9 9", "6 6 7 7 8 8"], 0, "Legal. Both are Combo Busters"),
        (["8S", "8C"], 1, "Not legal."),
        (["9 9 9"], 1, "With --triples the verdict is the opposite"),
        (["9 9 9", "--triples"], 0, "may be led"),
        (["8X"], 2, "“8X” is not a card"),
        (["8", "8"], 2, "the suit decides"),
    ],
)
def test_the_referee_exits_0_1_or_2(arguments, code, words):
    assert words in run("referee", *arguments, code=code)


def test_import_prints_totals_and_links_and_groups_lists_them(new_database, new_app):
    database = new_database()
    printed = run("import", CASES / "sheets" / "european_excel.csv", "--database", database)
    assert "Cambio, 3 rounds: Ann 19, Bo 34, Zoë 27" in printed
    link = next(word for word in printed.split() if "/m/" in word)
    assert Api.of(new_app(database)).client.get(link).status_code == 200
    assert "Ann, Bo and Zoë" in run("groups", env={"SCOREKEEPER_DATABASE": database})


def test_a_busy_port_gets_a_plain_message(new_database):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        printed = run("--host", "127.0.0.1", "--port", port, "--database", new_database(), code=1)
    assert f"Port {port} is already in use" in printed


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--workers", "2"], "SQLite serves from one process"),
        (["--database", "scores.db"], "The database address cannot be read"),
        (["--database", "sqlite:////no/such/folder/scores.db"], "The database cannot be opened"),
        (["--public-url", "scores.example.org"], "--public-url must be like"),
    ],
)
def test_a_wrong_setting_gets_a_plain_message(new_database, flags, words):
    assert words in run(
        "serve", "--host", "127.0.0.1", "--port", 0, "--database", new_database(), *flags, code=1
    )


def test_by_default_it_says_that_it_listens_on_the_network_and_shows_a_code(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.1.1",
        "wlan0": "10.0.0.5",
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    said = announcement(Settings(), "scores.db")
    assert "listens on your local network" in said
    assert "open http://10.0.0.5:8000\n" in said
    assert len(said.splitlines()) > 15
    assert "Only this computer" in announcement(Settings(host="127.0.0.1"), "scores.db")


def test_no_id_reaches_the_servers_output(serve):
    server = serve()
    api = Api.at(server.url)
    match = api.play(api.start(), 1, 9, 5)
    api.client.get(match["url"])
    server.process.terminate()
    assert match["id"] not in server.process.stdout.read() + server.log
