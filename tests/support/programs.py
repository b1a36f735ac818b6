"""Outside programs that some tests need, and the servers that they start on 127.0.0.1."""

import glob
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest

ROOT = Path(__file__).resolve().parents[2]
DATABASES = ["sqlite", "postgresql"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX signals or limits.")


def need(found, how):
    """In CI a missing program fails the test. Elsewhere it skips, saying how to get it."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(how)
    return found


def chromium_path():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Server:
    """`scorekeeper serve` in a process of its own."""

    def __init__(self, database, *flags, command=(sys.executable, "-m", "scorekeeper"), **options):
        self.arguments = [*command, "serve", "--host", "127.0.0.1", "--database", database, *flags]
        quiet = {"SCOREKEEPER_RATE_LIMIT": "off", "SCOREKEEPER_OFFLINE": "off"}
        self.options = {"env": {**os.environ, **quiet}, **options}
        self.port = 0
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [*self.arguments, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            **self.options,
        )
        found = re.search(r"http://127.0.0.1:(\d+)", self.process.stdout.readline())
        assert found, self.log
        self.url, self.port = found[0], int(found[1])
        assert httpx.get(f"{self.url}/healthz", timeout=60).status_code == 200

    def kill(self):
        self.process.kill()
        return self.stop()

    def freeze(self):
        psutil.Process(self.process.pid).suspend()

    def stop(self):
        if self.process.poll() is None:
            # Windows cannot send Ctrl-C to one process.
            self.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        code = self.process.wait(30)
        self.process.stdout.close()
        return code

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()


@contextmanager
def static_host(folder):
    port = free_port()
    command = [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", folder, str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as host:
        try:
            eventually(lambda: is_listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            host.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    """A throwaway cluster."""

    def __init__(self):
        places = [*sorted(glob.glob("/usr/lib/postgresql/*/bin/pg_ctl")), shutil.which("pg_ctl")]
        found = next(filter(None, places), None)
        self.bin = Path(need(found, "Install PostgreSQL: apt install postgresql")).resolve().parent
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="scorekeeper-pg-")), free_port()
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "scores", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()

    def _run(self, program, *arguments):
        command = [self.bin / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "fast")

    def remove(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-w", "-m", "immediate")  # nothing need be written first
        shutil.rmtree(self.folder)

    def new_database(self):
        name, server = f"test_{uuid.uuid4().hex}", f"postgresql://scores@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"
