from urllib.parse import urlsplit

import pytest

from tests.browser.test_large_text import LIKE_NAMES
from tests.support.api import TWELVE

NOTE_BUZZES = "window.buzzes = 0; navigator.vibrate = () => window.buzzes++"


def test_a_named_phone_counts_down_its_wait_and_buzzes(api, phone):
    match = api.start_combo(TWELVE)
    phone.context.add_init_script(NOTE_BUZZES)
    phone.open(f"/g/{match['group']}").press("Fay")
    phone.sees("2 games to wait", "#own")
    phone.tap("#own")
    api.finish(match, "Ann Bo Cy")
    phone.sees("You’re next", "#own")
    assert (phone.page.title().startswith("You’re next"), phone.page.evaluate("buzzes")) == (
        True,
        1,
    )
    phone.sees("Ann, Bo, Cy, then Di", "#r1")
    phone.sees("Di deals, then waits")
    phone.check_screen()
    phone.tap("#r1")
    phone.sees("Fix game 1")


def test_a_second_table_takes_two_taps_and_each_board_follows_the_other(api, phone):
    match = api.start_combo(TWELVE)
    phone.open(f"/m/{match['id']}").press("Open a second table")
    phone.sees("Who goes to the new table?")
    phone.check_screen()
    phone.press("Open the table")
    phone.sees("Hal", "#seats")
    assert phone.spent() == 2
    api.finish(match, "Ann Bo Cy")
    phone.sees("Ann, Bo, Cy and Kit", ".other-table")
    phone.check_screen()
    phone.press("Move players")
    phone.sees("The other table")
    phone.check_screen()
    phone.press("Make them one table")
    phone.sees("Next: Ida Then Jo, Ann")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_big_screen_shows_the_whole_queue(api, new_phone, size):
    match = api.finish(api.start_combo(TWELVE), "Ann Bo Cy")
    screen = new_phone(size=size).open(f"/w/{match['watch_url'].rpartition('/')[2]}/big")
    screen.sees("Fay", ".next")
    last = screen.page.locator(".later li").last.bounding_box()
    assert last["y"] + last["height"] < size[1]


def test_a_season_is_closed_in_two_taps(api, phone):
    match = api.finish(api.start_combo(), "Bo Ann Cy")
    api.group(match, "POST", "/seasons", {"name": "Autumn", "from": "2020-09-01"}, 201)
    phone.open(match["url"]).press("History", "Close the season")
    phone.sees("Bo is champion")
    assert phone.spent() == 2
    phone.check_screen()


def test_two_tables_fit_a_small_phone_with_large_text(api, new_phone):
    phone, match = new_phone(size=(320, 640)), api.start_combo(LIKE_NAMES)
    phone.set_text_size(200)
    path = f"/m/{match['id']}"
    assert phone.open(f"{path}/tables").text_faults() == []
    api.on(match, "POST", "/tables", status=201)
    assert [phone.open(each).text_faults() for each in (path, f"{path}/tables")] == [[], []]


def test_a_phone_follows_its_owner_and_screens_go_back_after_an_undo(api, new_phone):
    first = api.start_combo(TWELVE)
    ida = new_phone().open(f"{first['url']}/join")
    ida.press("Ida")
    ida.sees("5 games to wait")
    second = api.on(first, "POST", "/tables", {"players": TWELVE[4:10]}, 201)
    ida.page.wait_for_url(f"**/m/{second['id']}")
    ida.sees("You’re next")
    screen = new_phone().open(f"{second['watch_url']}/big")
    screen.sees("Waiting: Kit and Lu")
    api.table(first, players=TWELVE)
    screen.page.wait_for_url(f"**{urlsplit(first['watch_url']).path}/big")
    api.undo(first)
    screen.page.wait_for_url(f"**{urlsplit(second['watch_url']).path}/big")
    ida.page.wait_for_url(f"**/m/{second['id']}")
