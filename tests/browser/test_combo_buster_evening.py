from tests.support.api import SIX


def test_six_people_earn_a_turkey_and_a_dunce_at_three_taps_a_game(api, phone):
    match = api.start_combo(SIX)
    phone.open(f"/m/{match['id']}").finish("Bo Bo")
    phone.sees("Who went out first?")
    phone.spent()
    evening = {
        "Ann Bo Cy": "Di gets up, Ed sits down",
        "Ann Cy Bo": "2 wins in a row",
        "Ann Bo Cy ": "Turkey!",
        "Bo Ann Cy": "Di gets up",
        "Cy Ann Bo": "Ed gets up",
        "Bo Cy Ann": "2 losses in a row",
        "Cy Bo Ann": "Dunce!",
    }
    for number, (order, words) in enumerate(evening.items(), start=2):
        phone.finish(order)
        assert phone.spent() == 3
        phone.sees(f"Game {number}", "#stage")
        phone.sees(words, "#board")
    phone.check_screen()
    standings = {
        row["player"]: (row["turkeys"], row["dunces"]) for row in api.get(match)["standings"]
    }
    assert (standings["Ann"], standings["Di"]) == ((1, 0), (0, 1))
    phone.tap("#undo")
    phone.sees("Di", "#seats")


def test_the_first_bomb_is_recorded_from_its_page_and_the_scoreboard_then_asks(api, phone):
    match = api.finish(api.start_combo(SIX), "Ann Bo Cy Di")
    phone.open(f"/m/{match['id']}/bombs").check_screen()
    phone.tap("#bomb-p1-1")
    phone.sees("Who else played a bomb?", "#board")


def test_a_dispute_by_cards_takes_the_cards_and_one_tap_and_can_be_sent(phone, new_phone):
    phone.open("/referee?mode=cards").tap(
        *(f'[value="{card}"]' for card in ["6S", "6C", "7S", "7C", "8S", "8C"])
    )
    phone.sees("What beats it")
    phone.tap("[value=play]", *(f'[value="{card}"]' for card in ["9S", "9C", "9D", "3S"]))
    phone.sees("Four nines beat three pairs")
    assert phone.spent() == 10 + 1
    phone.check_screen()
    other = new_phone().open(phone.page.url)
    other.tap("summary >> text=Why")
    other.sees("The wild stands for a nine and is the top card")
    phone.press("Rule B8")
    phone.sees("Bomb against bomb", ".rule:target")


def name_bombs(phone, *choices):
    names = ("table_kind", "table_rank", "play_kind", "play_rank")
    phone.open("/").press("Referee")
    phone.page.wait_for_load_state()
    phone.tap(
        *(f'[name={name}][value="{value}"]' for name, value in zip(names, choices, strict=True))
    )


def test_naming_two_bombs_takes_five_taps(phone):
    name_bombs(phone, "pair_run-6", "8", "four-4", "9")
    phone.sees("Four nines beat three pairs")
    assert phone.spent() == 5
    phone.tap("[name=play_wild]")
    phone.sees("The wild completes any bomb")
    phone.check_screen()


def test_a_suit_is_asked_for_only_when_it_decides(phone):
    name_bombs(phone, "pair_run-6", "Q", "run", "Q")
    phone.tap("[name=play_size][value=run-9]")
    phone.sees("The suit decides")
    phone.tap("[name=play_suit][value=S]")
    phone.sees("A run of nine does not beat three pairs")


def test_a_trick_move_by_move(phone):
    phone.open("/referee?mode=trick&seat=Ann&seat=Bo&seat=Cy").tap('[value="8D"]')
    for button, words in (
        ("Last cards", "Bo’s turn"),
        ("Knock", "Cy’s turn"),
        ("Knock", "so Bo leads"),
    ):
        phone.press(button)
        phone.sees(words)
    phone.check_screen()


def test_a_wrong_burn_in_two_taps_says_the_penalty(phone):
    phone.open("/referee?game=cambio&question=burn").tap(
        '[name=top][value="10"]', "[name=card][value=J]"
    )
    phone.sees("Take the card back, and an extra card")


def test_the_rules_filter_as_you_type(phone):
    phone.open("/rules").page.get_by_role("searchbox").fill("dunce")
    phone.sees("1 rule for “dunce”")
