"""What a secure origin adds: a service worker, an icon, and a screen that stays on."""

import os
import shutil

from tests.support.api import Api
from tests.support.programs import ROOT, eventually


def wait_for_worker(phone):
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")


def test_the_last_scoreboard_the_pad_and_the_rules_open_with_no_server(serve, new_phone):
    server = serve()
    api = Api.at(server.url)
    match = api.start()
    phone = new_phone(secure=True, at=server).open(f"/m/{match['id']}")
    wait_for_worker(phone)
    api.play(match, 1, 9, 5)
    phone.sees("Round 2")
    server.stop()
    phone.press("Rules")
    phone.sees("Set up")
    phone.open("/").sees("Ann called with 1")
    phone.enter_totals(2, 8, 8)
    phone.sees("Round 2 is waiting")
    server.start()
    phone.has_nothing_waiting()
    assert api.get(match)["totals"]["Bo"] == 17


def test_a_new_release_replaces_the_cached_files(serve, new_phone, tmp_path):
    for folder in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    server = serve(cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(tmp_path)})
    phone = new_phone(secure=True, at=server).open("/m/" + Api.at(server.url).start()["id"])
    wait_for_worker(phone)
    (old,) = (name for name in phone.page.evaluate("caches.keys()") if "pages" in name)
    server.stop()
    with (tmp_path / "static" / "css" / "1-base.css").open("a") as styles:
        styles.write("h1::after { content: 'new'; }")
    phone.open("/rules")  # a scoreboard would reload itself, in the middle of the steps below
    server.start()
    phone.page.reload()
    phone.page.evaluate(
        "navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => 0)"
    )
    eventually(lambda: old not in phone.page.evaluate("caches.keys()"))
    server.stop()
    phone.page.close()  # it reloads itself, at a moment of its own
    page = phone.context.new_page()
    page.goto("/")
    assert (
        page.evaluate("getComputedStyle(document.querySelector('h1'), '::after').content")
        == '"new"'
    )


def test_chromium_finds_it_installable(new_phone):
    phone = new_phone(secure=True).open("/")
    tools = phone.context.new_cdp_session(phone.page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    reasons = {
        error["errorId"]
        for error in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    }
    assert reasons <= {"in-incognito"}


def test_the_screen_stays_awake_until_the_match_is_over(api, new_phone):
    match, phone = api.start(), new_phone(secure=True)
    phone.page.add_init_script(
        """navigator.wakeLock.request = async () =>
             (window.lock = { released: false, release() { this.released = true; } });"""
    )
    phone.open(f"/m/{match['id']}").page.wait_for_function("() => window.lock?.released === false")
    api.play(match, 1, 90, 5)
    phone.sees("Ann wins")
    assert phone.page.evaluate("window.lock.released")
