"""What a phone shows is current or says that it is not, also across an upgrade."""

import os
import shutil

from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.programs import ROOT, eventually

OFFLINE = ("--offline", "on")


def bos_hands(api, match):
    return [played["hands"]["Bo"] for played in api.get(match)["rounds"]]


def test_pages_catch_up_or_say_that_they_have_not(serve, new_phone):
    server = serve(None, *OFFLINE)
    api, phone = Api.at(server.url), new_phone(secure=True, at=server)
    match = api.start()
    phone.open(match["url"]).gets_ready().open(match["url"])

    for number, page in enumerate(["/", f"/g/{match['group']}/history"] * 2):
        phone.page.goto("about:blank")
        api.group(match, "PATCH", "", {"name": f"Name {number}"})
        phone.open(page).sees(f"Name {number}")

    # The worker has kept the board from before this round, and shows it while Python wakes.
    phone.open(match["url"])
    server.stop()
    phone.enter_totals(1, 9, 5)
    phone.sees("Round 2", "#stage")
    phone.page.evaluate("localStorage.removeItem('board')")
    phone.page.add_init_script("""addEventListener("DOMContentLoaded", () => {
      if (document.body.inert) sessionStorage.setItem("kept", document.body.textContent);
    })""")
    tools = phone.context.new_cdp_session(phone.page)
    tools.send("ServiceWorker.enable")
    tools.send("ServiceWorker.stopAllWorkers")
    phone.open(match["url"]).sees("Round 2", "#stage")
    assert "Catching up" in phone.page.evaluate("sessionStorage.getItem('kept')")
    phone.enter_totals(2, 8, 5)
    phone.sees("Round 3", "#stage")

    phone.open("/g/" + "A" * 22)
    assert match["id"] not in phone.page.url
    server.start()
    phone.open(match["url"]).has_synced()
    assert bos_hands(api, match) == [9, 8]


def test_a_phone_outlasts_a_new_house_rule_and_then_compares(
    serve, new_phone, new_database, tmp_path
):
    def running(folder):
        return {"cwd": folder, "env": {**os.environ, "PYTHONPATH": str(folder)}}

    server = serve(new_database(), *OFFLINE)
    api, phone = Api.at(server.url), new_phone(secure=True, at=server)
    match = api.start()
    phone.open(match["url"]).gets_ready()
    phone.enter_totals(1, 9, 5)
    phone.has_synced()
    server.stop()
    for number, hands in enumerate([(2, 12, 22), (3, 20, 6)], start=3):
        phone.enter_totals(*hands)
        phone.sees(f"Round {number}", "#stage")

    newer = tmp_path / "new"
    for folder in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / folder, newer / folder)
    rules = newer / "scorekeeper/games/cambio/rules/house_rules.py"
    added = '    hats: Annotated[bool, HouseRule("Hats", "C1", Switch())] = False\n'
    rules.write_text(
        rules.read_text("utf-8").replace("    burn_others:", added + "    burn_others:", 1), "utf-8"
    )
    phone.page.goto("about:blank")
    phone.context.route("**/service-worker.js", lambda route: route.abort())
    phone.context.route("**/runtime/**", lambda route: route.abort())
    server.options = running(newer)
    server.start()
    assert api.play(match, 3, 20, 6)["rules"]["hats"] is False

    phone.open(match["url"]).sees("2 to sync")
    phone.page.reload()
    phone.sees("Round 4", "#stage")
    assert bos_hands(api, match) == [9, 20]

    phone.context.unroute_all()
    phone.page.evaluate("navigator.serviceWorker.ready.then((each) => { each.update(); })")
    expect(phone.page.locator("body")).to_contain_text("Two phones kept", timeout=180_000)
    phone.press("Compare", "Save this sheet")
    eventually(lambda: phone.page.wait_for_timeout(100) or bos_hands(api, match) == [9, 12, 20])
