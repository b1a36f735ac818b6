import pytest

from tests.support.api import Api
from tests.support.other_browsers import firefox, webkit
from tests.support.programs import eventually


def short_evening(browser, origin):
    browser.open(f"{origin}/new/cambio")
    browser.run("document.querySelector('[name=name]').value = 'Ann, Bo'")
    browser.tap(".thumb .primary", "#enter", "[data-mode=totals]", "#called-p1")
    browser.tap('[data-total="1"]', '[data-total="9"]', "#pad-go")
    browser.sees("Ann called with 1: right")
    match = {"id": browser.run("return location.pathname").rpartition("/")[2]}
    browser.tap("[data-tab=history]")
    browser.sees("Cambio, 1 match")
    browser.open(f"{origin}/referee?table=8D+8H&play=9S+9C")
    browser.sees("Rule")
    return match


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_short_evening_online_and_another_offline(launch, serve, tmp_path):
    with launch(tmp_path) as browser:
        plain = serve()
        assert Api.at(plain.url).get(short_evening(browser, plain.url))["totals"]["Bo"] == 9

        server = serve(None, "--offline", "on")
        browser.open(server.url)
        browser.until("return document.documentElement.dataset.offline", seconds=240)
        server.stop()
        match = short_evening(browser, server.url)
        browser.sees("2 to sync")
        server.start()
        client = Api.at(server.url).client
        eventually(lambda: client.get(f"/api/v1/matches/{match['id']}").json().get("rounds"))
