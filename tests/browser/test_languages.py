"""Languages in a browser: the scripts' words, narrow screens, and a phone with no signal."""

import pytest
from playwright.sync_api import expect

from tests.support.api import SIX, Api


def speaks(phone, code):
    expect(phone.page.locator("html")).to_have_attribute("lang", code, timeout=30_000)


@pytest.mark.parametrize("code", ["de", "ja", "he"])
def test_the_main_screens_fit_a_narrow_phone(api, new_phone, code):
    cambio, combo = api.play(api.start(), -1, 9, 5), api.start_combo(SIX)
    api.finish(combo, "Ann Bo Cy")
    match, group = f"/m/{cambio['id']}", f"/g/{cambio['group']}"
    phone = new_phone(size=(320, 640), locale=code)
    paths = ["/", "/new/cambio", "/learn", "/referee?game=combo_buster", "/referee?game=cambio"]
    paths += [
        f"/m/{combo['id']}",
        f"{group}/history",
        f"{group}/sessions/1",
        f"{match}/rules",
        match,
    ]
    for path in paths:
        phone.open(path).check_fit()
    speaks(phone, code)
    phone.tap("#enter")
    phone.check_fit()
    assert not {"Round", "Next", "Skip", "entered"} & set(phone.page.inner_text("#pad").split())
    first, second = (phone.page.locator(f"[data-card='{n}']").bounding_box() for n in (2, 3))
    assert first["x"] < second["x"]


def test_two_phones_follow_one_match_live_each_in_its_own_language(api, new_phone):
    match = api.start()
    ann, bo = (new_phone(locale=code).open(f"/m/{match['id']}") for code in ("nl", "es-MX"))
    api.play(match, 1, 9, 5)
    ann.sees("Bo deelt")
    bo.sees("Bo reparte")
    bo.tap("[href='#menu']", "#languages summary", "[lang=fr]")
    speaks(bo, "fr")
    bo.page.wait_for_function("() => !location.search.includes('lang=')")
    speaks(bo.open("/"), "fr")


def test_offline_a_phone_has_its_own_language_and_needs_a_signal_for_another(serve, new_phone):
    server = serve(None, "--offline", "on")
    api = Api.at(server.url)
    board = f"/m/{api.play(api.start(), 1, 9, 5)['id']}"
    phone = new_phone(secure=True, at=server, locale="de").open(f"{board}?lang=nl").gets_ready()
    server.stop()
    phone.open(board).sees("Bo deelt")
    phone.open(f"{board}?lang=es").sees("Bo deelt")
    expect(phone.page.locator("body > [role=alert]")).to_be_visible()
    server.start()
    phone.open(f"{board}?lang=es").sees("Bo reparte")
    server.stop()
    tools = phone.context.new_cdp_session(phone.page)
    tools.send("ServiceWorker.enable")
    tools.send("ServiceWorker.stopAllWorkers")
    phone.open(board).sees("Bo reparte")


def test_in_hebrew_a_games_finishing_order_reads_from_the_right(api, new_phone):
    match = api.finish(api.start_combo(), "Ann Bo Cy Di")
    page = new_phone(locale="he").open(f"/m/{match['id']}").page
    expect(page.locator(".sheet .line").first).to_have_css("direction", "rtl")
