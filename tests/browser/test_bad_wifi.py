import psutil
import pytest
from playwright.sync_api import expect

from tests.support.api import SIX, Api


def points_of(api, match, player="Bo"):
    return [played["points"][player] for played in api.get(match)["rounds"]]


@pytest.fixture
def match(api):
    return api.start()


@pytest.fixture
def scorer(phone, match):
    return phone.open(f"/m/{match['id']}")


def test_three_rounds_wait_in_order_and_are_stored_once(api, match, scorer):
    scorer.context.set_offline(True)
    for points in (10, 11, 12):
        scorer.enter_totals(1, points, 5)
    scorer.sees("Round 3 is waiting")
    assert "33" not in scorer.page.inner_text("main")  # no total that could be wrong
    scorer.check_screen()
    assert points_of(api, match) == []
    scorer.context.set_offline(False)
    scorer.has_nothing_waiting()
    assert points_of(api, match) == [10, 11, 12]


def test_a_round_that_waits_follows_its_match_into_another(api, match, phone):
    api.play(match, 1, 10, 5)
    later = api.start(group=match["group"])
    scorer = phone.open(f"/m/{later['id']}")
    scorer.context.set_offline(True)
    scorer.enter_totals(1, 11, 5)
    scorer.sees("Round 1 is waiting")
    api.on(match, "POST", "/absorb", {"match": later["id"]})
    scorer.context.set_offline(False)
    scorer.press("Add as round 2")
    scorer.has_nothing_waiting()
    assert points_of(api, match) == [10, 11]


def test_the_queue_moves_along_offline(api, phone):
    match = api.start_combo(SIX)
    phone.open(f"/m/{match['id']}").context.set_offline(True)
    for order in ("Ann Bo Cy", "Ed Bo Cy", "Fay Ed Cy"):
        phone.finish(order)
    phone.sees("Next: Ann Then Bo")
    phone.context.set_offline(False)
    phone.has_nothing_waiting()
    assert [played["loser"] for played in api.get(match)["rounds"]] == ["Di", "Ann", "Bo"]


def test_own_hands_for_three_rounds_wait_for_the_table_to_catch_up(api, phone):
    match = api.start(["Ann", "Bo"])
    phone.join(match, "Bo").context.set_offline(True)
    for card in ("7", "8", "9"):
        if card != "7":
            phone.press("Your hand")
        phone.cards(card)
        phone.press("Send")
    phone.context.set_offline(False)
    for number in (1, 2, 3):
        phone.sees("Waiting for Ann")
        api.hand(match, number, "Ann", 1, called=True)
        phone.sees(f"Round {number + 1}", "#stage")
    assert points_of(api, match) == [7, 8, 9]


def test_a_response_lost_after_the_commit_saves_once(api, match, new_phone):
    phone, lost = new_phone(secure=True, service_workers="block").open(f"/m/{match['id']}"), []

    def lose_the_answer(route):
        lost.append(route.fetch().status)
        route.abort()

    phone.enter_totals(1, 9, 5)
    phone.sees("Round 2", "#stage")
    phone.page.route("**/rounds", lose_the_answer, times=1)
    phone.enter_totals(1, 10, 5)
    phone.has_nothing_waiting()
    phone.page.route("**/undo*", lose_the_answer, times=1)
    phone.tap("#undo")
    phone.has_nothing_waiting()
    assert (lost, points_of(api, match)) == ([200, 200], [9])


def test_the_server_restarts_mid_round(api, match, server, new_phone):
    bo = new_phone().join(match, "Bo")
    api.hand(match, 1, "Ann", 3, called=True)
    server.kill()
    bo.cards("7")
    bo.press("Send")
    bo.sees("is waiting")
    server.start()
    bo.sees("Waiting for Cy")
    api.hand(match, 1, "Cy", 9)
    bo.sees("Ann called with 3: right")


def test_a_refused_round_comes_back_for_correction_and_holds_those_behind_it(api, match, scorer):
    scorer.context.set_offline(True)
    scorer.enter_totals(-1, -2, 5)
    scorer.enter_totals(1, 11, 5)
    scorer.context.set_offline(False)
    scorer.sees("Round 1 was not saved. The hands of Ann and Bo cannot all be right")
    scorer.page.reload()
    assert points_of(api, match) == []
    scorer.press("Fix it")
    scorer.tap("#row-p2", '[data-total="2"]', "#pad-go")
    scorer.has_nothing_waiting()
    assert points_of(api, match) == [2, 11]


def test_a_waiting_round_outlives_the_page_the_cookie_and_the_link(api, match, scorer):
    scorer.page.route("**/rounds", lambda route: route.abort())
    scorer.enter_totals(1, 9, 5)
    scorer.open("/").sees("An entry on this phone is not saved yet")
    renewed = api.group(match, "POST", "/links")["sessions"][0]["matches"][0]
    scorer.open(f"/m/{renewed['id']}").context.clear_cookies()
    scorer.page.unroute("**/rounds")
    scorer.has_nothing_waiting()
    assert points_of(api, renewed) == [9]


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's limits on a process")
def test_a_disk_that_takes_no_more_keeps_the_entry_on_the_phone(serve, new_phone):
    server = serve()
    api, process = Api.at(server.url), psutil.Process(server.process.pid)
    match, room = api.start(), process.rlimit(psutil.RLIMIT_FSIZE)
    phone = new_phone(at=server).open(f"/m/{match['id']}")
    process.rlimit(psutil.RLIMIT_FSIZE, (1000, room[1]))
    phone.enter_totals(1, 9, 5)
    phone.sees("Round 1 is waiting on this phone. The server cannot reach its database")
    process.rlimit(psutil.RLIMIT_FSIZE, room)
    phone.has_nothing_waiting()
    assert points_of(api, match) == [9]


def test_an_update_never_disturbs_the_pad(api, match, scorer):
    scorer.tap("#enter")
    scorer.cards("7 8")
    scorer.page.focus('[data-card="9"]')
    api.hand(match, 1, "Bo", "4")
    scorer.sees("4", "#row-p2")
    scorer.sees("15", "#row-p1")
    expect(scorer.page.locator('[data-card="9"]')).to_be_focused()


def test_a_round_played_past_the_end_can_go_into_the_rematch(api, match, scorer):
    api.play(match, 1, 9, 5)
    scorer.sees("Round 2", "#stage")
    scorer.context.set_offline(True)
    scorer.enter_totals(1, 11, 5)
    api.table(match, ended=True)
    rematch = api.on(match, "POST", "/rematch", status=201)
    scorer.context.set_offline(False)
    scorer.press("Save in the rematch")
    scorer.sees("Round 2 · to 88")
    assert (points_of(api, match), points_of(api, rematch)) == ([9], [11])


def test_scripts_that_come_later_may_fail_to_come(api, match, phone):
    for script in ("offline.js", "picture.js"):
        phone.context.route(f"**/{script}", lambda route: route.abort())
    phone.open(api.play(match, 1, 90, 5)["url"]).press("Share a picture")
    phone.sees("No connection. Reload to try again.")
    assert phone.errors == []
