import re

import pytest

from tests.browser.test_at_the_table import is_seen
from tests.support.api import FOUR


@pytest.mark.parametrize("game", ["cambio", "combo_buster"])
def test_the_crib_is_a_tap_away_fits_one_screen_and_both_guides_print_on_one_page(api, phone, game):
    phone.open(api.start(FOUR, game)["url"]).press("Crib")
    phone.page.wait_for_url("**/crib*")
    assert (is_seen(phone, ".crib .panel"), phone.spent()) == (True, 1)
    for is_last in (False, True):
        phone.check_screen()
        assert len(re.findall(rb"/Type\s*/Page\b", phone.page.pdf(format="Letter"))) == 1
        if not is_last:
            phone.press("How to play")
            phone.page.wait_for_url("**/learn*")


def test_playing_a_ruling_the_other_way_is_one_tap_from_its_verdict(api, phone):
    match = api.start_combo()
    phone.open(f"/m/{match['id']}").open("/referee?mode=type&table=5+5+5&play=7+7+7")
    phone.press("We play it differently")
    phone.sees("Three sevens beat three fives")
    assert (api.get(match)["rules"]["triples"], phone.spent()) == (True, 1)


def test_who_won_is_entered_on_the_pad(phone):
    phone.open("/referee?game=cambio&question=round&seat=Ann&seat=Bo")
    phone.cards("A 2")
    phone.tap(
        "#pad-go",
        "[data-mode=totals]",
        '[data-digit="1"]',
        '[data-digit="7"]',
        '[name=caller][value="1"]',
    )
    phone.sees("Ann won")
    phone.check_screen()


def test_a_declared_rank_is_dropped_when_the_cards_change(phone):
    phone.open("/referee?mode=cards&side=play&table=KD&play=3S+5&wild_as=5").tap("[name=erase]")
    phone.sees("The wild beats the king")


def test_the_winner_leads_the_next_trick_and_an_offending_move_is_in_view(new_phone):
    phone = new_phone(size=(390, 664)).open("/referee?mode=trick&seat=Ann&seat=Bo&move=0:8D&move=1")
    phone.tap('[value="4S"]', '[value="4H"]')
    phone.press("Lead")
    phone.sees("Bo’s turn")
    phone.tap('[value="9H"]')
    phone.press("Play")
    phone.sees("Move 4 is not allowed")
    assert is_seen(phone, ".moves .bad")
