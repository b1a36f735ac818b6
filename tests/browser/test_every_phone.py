import pytest

from tests.support.api import FOUR


def send(phone, hand, called=False):
    phone.cards(hand)
    if called:
        phone.tap("#pad .called")
    phone.press("Send")


def test_four_phones_and_a_watcher_play_a_match_and_follow_the_rematch(api, new_phone):
    match = api.start(FOUR, rules={"limit": 30})
    ann, bo, cy, di = phones = [new_phone().join(match, name) for name in FOUR]
    watcher = new_phone(size=(1280, 720)).open("/w/" + match["watch_url"][-22:] + "/big")
    assert not ann.page.evaluate("isSecureContext")
    for phone in phones:
        phone.spent()

    di.cards("9")
    send(ann, "A 2", called=True)
    send(bo, "7 10")
    assert (ann.spent(), bo.spent()) == (2 + 2, 2 + 1)
    for screen in (di, watcher):
        screen.sees("Waiting for Cy and Di")
    di.sees("9", "#row-p4")
    di.check_screen()
    ann.tap("#hand-p3")
    send(ann, "8")
    di.press("Send")
    for screen in (*phones, watcher):
        screen.sees("Ann called with 3: right")

    for phone, hand in zip(phones, ("9", "Q Q", "A", "6"), strict=True):
        phone.press("Your hand")
        send(phone, hand)
    bo.sees("Who called Cambio?")
    bo.tap("#caller-p3")
    watcher.sees("Cy wins")
    cy.press("Rematch")
    for screen in (*phones, watcher):
        screen.sees("Round 1 · to 30")
    assert [line["by"] for line in api.on(match, "GET", "/log")["changes"]][:1] == ["Bo’s phone"]


def test_a_second_claim_comes_back_naming_the_first(api, new_phone):
    match = api.start()
    bo = new_phone().join(match, "Bo")
    api.hand(match, 1, "Ann", 3, called=True)
    send(bo, "4", called=True)
    bo.sees("Ann has already claimed the call")
    bo.press("Fix it", "Bo called", "Send")
    bo.sees("Waiting for Cy")


@pytest.mark.parametrize(
    ("choice", "points"), [("Keep theirs", [9]), ("Use mine", [19]), ("Add as round 2", [9, 19])]
)
def test_the_second_entry_for_a_round_sees_both_and_chooses(api, phone, choice, points):
    match = api.start()
    phone.open(f"/m/{match['id']}").tap("#enter", "[data-mode=totals]", "#called-p1")
    phone.totals(1, 19)
    api.play(match, 1, 9, 5)
    phone.sees("Round 1 has been saved by someone else")
    phone.totals(5)
    phone.press("Save round 1")
    phone.sees("Theirs Ann total 1 (called) Bo total 9")
    phone.sees("Yours Ann total 1 (called) Bo total 19")
    phone.press(choice)
    phone.has_nothing_waiting()
    assert [played["points"]["Bo"] for played in api.get(match)["rounds"]] == points


def test_a_stale_correction_or_undo_takes_back_nobody_elses_change(api, phone):
    match = api.play(api.start(), 1, 9, 5)
    phone.open(f"/m/{match['id']}").tap("#r1p2", '[data-total="19"]')
    api.correct(match, 1, 1, 8, 15)
    phone.press("Save")
    phone.sees("Theirs Ann total 1 (called) Bo total 8 Cy total 15")
    phone.press("Keep theirs")
    phone.sees("Corrected round 1")
    phone.context.set_offline(True)
    phone.tap("#undo")
    newest = api.play(match, 2, 8, 8)
    phone.context.set_offline(False)
    phone.sees("Someone else has changed this match")
    assert api.get(match) == newest


def test_polling_takes_over_where_no_stream_will_open(api, phone):
    match = api.start()
    phone.page.route("**/events?beat", lambda route: route.abort())
    phone.open(f"/m/{match['id']}")
    api.play(match, 1, 9, 5)
    phone.sees("Round 2")


def test_a_phone_that_slept_closes_its_stream_and_catches_up_on_waking(api, phone):
    def set_hidden(hidden):
        phone.page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    match = api.start()
    with phone.page.expect_response("**/events?beat"):
        phone.open(f"/m/{match['id']}")
    with phone.page.expect_event("requestfailed", lambda request: "/events" in request.url):
        set_hidden(True)
    api.play(match, 1, 9, 5)
    set_hidden(False)
    phone.sees("Round 2")


def test_a_watcher_is_told_when_the_link_has_ended(api, phone):
    match = api.start()
    phone.open("/w/" + match["watch_url"][-22:])
    api.group(match, "POST", "/links")
    phone.sees("There is nothing at this link")


def test_the_tables_entry_does_not_silently_overrule_a_players_own(api, phone):
    match = api.start()
    phone.open(f"/m/{match['id']}").tap("#enter", "[data-mode=totals]", "#called-p1")
    phone.totals(1, 9, 4)
    api.hand(match, 1, "Bo", "4 5")
    api.hand(match, 1, "Cy", "10")
    phone.press("Save round 1")
    phone.sees("Cy sent something else from their own phone")
    phone.press("Use mine")
    phone.sees("Round 2", "#stage")
    assert api.get(match)["totals"]["Cy"] == 4


def test_a_player_is_told_when_their_hand_is_taken_back(api, phone):
    match = api.start()
    send(phone.join(match, "Bo"), "7")
    phone.sees("Sent Bo’s hand for round 1")
    api.undo(match)
    phone.sees("Took back Bo’s hand")
    phone.sees("Your hand")


def test_a_stream_that_has_gone_silent_is_opened_again(api, phone):
    phone.page.clock.install()
    with phone.page.expect_response("**/events?beat"):
        phone.open(f"/m/{api.start()['id']}")
    with phone.page.expect_response("**/events?beat") as reopened:
        phone.page.clock.fast_forward(50_000)
    assert reopened.value.ok


def test_a_hand_begun_for_a_round_that_someone_else_finished_can_be_begun_again(api, phone):
    match = api.start()
    phone.join(match, "Bo").cards("7")
    api.play(match, 1, 7, 5)
    phone.sees("Round 1 has been saved by someone else")
    phone.press("Erase")
    phone.sees("Your hand, round 2")
    send(phone, "9")
    phone.has_nothing_waiting()
    assert api.get(match)["pending"]["hands"] == {"Bo": "9"}
