"""Agreeing the rules, and a referee whose answer the keys never cover."""

import pytest
from playwright.sync_api import expect

from tests.support.api import FOUR, Api

IS_IN_THE_BENCH = """(target) => {
  const own = target.getBoundingClientRect();
  const bench = target.closest(".bench").getBoundingClientRect();
  const isAcross = own.left >= bench.left && own.right <= bench.right;
  const fits = document.documentElement.scrollHeight <= innerHeight;
  return fits && isAcross && own.top >= bench.top && own.bottom <= bench.bottom + 1;
}"""
SUITS = "table_kind=pair_run-6&table_rank=Q&play_kind=run&play_size=run-9&play_rank=Q"
TRICK = "mode=trick&move=0:4S+4C&move=1:5S+5C&move=2:6S+6C&move=3:7S+7C&move=0:9S+9C"


@pytest.mark.parametrize("size", [(390, 720), (375, 553)])
@pytest.mark.parametrize(
    ("dispute", "targets"),
    [
        ("mode=cards&table=8D+8C&play=8S+8H", [".verdict h2"]),
        ("mode=cards&play=8D+8C+8H", [".verdict h2", ".alternative .button"]),
        (SUITS, [".verdict h2", "[name=table_suit]", "[name=play_suit]"]),
        (TRICK, [".verdict h2", ".moves li:last-child"]),
        ("game=cambio&question=power&card=J&action=blind_swap", [".alternative .button"]),
    ],
)
def test_the_answer_is_in_view(api, new_phone, size, dispute, targets):
    match = api.start(FOUR, "cambio" if "cambio" in dispute else "combo_buster")
    phone = new_phone(size=size).open(f"/m/{match['id']}").open(f"/referee?{dispute}")
    hidden = [
        each for each in targets if not phone.page.locator(each).first.evaluate(IS_IN_THE_BENCH)
    ]
    assert hidden == []


def test_rules_are_agreed_and_a_point_goes_back_to_the_book(api, phone):
    phone.open("/new/cambio").page.locator("[name=name]").first.fill("Ann, Bo")
    phone.tap("summary", "[name=preset][value=traveller]", "[name=draw_discards][data-setting=yes]")
    for card in ("7", "Q"):
        phone.tap(f".agreed-card:has([name=powers_{card}]) summary")
        phone.page.select_option(f"[name=powers_{card}]", label="No power")
    phone.sees("you may take the discard · 7 has no power · Q", "#summary")
    phone.check_screen()
    phone.press("Start")
    phone.page.wait_for_url("**/m/*")
    match = {"id": phone.page.url.rpartition("/")[2]}
    rules = api.get(match)["rules"]
    assert (rules["draw_discards"], rules["call_when"]) == (True, None)
    phone.open(f"/m/{match['id']}/rules").tap(".agreed-card:has([name=powers_7]) summary")
    phone.page.select_option("[name=powers_7]", label="Look at your own")
    phone.press("Save the rules")
    phone.page.wait_for_url(f"**/m/{match['id']}")
    assert api.get(match)["rules"] == rules | {"powers": {"Q": "none"}}


def test_the_winner_goes_out_by_climbing(phone):
    phone.open("/referee?mode=trick&seat=Ann&seat=Bo&seat=Cy&move=0:8D&move=1&move=2")
    phone.tap('[value="9D"]')
    phone.press("Climb out")
    phone.sees("Ann wins the trick but has no cards left, so Bo leads")


def test_opening_the_game_marks_the_move_at_fault(phone):
    phone.open("/referee?mode=trick&move=0:8D").tap(".bench summary", "[name=opening]")
    phone.sees("North", ".moves .bad")


def test_a_card_is_added_to_a_finished_hand(phone):
    phone.open("/referee?game=cambio&question=round&hand=A+2&hand=9&caller=1").tap("[name=hand]")
    phone.cards("3")
    assert phone.page.locator("[name=hand]").first.input_value() == "A 2 3"


@pytest.mark.parametrize("scripts", [True, False])
def test_a_match_in_play_takes_a_preset(api, new_phone, scripts):
    match = api.start(rules={"powers": {"Q": "none"}, "draw_discards": False})
    phone = new_phone(java_script_enabled=scripts).open(f"/m/{match['id']}/rules")
    phone.page.check("[name=preset][value=traveller]")
    phone.page.fill("[name=limit]", "50")
    if scripts:
        phone.sees("to 50", "#summary")
    phone.page.get_by_role("button", name="Save the rules").click()
    phone.page.wait_for_url(f"**/m/{match['id']}")
    assert api.get(match)["rules"] == api.start(preset="traveller", rules={"limit": 50})["rules"]


@pytest.mark.parametrize("size", [(390, 844), (375, 553)])
def test_a_common_cambio_argument_takes_two_taps(api, new_phone, size):
    phone = new_phone(size=size).open(api.start()["url"])
    phone.press("Referee")
    phone.page.wait_for_url("**/referee?*")
    phone.check_screen()
    phone.press("Can I burn someone else’s card?")
    expect(phone.page.locator(".verdict h2")).to_have_text("NO")
    expect(phone.page.locator(".verdict h2")).to_be_in_viewport()
    assert phone.spent() == 2
    phone.press("We play it differently")
    expect(phone.page.locator(".verdict h2")).to_have_text("YES")


def test_a_watchers_referee_follows_the_match_on_a_phone_that_works_offline(serve, new_phone):
    server = serve(None, "--offline", "on")
    api, phone = Api.at(server.url), new_phone(secure=True, at=server)
    match = api.start(FOUR, "combo_buster")
    phone.open("/").gets_ready().open(match["watch_url"]).press("Referee")
    phone.page.wait_for_url(lambda url: "/referee" in url and "watching" not in url)
    phone.press("Cards")
    phone.tap("[name=side][value=play]", '[value="9D"]', '[value="9H"]', '[value="9C"]')
    phone.sees("Try it", "#verdict")
    api.table(match, rules={"triples": True})
    expect(phone.page.locator(".verdict.good")).to_be_visible()
    server.stop()
    phone.page.reload()
    expect(phone.page.locator(".verdict h2")).to_be_visible()


@pytest.mark.parametrize("size", [(390, 720), (375, 553)])
def test_a_card_brings_every_use_of_a_power_into_view(new_phone, size):
    phone = new_phone(size=size).open("/referee?game=cambio&question=power")
    phone.tap("[name=card][value=J]")
    for action in phone.page.locator("[name=action]").all():
        expect(action).to_be_in_viewport(ratio=0.95)


def test_a_tapped_card_opens_clear_of_the_save_button(api, new_phone):
    phone = new_phone(size=(375, 553)).open(f"/m/{api.start()['id']}/rules")
    phone.tap(".agreed-card:has([name=powers_BK]) summary")
    phone.page.wait_for_function("""() => {
      const edges = (selector) => document.querySelector(selector).getBoundingClientRect();
      return edges("[name=powers_BK]").bottom <= edges(".thumb").top;
    }""")
