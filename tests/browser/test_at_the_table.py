import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.api import FOUR

EIGHT = [
    f"{first} {last}"
    for first in ("Alexandra", "Christopher")
    for last in ("Smith", "Stone", "Wolfeschlegel", "Wolfenstein")
]
_IS_SEEN = """(part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const [x, ys] = [(left + right) / 2, [top + 3, bottom - 3]];
  return ys.every((y) => part.contains(document.elementFromPoint(x, y))) && right <= innerWidth;
}"""


def is_seen(phone, selector):
    """Inside the viewport, and under nothing."""
    parts = phone.page.locator(selector).all()
    return bool(parts) and all(part.evaluate(_IS_SEEN) for part in parts)


def bounce(phone, selector, gap=150):
    target = phone.page.locator(selector).first
    target.scroll_into_view_if_needed()
    phone.page.wait_for_timeout(500)
    box = target.bounding_box()
    tools = phone.context.new_cdp_session(phone.page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    began = phone.page.evaluate("Date.now()")
    for at in (began, began + gap):  # stamped, so that a slow machine changes nothing
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": at / 1000}
            tools.send("Input.dispatchTouchEvent", event)
        phone.page.wait_for_timeout(gap)
    phone.page.wait_for_timeout(300)


def test_a_bounce_on_the_pad_does_nothing_more(api, phone):
    match = api.play(api.play(api.start(), 1, 9, 5), 2, 9, 5)
    phone.open(match["url"])
    bounce(phone, "#undo")
    phone.sees("Redo round 2")
    bounce(phone, "#enter")
    bounce(phone, '[data-card="2"]')
    phone.sees("4", "#row-p1")  # a card key is fairly pressed twice
    bounce(phone, "#called-p1")
    bounce(phone, "#pad-clear")
    phone.press("Put back")
    phone.tap("#row-p2", "[data-mode=totals]")
    bounce(phone, '[data-total="9"]')
    phone.sees("not entered", "#row-p3")
    phone.totals(9)
    bounce(phone, "#pad-go")
    expect(phone.page.locator("#pad")).to_be_hidden()
    phone.has_nothing_waiting()
    assert [each["hands"]["Ann"] for each in api.get(match)["rounds"]] == [1, "2 2"]
    phone.join(match, "Bo").tap("#enter-own", "[data-mode=cards]")
    phone.cards("7")
    bounce(phone, "#pad-go")
    assert phone.page.url.endswith(match["id"])


def test_a_bounce_on_a_seat_places_it_once(api, phone):
    phone.open(api.start_combo()["url"])
    bounce(phone, "#seat-p2")
    phone.sees("1st", "#seat-p2")


@pytest.mark.parametrize(
    ("path", "opens", "button", "changes"),
    [
        ("", (), "text=Finish for today", 1),
        ("/players", ("summary >> nth=0",), "text=Goes home", 1),
        ("/players", ("summary >> nth=0",), "[value=swap]", 1),
        ("/players", ("summary >> nth=2",), "[open] [value=dealer]", 1),
        ("/log", (), "#undo", 1),
        ("/rules", ('[data-fill][value="10"]',), "text=Save the rules", 1),
        ("/rounds/1", (), "text=Delete this round", 1),
        ("/adjustments?player=p2&points=5", (), "text=Save", 1),
        ("", ("#r1p1",), "#pad-delete", 1),
    ],
)
def test_a_bounce_on_any_button_makes_one_change_and_lands_on_nothing(
    api, phone, path, opens, button, changes
):
    match = api.play(api.play(api.start(FOUR), 1, 9, 5, 7), 2, 9, 5, 7)
    phone.open(f"/m/{match['id']}{path}").tap(*opens)
    bounce(phone, button)
    phone.has_nothing_waiting()
    assert api.get(match)["version"] == match["version"] + changes
    assert re.search(rf"{match['id']}(/players)?$", phone.page.url)


def test_sitting_out_joining_and_a_penalty_keep_their_budgets(api, phone):
    match = api.play(api.start(FOUR), 1, 9, 5, 7)
    phone.open(match["url"]).tap("#enter", "[data-mode=totals]", "#called-p1")
    phone.totals(2)
    phone.spent()
    phone.tap("#row-p3", "#pad-sit-out")
    assert phone.spent() == 2
    phone.press("+ Player")
    phone.check_screen()
    phone.type("Ed")
    phone.press("Deal them in")
    phone.sees("Ed", "#row-p5")
    assert phone.spent() == 2
    phone.totals(6, 7, 8)
    phone.press("Save round 2")
    phone.sees("Round 3", "#stage")
    phone.spent()
    phone.tap("#adjust-p2", '[name=points][value="5"]')
    phone.check_screen()
    phone.press("Peeked", "Save")
    phone.sees("+5", "#sheet")
    phone.sees("peeked", "#sheet")
    assert phone.spent() == 4
    assert api.get(match)["totals"] == {"Ann": -3, "Bo": 22, "Cy": 5, "Di": 13, "Ed": 16}


def test_a_game_is_corrected_by_tapping_and_a_new_loser_has_no_leftover_cards(api, phone):
    match = api.finish(api.start_combo(), "Ann Bo Cy", leftover="4C 9H")
    phone.open(match["url"])
    for order, leftover in (("Bo Ann Cy", "4C 9H"), ("Bo Ann Di", None)):
        phone.tap("#r1")
        phone.finish(order)
        phone.has_nothing_waiting()
        (played,) = api.get(match)["rounds"]
        assert (played["order"][:3], played["leftover"]) == (order.split(), leftover)


@pytest.mark.parametrize("size", [(320, 568), (390, 664)])
def test_the_row_being_entered_and_the_refusal_are_in_view(api, new_phone, size):
    match = api.play(api.start(EIGHT), *range(1, 9), caller=EIGHT[0])
    phone = new_phone(size=size).open(match["url"])
    phone.tap("#r1p6")
    assert is_seen(phone, "#pad-rows .current")
    phone.totals(-2)
    phone.tap("#row-p8")
    phone.totals(-2)
    phone.sees("cannot all be right", "#pad-message")
    for part in ("#pad-rows .current", "#pad-message", "#pad-go"):
        assert is_seen(phone, part), part


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_big_screen_fits_every_player_under_any_banner(api, new_phone, size):
    cambio, combo = (
        api.play(api.start(EIGHT), *range(1, 9), caller=EIGHT[0]),
        api.start_combo(EIGHT),
    )
    api.hand(cambio, 2, EIGHT[0], 4)
    for number in (1, 2, 3):
        order = api.get(combo)["next"]["seats"]
        api.on(combo, "POST", "/rounds", {"round": number, "order": order}, 201)
    screen = new_phone(size=size)
    for match in (cambio, combo):
        for ended in (False, True):
            screen.open(f"/w/{api.table(match, ended=ended)['watch_url'][-22:]}/big")
            expect(screen.page.locator(".standings li")).to_have_count(8)
            has_queue = match is combo and not ended
            people = (
                (".waiting-room li", ".standings li:visible") if has_queue else (".standings li",)
            )
            for part in (*people, ".corner", ".finale h2" if ended else ".news"):
                assert is_seen(screen, part), part
            assert screen.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_the_drawn_code_leads_to_the_table(api, new_phone):
    match = api.start()
    drawn = new_phone(color_scheme="dark").open(f"/m/{match['id']}/share").page.locator(".qr").first
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(drawn.screenshot())))
    guest = new_phone().open(code.text)
    guest.press("Bo")
    guest.sees("Your hand, round 1")


def test_a_preset_hides_the_choice_that_it_makes_pointless(phone):
    phone.open("/new/cambio").tap("[value=traveller]")
    expect(phone.page.get_by_text("Calling too high adds")).to_be_hidden()


def test_on_the_new_link_a_refused_entry_goes_in_by_itself(api, phone):
    match = api.start()
    phone.open(f"/m/{match['id']}")
    renewed = api.group(match, "POST", "/links")
    phone.enter_totals(1, 9, 5)
    phone.sees("Round 1 was not saved")
    phone.open(f"/g/{renewed['id']}").sees("Who are you?")
    phone.page.wait_for_function("() => JSON.parse(localStorage.outbox)[0].sent")
    assert len(api.get(renewed["sessions"][0]["matches"][0])["rounds"]) == 1
