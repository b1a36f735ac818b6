import pytest

LIKE_NAMES = [
    *("Alexander", "Alexandra", "Alexander Berg", "Alexandra Borg"),
    *("Christian Johnson", "Christina Jackson", "Michael", "Michelle"),
]
GUIDES = ("learn", "crib")
OPEN_FOLDS = """() => [...document.querySelectorAll("details")]
  .map((fold) => (fold.open = true)).length"""


def screens(api, phone):
    """Goes to every page, and to each thing that opens over one. Yields a name for each."""
    first = LIKE_NAMES[0]
    over = api.start(LIKE_NAMES, rules={"limit": 30})
    api.play(over, *range(1, 9), caller=first)
    api.play(over, 4, 3, 9, 12, 15, 30, 8, 7, caller=first)
    combo = api.start_combo(LIKE_NAMES, group=over["group"])
    api.on(combo, "POST", "/rounds", {"round": 1, "order": LIKE_NAMES[:4], "leftover": "9 K"}, 201)
    cambio = api.start(LIKE_NAMES, group=over["group"])
    api.play(cambio, *range(11, 19), caller=first)
    api.hand(cambio, 2, LIKE_NAMES[1], "A 2 RK BK JK")
    match, group = cambio["url"], f"/g/{over['group']}"
    match_pages = "players rules log share join rounds/1 adjustments"
    group_pages = "history settings sessions/1 players/p1 records merge absorb new/cambio"
    for path in (
        *(each["url"] for each in (over, combo, cambio)),
        *(f"{each['watch_url']}/big?page=1" for each in (over, cambio)),
        *(f"{match}/{page}" for page in match_pages.split()),
        *(f"{combo['url']}/{page}" for page in ("players", "rules", "rounds/1")),
        *(f"{group}/{page}" for page in group_pages.split()),
        *("/", "/import", "/rules", "/nowhere"),
        *(f"/{page}?game={game}" for page in GUIDES for game in ("cambio", "combo_buster")),
        "/referee?game=combo_buster&table=8D+8H&play=9S+9C+9D",
        "/referee?game=combo_buster&mode=trick",
        "/referee?game=combo_buster&mode=pick",
        "/referee?game=cambio&question=power&card=J&action=blind_swap",
        "/referee?game=cambio&question=round&hand=3&hand=9&caller=1",
    ):
        status = phone.page.goto(path).status
        assert status == (404 if path == "/nowhere" else 200), path
        yield path
        if phone.page.evaluate(OPEN_FOLDS):
            yield f"{path}, unfolded"
    phone.open(match).press("Menu")
    yield "the menu"
    phone.open(match).tap("#enter")
    phone.cards("10 RK")
    yield "the pad"
    phone.press("Totals")
    yield "the pad's totals"
    phone.tap("#pad-join")
    yield "a newcomer"
    phone.press("Cancel", "Clear", "Close the pad")
    phone.open(f"{match}/join").press("Christina Jackson")
    phone.sees("You scored")
    yield "a named phone"
    phone.tap("#enter-own")
    yield "one's own pad"


@pytest.mark.parametrize(
    ("size", "percent"),
    [
        ((320, 640), 100),
        ((320, 640), 200),
        ((390, 844), 150),
        ((390, 844), 200),
        ((1280, 800), 200),
    ],
)
def test_no_text_is_cut_broken_or_overlaid(api, new_phone, size, percent):
    phone = new_phone(size=size, reduced_motion="reduce")
    phone.set_text_size(percent)
    faults = {screen: found for screen in screens(api, phone) if (found := phone.text_faults())}
    assert (
        phone.page.evaluate("getComputedStyle(document.body).fontSize") == f"{percent * 0.16:g}px"
    )
    assert faults == {}


def test_the_check_finds_each_kind_of_fault(phone):
    phone.page.set_content(
        '<p style="width: 20px; overflow: hidden">Michelle</p>'
        '<p style="width: 20px; overflow-wrap: anywhere">Round</p>'
        '<p>Ann</p><p style="margin-top: -34px">Bo</p>'
    )
    assert {fault.split(":")[0] for fault in phone.text_faults()} == {"cut", "broken", "overlap"}


@pytest.mark.parametrize(("size", "percent"), [((320, 640), 100), ((390, 844), 200)])
def test_a_comparison_opens_on_the_choice_to_make(api, new_phone, size, percent):
    phone, match = new_phone(size=size), api.start(LIKE_NAMES, rules={"limit": None})
    phone.open(match["url"]).context.set_offline(True)
    for hands in (range(1, 9), range(11, 19), range(21, 29)):
        phone.enter_totals(*hands)
    for hands in (range(11, 19), (21, 22, 23, 24, 25, 29, 27, 28)):
        api.play(match, *hands, caller=LIKE_NAMES[0])
    phone.context.set_offline(False)
    phone.set_text_size(percent)
    phone.press("Compare")
    phone.sees("Which is right?")
    phone.page.wait_for_load_state()
    assert phone.text_faults() == []
    choice = phone.page.get_by_role("button", name="Both", exact=True).bounding_box()
    assert choice["y"] + choice["height"] < phone.page.locator(".outcome").bounding_box()["y"]
    assert choice["y"] < size[1] - 100
