"""A first visit to the static site over a slow line, beside the site of the last release."""

import gzip
import mimetypes
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support.phone import CHROMIUM_FLAGS
from tests.support.programs import ROOT, chromium_path
from tests.support.releases import LAST_RELEASE, checked_out

LATENCY_SECONDS = 0.15
MOST_OF_EARLIER_TIME = {10: 0.85}
"""The goal for getting ready, by the line's megabits a second."""
SAMPLES = int(os.environ.get("SAMPLES", 3))
PACKET_BYTES = 8192
WAKE = """async () => {
  const began = performance.now();
  await (await fetch(document.documentElement.dataset.root + "csrf-token")).json();
  return (performance.now() - began) / 1000;
}"""


@contextmanager
def slow_host(folder, megabits):
    """Chromium's own throttle does not reach a worker, so the host is slow instead.

    All answers share one line. As on GitHub Pages, text is compressed and kept for ten minutes.
    """
    line, free_at = threading.Lock(), 0.0

    def wait_for_the_line(size):
        nonlocal free_at
        with line:
            done_at = free_at = max(free_at, time.monotonic()) + size * 8 / (megabits * 1e6)
        time.sleep(max(done_at - time.monotonic(), 0))

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def do_GET(self):
            path = folder / (self.path.partition("?")[0].lstrip("/") or "index.html")
            body = path.read_bytes() if path.is_file() else b""
            time.sleep(LATENCY_SECONDS)
            self.send_response(200 if body else 404)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/plain")
            self.send_header("Cache-Control", "max-age=600")
            if path.suffix not in (".bin", ".png"):
                body = gzip.compress(body)
                self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            for at in range(0, len(body), PACKET_BYTES):
                packet = body[at : at + PACKET_BYTES]
                wait_for_the_line(len(packet))
                self.wfile.write(packet)

        def handle(self):
            with suppress(ConnectionError):  # the browser has closed
                super().handle()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def write_sites(scratch):
    """This checkout's site, and the earlier release's."""
    release = checked_out(LAST_RELEASE, scratch / "release")
    for name, source in (("now", ROOT), ("earlier", release)):
        command = [sys.executable, "-m", "scorekeeper", "site", scratch / name]
        subprocess.run(command, cwd=source, check=True, stdout=subprocess.DEVNULL)
    return scratch / "now", scratch / "earlier"


def visit(playwright, site, megabits):
    """Seconds until a name is typed, having tapped Cambio on Home, until the phone is ready, and
    to wake.
    """
    with slow_host(site, megabits) as address, tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium_path(), args=CHROMIUM_FLAGS
        )
        context.set_default_timeout(180_000)
        page = context.pages[0]
        page.wait_for_timeout(1000)  # until the browser has finished opening the tab
        began, seconds = time.perf_counter(), {}
        page.goto(address, wait_until="commit")
        page.click(".game >> text=Cambio")
        page.get_by_label("Player 1").fill("Ann")
        seconds["typed"] = time.perf_counter() - began
        page.wait_for_function("() => document.documentElement.dataset.offline")
        seconds["ready"] = time.perf_counter() - began
        page.wait_for_timeout(3000)  # for the part that reads files
        tools = context.new_cdp_session(page)
        tools.send("ServiceWorker.enable")
        wakings = []
        for _ in range(15):
            tools.send("ServiceWorker.stopAllWorkers")
            wakings.append(page.evaluate(WAKE))
        seconds["waking"] = median(wakings)
        context.close()
        return seconds


def beside_an_earlier_site():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        sites = write_sites(Path(scratch))
        for megabits, most in MOST_OF_EARLIER_TIME.items():
            turns = [[visit(playwright, site, megabits) for site in sites] for _ in range(SAMPLES)]
            now, earlier = (
                {step: median(each[step] for each in visits) for step in visits[0]}
                for visits in zip(*turns, strict=True)
            )
            typed = now["typed"]
            yield f"a name typed, at {megabits} Mbit/s", f"{typed:.1f} s", "within 2 s", typed <= 2
            for step in ("ready", "waking"):
                share = now[step] / earlier[step]
                text = f"{now[step]:.2f} s, {share:.2f}× the last release"
                yield f"{step}, at {megabits} Mbit/s", text, f"at most {most}×", share <= most
