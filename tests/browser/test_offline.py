"""The whole app in the service worker, with the server really stopped."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.api import SIX, THREE, Api, content_of
from tests.support.phone import CHROMIUM_FLAGS, Phone
from tests.support.programs import ROOT, chromium_path, eventually, static_host

HOLD_BACK_ONE_LOAD = """if (!localStorage.wasHeld) {
  localStorage.wasHeld = "yes";
  addEventListener("load", (event) => event.stopImmediatePropagation(), { once: true });
}"""
WAKE_FROM_SNAPSHOT = """startPyodide({}, true).then(
  (woken) => woken.runPython(`import sys; "${ENTRY}" in sys.modules`), ({ message }) => message)"""
CUT_SNAPSHOT_SHORT = """keptPart(SNAPSHOT).then((kept) => kept.blob())
  .then((whole) => keepPart(SNAPSHOT, whole.slice(0, -1)))"""
OFFLINE = ("--offline", "on")


@pytest.fixture
def lasting_phone(browser, tmp_path):
    """Each call restarts the browser, on the same storage."""
    phones = []

    def start(origin):
        for old in phones:
            old.context.close()
        launch = partial(
            browser.browser_type.launch_persistent_context,
            tmp_path / "profile",
            executable_path=chromium_path(),
            args=CHROMIUM_FLAGS,
        )
        phones.append(Phone(None, origin, context=launch))
        return phones[-1]

    yield start
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


def begin_an_evening(phone, home="/"):
    phone.open(home).tap(".game >> text=Cambio")
    phone.type(*THREE)
    phone.press("Start")
    phone.enter_totals(1, 9, 5)
    phone.sees("Ann called with 1: right")
    phone.enter_totals(7, 30, 5)
    phone.sees("Round 3", "#stage")
    phone.tap("#r2p2")
    phone.totals(29)
    phone.press("Save")
    phone.sees("Corrected round 2")


def end_the_evening(phone):
    phone.open("/scores").tap("#r1p1")
    phone.press("Delete round")
    phone.press("Undo deleting round 1")
    phone.sees("Round 3", "#stage")
    for number in (3, 4):
        phone.sees(f"Round {number}", "#stage")
        phone.enter_totals(2, 28, 6)
    phone.sees("Ann wins")
    phone.press("Rematch")
    phone.sees("Round 1", "#stage")
    phone.open("/").press("Play Combo Buster")
    for position, name in enumerate(SIX[3:], start=4):
        phone.page.get_by_label(f"Player {position}").fill(name)
    phone.press("Start")
    for number, order in enumerate(("Ann Bo Cy", "Ed Bo Cy"), start=2):
        phone.finish(order)
        phone.sees(f"Game {number}", "#stage")
    phone.press("History")
    phone.sees("Cambio, 1 match, won by Ann")  # the rematch had no rounds
    return phone.page.url.split("/")[-2]


def matches_of(api, group):
    (session,) = api.call("GET", f"/groups/{group}")["sessions"]
    return [content_of(api.get(match)) for match in session["matches"]]


def test_an_evening_in_flight_mode_syncs_to_what_it_would_have_been_online(
    serve, lasting_phone, new_phone
):
    server = serve(None, *OFFLINE)
    online = new_phone(at=server)
    begin_an_evening(online)
    expected = matches_of(Api.at(server.url), end_the_evening(online))

    phone = lasting_phone(server.url).open("/").gets_ready()
    phone.sees("Works offline")
    phone.check_screen()
    assert phone.in_worker(WAKE_FROM_SNAPSHOT) is True  # or else each waking is a cold start
    server.stop()
    begin_an_evening(phone)
    phone.sees("4 to sync")
    phone.press("Share")
    phone.sees("Scan to take over this match")
    phone = lasting_phone(server.url)
    group = end_the_evening(phone)
    phone.in_worker(CUT_SNAPSHOT_SHORT)
    assert phone.in_worker(WAKE_FROM_SNAPSHOT) == "the snapshot is cut short"
    phone = lasting_phone(server.url)
    phone.open("/referee?mode=type&table=8+8").page.fill("[name=play]", "9 9")
    phone.sees("Rule", "#verdict")
    phone.press("Rules")
    phone.sees("Set up")

    server.start()
    phone.has_synced()
    assert matches_of(Api.at(server.url), group) == expected
    phone.open("/scores").press("Share")
    phone.sees("Scan to join")


def test_two_phones_apart_and_then_together(serve, new_phone):
    server = serve(None, *OFFLINE)
    api = Api.at(server.url)
    match = api.start()
    ann, bo = (new_phone(secure=True, at=server).open(match["url"]) for _ in range(2))
    for phone in (ann, bo):
        phone.gets_ready()
    ann.enter_totals(1, 9, 5)
    bo.sees("Round 2", "#stage")

    server.freeze()  # a connection that hangs
    for phone, total in ((ann, 10), (bo, 11)):
        for number, hands in enumerate([(2, 8, 7), (3, total, 7)], start=3):
            phone.enter_totals(*hands)
            phone.sees(f"Round {number}", "#stage")
    server.kill()
    bo.page.goto("about:blank")
    bo.context.route("**/sync", lambda route: route.abort())
    server.start()
    ann.has_synced()

    # The news comes after the board is drawn, and before the page listens to its worker.
    bo.page.add_init_script(HOLD_BACK_ONE_LOAD)
    bo.open(match["url"]).page.wait_for_timeout(1000)
    bo.context.unroute("**/sync")
    eventually(lambda: bo.page.wait_for_timeout(100) or bo.in_worker("sync()"))
    bo.page.evaluate("dispatchEvent(new Event('load'))")
    bo.sees("Two phones kept this match")
    bo.sees("11", "#r3p2")
    bo.press("Compare")
    bo.sees("The same on both")
    bo.check_screen()
    assert [played["hands"]["Bo"] for played in api.get(match)["rounds"]] == [9, 8, 10]
    bo.press("This phone")
    bo.sees("28", "#totals")
    bo.press("Save this sheet")
    ann.sees("11", "#r3p2")

    # A second tab, a killed worker, and then no room to store anything.
    server.stop()
    tab = bo.context.new_page()
    tab.goto(match["url"])
    tools = bo.context.new_cdp_session(bo.page)
    tools.send("ServiceWorker.enable")
    tools.send("ServiceWorker.stopAllWorkers")
    bo.enter_totals(4, 12, 7)
    expect(tab.locator("#stage")).to_contain_text("Round 5")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": server.url, "quotaSize": 1})
    bo.page.wait_for_timeout(31_000)  # Chromium goes on for 30 seconds with the quota that it knew
    bo.enter_totals(4, 13, 7)
    bo.sees("storage is full")
    server.start()
    eventually(lambda: bo.page.wait_for_timeout(100) or len(api.get(match)["rounds"]) == 5, 40)


def test_news_renews_a_page_unless_it_was_used_however_early(serve, new_phone):
    phone = new_phone(secure=True, at=serve(None, "--offline", "on")).open("/").gets_ready()

    def bring_news():
        phone.page.wait_for_selector("#sync", state="attached")
        phone.in_worker("announce({ newsAt: Date.now() })")

    phone.open("/new/cambio")
    with phone.page.expect_navigation():
        bring_news()

    phone.page.add_init_script("""addEventListener("DOMContentLoaded", () => {
      const field = document.querySelector("[name=name]");
      field.dispatchEvent(new Event("pointerdown", { bubbles: true }));
    })""")
    phone.open("/new/cambio").page.evaluate("window.isSamePage = true")
    bring_news()
    phone.sees("Newer scores have arrived")
    assert phone.page.evaluate("window.isSamePage")


def test_an_upgrade_keeps_the_commands_that_wait(serve, lasting_phone, tmp_path):
    release = tmp_path / "release"
    for folder in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / folder, release / folder)
    server = serve(None, *OFFLINE, cwd=release, env={**os.environ, "PYTHONPATH": str(release)})
    phone = lasting_phone(server.url).open("/").gets_ready()
    server.stop()
    begin_an_evening(phone)
    match = {"id": phone.page.url.rpartition("/")[2]}
    board = release / "templates" / "match" / "board.html"
    board.write_text(board.read_text("utf-8").replace("Tap to fix", "Newer"), "utf-8")
    phone.context.route("**/sync", lambda route: route.fulfill(json={"status": "Log in"}))
    server.start()
    phone.page.evaluate("navigator.serviceWorker.ready.then((each) => { each.update(); })")
    expect(phone.page.locator("body")).to_contain_text("Newer", timeout=120_000)
    server.stop()

    phone = lasting_phone(server.url).open("/scores")
    phone.sees("Newer")
    phone.sees("4 to sync")
    server.start()
    phone.has_synced()
    assert Api.at(server.url).get(match)["totals"]["Bo"] == 38


def test_under_save_data_it_asks_first_and_a_cut_download_goes_on(serve, new_phone):
    phone, fetched = new_phone(secure=True, at=serve(None, *OFFLINE)), []

    def cut_once(route):
        fetched.append(route.request.url)
        return route.abort() if len(fetched) == 3 else route.continue_()

    phone.context.route("**/runtime/*.bin", cut_once)
    phone.page.add_init_script(
        "Object.defineProperty(navigator.connection, 'saveData', {value: true})"
    )
    phone.open("/").sees("Your phone is set to save data")
    assert fetched == []
    phone.press("Download it now")
    phone.gets_ready()
    assert [url for url in set(fetched) if fetched.count(url) > 1] == [fetched[2]]

    # With its runtime lost, the server does everything as before.
    phone.in_worker(
        "keepPart(PART_NAMES.script, 'throw new Error()').then(() => { waking = null; })"
    )
    begin_an_evening(phone)
    phone.open("/").sees("This browser could not get ready")


def test_the_static_site_under_a_path(lasting_phone, api, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "scorekeeper", "site", tmp_path / "www" / "cards"], check=True
    )
    with static_host(tmp_path / "www") as origin:
        lasting_phone(origin).open("/cards/").gets_ready().sees("Ready to play with no signal")
    phone = lasting_phone(origin)
    begin_an_evening(phone, "/cards/")
    phone = lasting_phone(origin).open("/cards/scores")
    phone.press("Session totals")
    with phone.page.expect_download() as backup:
        phone.tap("text=Save a backup")
    export = json.loads(backup.value.path().read_text("utf-8"))
    assert api.call("POST", "/imports", export, 201)["matches"][0]["totals"]["Bo"] == 38

    # An installed iPhone app shares the file instead.
    phone.page.evaluate(
        """() => Object.assign(navigator, { standalone: true,
             share: async ({ files }) => { window.shared = await files[0].text(); } }) && 0"""
    )
    phone.tap("text=Save a backup")
    assert json.loads(phone.page.wait_for_function("() => window.shared").json_value()) == export
