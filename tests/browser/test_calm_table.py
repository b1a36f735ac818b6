from playwright.sync_api import expect

from tests.support.api import FOUR


def test_the_pad_says_each_key_the_hand_so_far_and_who_is_next(api, phone):
    phone.open(api.start()["url"]).tap("#enter")
    spoken = phone.page.locator("#pad-spoken[role=status]")
    phone.cards("7")
    expect(spoken).to_have_text("Ann: seven. Total 7.")
    phone.cards("RK")
    phone.tap("#called-p1")
    expect(spoken).to_have_text("Ann, who called: seven, red king. Total 6.")
    phone.press("Next", "Totals")
    phone.totals(9)
    expect(spoken).to_have_text("Bo: total 9. Cy is next.")


def test_a_begun_round_takes_the_new_rules_and_keeps_its_hands(api, phone):
    match = api.start(rules={"jokers": 0})
    api.hand(match, 1, "Cy", 7)
    phone.open(match["url"]).tap("#enter", "#called-p1")
    phone.cards("9")
    api.table(match, rules={"jokers": 2, "wrong_call_penalty": 10})
    phone.tap("#pad-rules")
    phone.cards("JK")
    phone.press("Next")
    phone.cards("5")
    phone.press("Save round 1")
    phone.sees("Round 2", "#stage")
    assert api.get(match)["totals"] == {"Ann": 19, "Bo": 5, "Cy": 7}


def test_the_penalty_that_is_shown_is_the_one_that_is_saved(api, phone):
    match = api.start()
    phone.open(f"{match['url']}/adjustments?player=p2").page.fill("[name=other]", "3")
    phone.tap('[name=points][value="10"]')
    phone.press("Save")
    phone.sees("Bo +10")


def test_the_gold_button_adds_the_name_that_was_typed(api, phone):
    match = api.start()
    phone.open(match["url"]).press("Menu", "Players")
    phone.page.get_by_label("New name").fill("Di")
    phone.tap(".primary")
    phone.sees("Di", ".list")


def test_someone_who_joins_in_mid_round_is_offered_the_next_one(api, new_phone):
    match = api.start()
    new_phone().join(match, "Bo")
    api.hand(match, 1, "Ann", 3, called=True)
    api.table(match, players=FOUR)
    di = new_phone().open(f"/g/{match['group']}")
    expect(di.page.locator(".row:has(.tag) .name")).to_have_text(["Bo"])
    di.press("Di")
    di.sees("You play from round 2.")
    expect(di.page.locator("#enter-own")).to_be_hidden()
    api.play(match, 3, 9, 5)
    di.press("Your hand")
    di.sees("Your hand, round 2")


def test_a_phone_that_went_back_out_of_a_correction_follows_the_rematch(api, phone):
    match = api.play(api.start(rules={"limit": 20}), 1, 25, 5)
    phone.open(match["url"]).tap("#r1p2")
    phone.page.go_back()
    expect(phone.page).to_have_url(api.on(match, "POST", "/rematch", status=201)["url"])


def test_screens_come_back_from_a_mistaken_match(api, new_phone):
    match = api.play(api.start(), 1, 9, 5)
    screen = new_phone().open(match["watch_url"] + "/big")
    empty = api.start(group=match["group"])
    expect(screen.page).to_have_url(empty["watch_url"] + "/big")
    api.play(match, 1, 9, 5)
    screen.sees("Round 3", "#stage")

    deleted = api.start(group=match["group"])
    expect(screen.page).to_have_url(deleted["watch_url"] + "/big")
    own, other = (new_phone().open(deleted["url"]) for _ in range(2))
    own.press("Menu")
    own.tap("#menu .danger")
    screen.sees("Round 3", "#stage")
    other.sees("Undo: restore it")
    own.press("Undo: restore it")
    other.sees("Round 1", "#stage")


def test_the_menu_opens_and_closes_in_a_browser_that_has_no_popovers(api, phone):
    phone.open(api.start()["url"]).press("Menu")
    assert phone.page.locator("[popover], [popovertarget]").count() == 0
    expect(phone.page.locator("#menu")).to_be_visible()
    phone.page.mouse.click(10, 500)
    expect(phone.page.locator("#menu")).to_be_hidden()
