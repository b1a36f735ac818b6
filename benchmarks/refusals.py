"""Requests that would be costly to read, sent to a server whose memory is capped."""

import http.client
import re
import resource
import threading
import time
from pathlib import Path

from benchmarks.harness import Client, serving
from tests.support.heavy import HEAVY, heavy

CAP = 512 * 2**20
READ_WHOLE = "32 MB of objects, as dense as is read"


def send(client, name):
    path, body, headers = heavy(name)
    connection = http.client.HTTPConnection("127.0.0.1", client.port, timeout=120)
    watcher, health, done = Client(client.process, client.port), [], threading.Event()

    def watch():
        while not done.wait(0.02):
            health.append(watcher.time("GET", "/healthz"))

    (thread := threading.Thread(target=watch)).start()
    began = time.perf_counter()
    connection.request("POST", path, body, headers)
    status = connection.getresponse().status
    took = time.perf_counter() - began
    done.set()
    thread.join()
    return status, took, max(health, default=0)


def peak_megabytes(client):
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def under_a_cap():
    with serving() as client:
        resource.prlimit(client.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        results = {name: send(client, name) for name in HEAVY}
        peak = peak_megabytes(client)
    slowest = max(results.keys() - {READ_WHOLE}, key=lambda name: results[name][1])
    others = [name for name, (status, _, _) in results.items() if status not in (413, 422)]
    took, health = results[slowest][1], max(each[2] for each in results.values())
    outcome = f"not refused: {', '.join(others)}" if others else "all refused"
    what = f"{len(HEAVY)} costly requests, under a 512 MB cap"
    yield what, f"{outcome}; peak {peak:.0f} MB", "all refused", not others
    yield f"the slowest refusal by size ({slowest})", f"{took:.2f} s", "within 1 s", took < 1
    took = results[READ_WHOLE][1]
    yield "refusing 32 MB of JSON that must be parsed", f"{took:.2f} s", "within 1 s", took < 1
    yield "`/healthz` meanwhile, at worst", f"{health:.0f} ms", "", None
