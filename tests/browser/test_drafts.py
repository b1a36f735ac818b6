"""A draft belongs to one round, ends when it is left, and starts from what was last entered."""

from playwright.sync_api import expect

from tests.support.api import FOUR


def orders(api, match):
    return [" ".join(game["order"][:3]) for game in api.get(match)["rounds"]]


def test_a_correction_that_was_left_does_not_take_the_next_game(api, phone):
    match = api.finish(api.finish(api.start_combo(), "Ann Bo Cy"), "Bo Cy Di")
    phone.open(match["url"]).finish("Di")
    phone.tap('[data-fix^="2"]', "#table-more")
    phone.sees("Correct game 2")
    phone.page.go_back()
    phone.sees("Game 3", "#table-title")
    phone.finish("Cy Ann")
    phone.sees("Game 4", "#stage")
    assert orders(api, match) == ["Ann Bo Cy", "Bo Cy Di", "Di Cy Ann"]


def test_a_second_correction_starts_from_the_one_that_waits(api, phone):
    match = api.play(api.start(), 1, 9, 12)
    phone.open(match["url"]).context.set_offline(True)
    for shown, total in ((12, 22), (22, 12), (12, 14)):
        phone.tap("#r1p3")
        phone.sees(str(shown), "#row-p3")
        phone.totals(total)
        phone.tap("#pad-go")
    phone.context.set_offline(False)
    phone.has_nothing_waiting()
    assert api.get(match)["totals"]["Cy"] == 14


def test_a_game_can_be_corrected_twice_with_no_signal(api, phone):
    match = api.finish(api.start_combo(), "Ann Bo Cy")
    phone.open(match["url"]).context.set_offline(True)
    for order in ("Bo Ann Cy", "Ann Bo Cy"):
        phone.tap('[data-fix^="1"]')
        phone.finish(order)
    phone.context.set_offline(False)
    phone.has_nothing_waiting()
    assert (orders(api, match), api.get(match)["version"]) == (["Ann Bo Cy"], 4)


def add_player(phone, name):
    phone.page.fill("#newcomer [name=name]", name)
    phone.press("Deal them in")


def test_a_refused_player_goes_back_into_the_form_and_an_undone_one_leaves_the_pad(api, phone):
    match = api.play(api.start(), 1, 9, 12)
    phone.open(match["url"]).tap("#enter", "#pad-join")
    add_player(phone, "Bo")
    phone.sees("Bo is already in this match", "#newcomer")
    expect(phone.page.locator("#newcomer [name=name]")).to_have_value("Bo")
    phone.has_nothing_waiting()
    phone.context.set_offline(True)
    add_player(phone, "Di")
    phone.sees("Adding Di is waiting", "#pad")
    phone.context.set_offline(False)
    phone.sees("Di", "#pad-rows")
    assert api.get(match)["seats"] == [*FOUR]
    api.undo(match)
    expect(phone.page.locator("#pad-rows > li")).to_have_count(3)


def test_a_preset_leaves_a_typed_limit_alone(api, phone):
    match = api.start()
    phone.open(f"{match['url']}/rules").page.fill("#rule-limit", "50")
    phone.tap("label:has([value=traveller][name=preset])")
    phone.press("Save the rules")
    phone.sees("to 50", "#stage")
    assert api.get(match)["rules"]["jokers"] == 0


def test_a_begun_game_still_names_someone_who_left_without_having_played(api, phone):
    match = api.start_combo([*FOUR, "Ed", "Flo"])
    phone.open(match["url"]).finish("Ann")
    api.table(match, players=["Ann", "Bo", "Cy", "Flo"])
    phone.open(match["url"]).sees("Di", "#seats")
    expect(phone.page.locator("#queue-next")).to_have_text("Next: Flo")
    phone.finish("Bo Cy")
    phone.sees("Game 2", "#stage")
    assert api.get(match)["rounds"][0]["order"] == [*FOUR]


def test_a_typed_hand_still_names_someone_who_left_without_having_played(api, phone):
    match = api.start(FOUR)
    phone.open(match["url"]).tap("#enter", "[data-mode=totals]", "#called-p1")
    phone.totals(4, 9, 5, 6)
    api.table(match, players=["Ann", "Cy", "Di"])
    phone.open(match["url"]).sees("Bo", "#row-p2")
