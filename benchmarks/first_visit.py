"""A first visit to the static site over a slow line, beside the site of an earlier release."""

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

EARLIER = "728fbbf"
LATENCY_SECONDS = 0.15
MOST_OF_EARLIER_TIME = {10: 0.6, 1.6: 1}
"""The goal for getting ready, by the line's megabits a second."""
SAMPLES = int(os.environ.get("SAMPLES", 3))
PACKET_BYTES = 8192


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
    release = scratch / "release"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, release], check=True)
    subprocess.run(["git", "checkout", "--quiet", EARLIER], cwd=release, check=True)
    for name, source in (("now", ROOT), ("earlier", release)):
        command = [sys.executable, "-m", "scorekeeper", "site", scratch / name]
        subprocess.run(command, cwd=source, check=True, stdout=subprocess.DEVNULL)
    return scratch / "now", scratch / "earlier"


def visit(playwright, site, megabits):
    """Seconds until a name is typed, having tapped Cambio on Home, and until the phone is ready."""
    with slow_host(site, megabits) as address, tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium_path(), args=CHROMIUM_FLAGS
        )
        context.set_default_timeout(180_000)
        page = context.pages[0]
        page.wait_for_timeout(1000)  # until the browser has finished opening the tab
        began, seconds = time.perf_counter(), {}
        page.goto(address, wait_until="commit")
        page.wait_for_selector("main")
        is_usable_early = page.locator(".game").count() > 0
        for step in ("typed", "ready") if is_usable_early else ("ready", "typed"):
            if step == "ready":
                page.wait_for_function("() => document.documentElement.dataset.offline")
            else:
                page.click(".game >> text=Cambio")
                page.get_by_label("Player 1").fill("Ann")
            seconds[step] = time.perf_counter() - began
        context.close()
        return seconds


def beside_an_earlier_site():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        sites = write_sites(Path(scratch))
        for megabits, most in MOST_OF_EARLIER_TIME.items():
            turns = [[visit(playwright, site, megabits) for site in sites] for _ in range(SAMPLES)]
            now, earlier = (
                {step: median(each[step] for each in visits) for step in ("typed", "ready")}
                for visits in zip(*turns, strict=True)
            )
            text = f"{now['typed']:.1f} s; at {EARLIER}, {earlier['typed']:.1f} s"
            yield f"a name typed, at {megabits} Mbit/s", text, "within 2 s", now["typed"] <= 2
            share = now["ready"] / earlier["ready"]
            text = f"{now['ready']:.1f} s, {share:.2f}× the {earlier['ready']:.1f} s of {EARLIER}"
            yield f"ready, at {megabits} Mbit/s", text, f"at most {most}×", share <= most
