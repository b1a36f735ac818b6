"""Long jobs on one group, and how long another table's save waits for them."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from statistics import median

from benchmarks.harness import PLAYERS, Client, serving
from benchmarks.history import sheet


def beside_a_table(client, method, path, body):
    """The job's answer and milliseconds, and those of the slowest save at another table."""
    other, done = Client(client.process, client.port), threading.Event()
    match = other.start()

    def keep_saving():
        numbers, times = count(1), []
        while not done.wait(0.05):
            times.append(other.save_by_api(match, next(numbers)))
        return max(times, default=0)

    with ThreadPoolExecutor(1) as pool:
        slowest = pool.submit(keep_saving)
        try:
            answer, took = client.send(method, path, body)
        finally:
            done.set()
    return json.loads(answer), took, slowest.result()


def export_and_merge(matches):
    with serving() as client:
        scores = sheet(matches, PLAYERS[:2], 1)
        answer, _ = client.send("POST", "/api/v1/imports?scores=points", scores)
        group = json.loads(answer)["group"]
        client.start(["Bobby", "Cy"], group=group)
        path = f"/api/v1/groups/{group}"
        export = median(client.time("GET", f"{path}/export.json") for _ in range(5))
        merge = json.dumps({"keep": "Bobby", "merge": "Bo"}).encode()
        return export, *beside_a_table(client, "POST", f"{path}/merges", merge)[1:]


def long_jobs():
    with serving() as client:
        _, _, wait = beside_a_table(client, "POST", "/api/v1/imports", sheet(11_350, PLAYERS))
    yield "a save, beside an import of 11,350 rounds", f"{wait:.0f} ms", "within 1 s", wait < 1000
    small, large = export_and_merge(2000), export_and_merge(20_000)
    for what, tenth, whole in zip(("exporting", "merging a player in"), small, large, strict=False):
        text = f"{whole / 1000:.1f} s, {whole / tenth:.1f}× a tenth of them"
        yield f"{what} 20,000 matches", text, "10×, within a tenth", whole / tenth <= 11
    yield "a save, beside that merge", f"{large[2] / 1000:.1f} s", "", None
