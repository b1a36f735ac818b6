"""A and B keep one match apart, and A syncs first. No round is lost, and none counts twice."""

import time
from datetime import UTC, datetime

import pytest

from tests.support.api import FOUR
from tests.support.device import Handset, hands_of, together
from tests.support.pages import text_of

FIVE = [(1, 9, 5), (2, 12, 22), (3, 20, 6), (4, 10, 7), (0, 14, 8)]
WEEK = 7 * 24 * 60 * 60


def join(phone, match, name):
    phone.post(f"/m/{match['id']}/players", action="join", name=name)


def rematch(phone, match):
    return phone.match_on(phone.post(f"/m/{match['id']}/rematch"))


def matches_of(api, match):
    return [each for session in api.group(match)["sessions"] for each in session["matches"]]


def every_round(api, match):
    return [hands_of(api, each) for each in matches_of(api, match)]


def test_a_round_that_one_phone_missed_is_kept_in_its_place(api, match, phones):
    a, b = phones
    a.play(match, FIVE[0], *FIVE[2:])
    b.play(match, *FIVE)
    a.sync()
    assert "Two phones kept this match. Compare" in b.sync().read(f"/m/{match['id']}")
    assert len(hands_of(api, match)) == 4
    sheets = b.compare()
    assert sheets.titles == ["Round 2"]
    assert "Rounds 1 and 3 to 5 are the same." in sheets.text
    sheets.save()
    together(api, match, b, a)
    assert (hands_of(api, match), api.get(match)["totals"]["Bo"]) == (FIVE, 65)


def test_a_settling_is_one_undo_and_what_was_not_chosen_stays_in_the_log(api, match, phones):
    a, b = phones
    a.play(match, FIVE[0], (2, 13, 22))
    b.play(match, *FIVE[:3])
    a.sync()
    sheets = b.sync().compare()
    assert "Choose which is right" in text_of(sheets.save(422))
    sheets.tap("Round 2", "This phone").save()
    together(api, match, b, a)
    assert "Bo total 13" in a.read(f"/m/{match['id']}/log")
    api.call("POST", "/imports", api.group(match, path="/export.json"), 201)
    api.undo(match)
    assert hands_of(api, match) == [FIVE[0], (2, 13, 22)]
    api.on(match, "POST", "/redo")
    assert hands_of(api, match) == FIVE[:3]


@pytest.mark.parametrize(
    ("label", "bos_hands"), [("The other", [9]), ("This phone", [10]), ("Both", [9, 10])]
)
def test_two_entries_for_a_round_take_a_tap_and_the_totals_follow(
    api, match, phones, label, bos_hands
):
    a, b = phones
    a.play(match, (1, 9, 5))
    b.play(match, (1, 10, 5))
    a.sync()
    sheets = b.sync().compare().tap("Round 1", label)
    assert f"Bo {sum(bos_hands)}" in sheets.text.partition("Totals will be")[2]
    sheets.save()
    together(api, match, b, a)
    assert [hands[1] for hands in hands_of(api, match)] == bos_hands


@pytest.mark.parametrize("how", ["undo", "delete"])
@pytest.mark.parametrize("again", [(2, 12, 22), (2, 13, 22)])
def test_a_synced_round_taken_back_and_entered_again_counts_once(api, match, phones, how, again):
    a, b = phones
    a.play(match, *FIVE[:2])
    together(api, match, a, b)
    b.pad(match).press("Undo round 2") if how == "undo" else b.pad(match).delete(2)
    b.play(match, again, *FIVE[2:4])
    a.play(match, *FIVE[2:4])
    together(api, match, a, b)
    assert hands_of(api, match) == [FIVE[0], again, *FIVE[2:4]]


def test_rounds_with_a_newcomer_are_kept_over_the_same_rounds_without(api, match, phones):
    a, b = phones
    join(b, match, "Dee")
    b.play(match, (1, 9, 5, 20), (2, 12, 22, 21))
    a.play(match, *FIVE[:2])
    together(api, match, a, b)
    assert api.get(match)["totals"] == {"Ann": -3, "Bo": 21, "Cy": 27, "Dee": 41}


def test_in_combo_buster_the_games_with_the_newcomer_are_kept(app, api):
    match = api.start_combo()
    a, b = (Handset(app).sync(match["id"]) for _ in range(2))
    join(b, match, "Ed")
    for phone, orders in ((a, ["1234", "2134"]), (b, ["1234", "2135"])):
        for number, order in enumerate(orders, start=1):
            phone.post(f"/m/{match['id']}/rounds", round=number, order=[f"p{n}" for n in order])
    together(api, match, a, b)
    played = api.get(match)
    assert [each["loser"] for each in played["rounds"]] == ["Di", "Ed"]
    assert (played["next"]["seats"], played["next"]["queue"]) == (list(FOUR), ["Ed"])


def test_an_empty_rematch_gives_way_to_one_that_was_played_with_a_newcomer(app, api):
    match = api.play(api.start(), 1, 90, 5)
    a, b = (Handset(app).sync(match["id"]) for _ in range(2))
    second = rematch(a, match)
    join(b, match, "Dee")
    b.play(rematch(b, match), (5, 90, 30, 1))
    together(api, match, a, b)
    assert (api.get(second)["winners"], api.get(second)["seats"][-1]) == (["Dee"], "Dee")


@pytest.mark.parametrize("who_mistyped", [0, 1])
def test_a_rematch_that_rests_on_a_typo_goes_when_the_typo_does(app, api, who_mistyped):
    match = api.start()
    phones = [Handset(app).sync(match["id"]) for _ in range(2)]
    wrong, right = phones[who_mistyped], phones[1 - who_mistyped]
    wrong.play(match, FIVE[0], (2, 120, 22))
    wrong.play(rematch(wrong, match), FIVE[2])
    right.play(match, *FIVE[:3])
    phones[0].sync()
    before = every_round(api, match)
    sheets = phones[1].sync().compare()
    assert every_round(api, match) == before
    sheets.tap("Round 2", "The other" if who_mistyped else "This phone")
    assert sheets.titles == ["Round 2", "The next match"]
    assert sheets.save().url.path == f"/m/{match['id']}"
    together(api, match, *phones[::-1])
    assert every_round(api, match) == [FIVE[:3]]


def test_a_rematch_stands_if_the_round_that_ended_the_match_was_right(app, api):
    match = api.start()
    a, b = (Handset(app).sync(match["id"]) for _ in range(2))
    b.play(match, (2, 120, 22))
    b.play(rematch(b, match), FIVE[2])
    a.play(match, *FIVE[1:4])
    a.sync()
    b.sync().compare().tap("Round 1", "This phone").save()
    together(api, match, b, a)
    assert every_round(api, match) == [[(2, 120, 22)], FIVE[2:4]]


@pytest.mark.parametrize(("label", "count"), [("One match", 2), ("Two matches", 3)])
def test_the_next_match_begun_from_the_form_on_both_is_one(api, match, phones, label, count):
    for phone in phones:
        own = phone.start(group=match["group"])
        phone.play(own, *FIVE[:2])
    phones[0].sync()
    phones[1].sync().compare().tap("The next match", label).save()
    together(api, match, *phones[::-1])
    assert every_round(api, match) == [[], *[FIVE[:2]] * (count - 1)]
    assert "Round 3" in phones[1].read(f"/m/{own['id']}")


def test_two_tables_that_start_apart_are_two_matches_without_a_question(api, match, phones):
    for phone, names in zip(phones, (["Ann", "Bo"], ["Cy", "Di"]), strict=True):
        own = phone.start(names, group=match["group"])
        phone.post(f"/m/{own['id']}/end")
    together(api, match, *phones)
    assert len(matches_of(api, match)) == 3


@pytest.mark.parametrize("other", [None, "Ed", "Dee"])
def test_someone_added_and_then_renamed_stays_one_person(api, match, phones, other):
    a, b = phones
    if other:
        join(a, match, other)
    join(b, match, "Dea")
    b.play(match, (1, 9, 5, 20))
    b.post(f"/m/{match['id']}/players", action="rename", player="p4", name="Dee")
    b.play(match, (2, 12, 22, 21))
    together(api, match, a, b)
    assert api.get(match)["totals"]["Dee"] == 41
    names = set(api.group(match)["players"])
    assert names == {"Ann", "Bo", "Cy", "Dee", other or "Dee"}


def test_a_rename_elsewhere_splits_nobody_in_two(api, match, phones):
    a, b = phones
    for phone in phones:
        join(phone, match, "Dee")
    a.post(f"/g/{match['group']}/settings", action="rename", player="Dee", name="Deirdre")
    a.post(f"/g/{match['group']}/settings", action="rename", player="Bo", name="Bob")
    b.play(match, (1, 9, 5, 20))
    b.post("/import", pasted="Date,Ann,Bo\n2020-01-31,1,2", save=1, group=match["group"])
    together(api, match, a, b)
    assert api.group(match)["players"] == ["Ann", "Bob", "Cy", "Deirdre"]


@pytest.mark.parametrize(("label", "name"), [("Use Bobby", "Bobby"), ("Discard", "Bob")])
def test_two_new_names_for_one_person_are_a_question(api, match, phones, label, name):
    for phone, new in zip(phones, ("Bob", "Bobby"), strict=True):
        phone.post(f"/m/{match['id']}/players", action="rename", player="p2", name=new)
        phone.play(match, FIVE[0])
        phone.sync()
    assert "renamed Bo to Bob" in phones[1].read("/waiting")
    phones[1].choose(label)
    together(api, match, *phones[::-1])
    assert api.get(match)["totals"][name] == 9


def test_play_goes_on_on_the_phones_own_copy_while_a_choice_waits(api, match, phones):
    a, b = phones
    a.play(match, (1, 10, 5))
    b.play(match, *FIVE[:2])
    a.sync()
    assert "Round 3" in b.sync().read(f"/m/{match['id']}")
    b.play(match, FIVE[2])
    assert b.sync().compare().titles == ["Round 1"]
    b.compare().tap("Round 1", "This phone").save()
    together(api, match, b, a)
    assert hands_of(api, match) == FIVE[:3]


def test_another_tables_rounds_go_in_while_a_choice_waits(api, match, phones):
    other = api.start(["Di", "Ed"], group=match["group"])
    phone = phones[0].sync()
    api.play(match, 1, 10, 5)
    phone.play(match, FIVE[0])
    phone.post(f"/m/{other['id']}/end")
    phone.sync()
    assert (api.get(other)["over"], hands_of(api, match)) == (True, [(1, 10, 5)])


def test_a_settling_that_is_overtaken_is_compared_again_without_asking_again(api, match, phones):
    a, b = phones
    a.play(match, FIVE[0], (3, 21, 6))
    b.play(match, *FIVE[:3])
    a.sync()
    b.sync().compare().tap("Round 3", "This phone").save()
    a.play(match, FIVE[3])
    together(api, match, a, b)
    assert hands_of(api, match) == FIVE[:4]
    assert "Bo total 21" in a.read(f"/m/{match['id']}/log").partition("Saved round")[0]


def test_a_page_that_is_out_of_date_saves_nothing(api, match, phones):
    api.play(match, 1, 10, 5)
    phones[0].play(match, FIVE[0])
    sheets = phones[0].sync().compare().tap("Round 1", "This phone")
    api.correct(match, 1, 1, 11, 5)
    phones[0].sync()
    assert "has just changed" in text_of(sheets.save(409))


@pytest.mark.parametrize("had_seen_it", [False, True])
def test_deleting_an_empty_rematch_leaves_the_rounds_played_in_it_elsewhere(app, api, had_seen_it):
    match = api.play(api.start(), 1, 90, 5)
    a, b = (Handset(app).sync(match["id"]) for _ in range(2))
    second = rematch(a, match)
    together(api, match, a, b) if had_seen_it else rematch(b, match)
    b.post(f"/m/{second['id']}/delete", 404)
    a.play(second, *FIVE)
    a.sync()
    if had_seen_it:
        b.sync().compare().save()
    together(api, match, b, a)
    assert hands_of(api, second) == FIVE


def test_rounds_that_waited_a_week_go_where_they_were_played(app, api, match, phones, set_clock):
    a, b = phones
    a.play(match, FIVE[0])
    together(api, match, a, b)
    b.play(match, *FIVE[1:4])
    set_clock(datetime.fromtimestamp(time.time() + WEEK, UTC))
    api.play(api.start(group=match["group"]), 1, 7, 7)
    a.clock = b.clock = lambda: time.time() + WEEK
    together(api, match, b, a)
    assert (every_round(api, match), api.get(match)["over"]) == ([FIVE[:4], [(1, 7, 7)]], True)


@pytest.mark.parametrize("is_new_group", [False, True])
def test_a_lost_reply_and_then_new_links_leave_one_match(app, api, match, is_new_group):
    phone = Handset(app) if is_new_group else Handset(app).sync(match["id"])
    own = phone.start(group=None if is_new_group else match["group"])
    phone.play(own, FIVE[0])
    phone.sync(loses_answer=True).play(own, FIVE[1])
    renewed = {"group": api.group(own, "POST", "/links")["id"]}
    phone.sync().sync(renewed["group"])
    together(api, renewed, phone)
    assert [each for each in every_round(api, renewed) if each] == [FIVE[:2]]


def test_a_hand_for_a_round_that_has_gone_does_not_wait_for_ever(api, match, phones):
    api.play(api.play(match, 1, 9, 5), 2, 9, 5)
    phone = phones[0].sync()
    phone.pad(match).hand("p2", 7)
    api.table(match, ended=True)
    together(api, match, phone)


@pytest.mark.parametrize(("hand", "is_asked"), [(9, False), (7, True)])
def test_a_hand_meets_the_round_that_another_phone_saved_whole(api, match, phones, hand, is_asked):
    phones[0].pad(match).hand("p2", hand)
    api.play(match, 1, 9, 5)
    if is_asked:
        phones[0].sync().compare().tap("Round 1", "This phone").save()
    together(api, match, phones[0])
    assert hands_of(api, match) == [(1, hand, 5)]


@pytest.mark.parametrize("order", [1, -1])
def test_the_same_round_as_cards_and_as_totals_keeps_its_cards(api, match, phones, order):
    for phone, hands in zip(phones, [("A", "4 5", "5"), (1, 9, 5)][::order], strict=True):
        phone.play(match, hands)
    together(api, match, *phones)
    assert hands_of(api, match) == [("A", "4 5", "5")]


def test_the_same_swap_and_the_same_penalty_from_both_count_once(api, match, phones):
    for phone, reason in zip(phones, ("peeked", "looked"), strict=True):
        phone.post(f"/m/{match['id']}/players", action="swap", player="p1", other="p2")
        phone.post(f"/m/{match['id']}/adjustments", player="p2", points=10, reason=reason)
    together(api, match, *phones)
    assert (api.get(match)["seats"], api.get(match)["totals"]["Bo"]) == (["Bo", "Ann", "Cy"], 10)


def test_rules_merge_and_are_a_row_only_where_both_changed_one(api, match, phones):
    a, b = phones
    a.submit(a.get(f"/m/{match['id']}/rules"), limit="50", jokers="0")
    b.submit(b.get(f"/m/{match['id']}/rules"), limit="60", undercut_penalty="9")
    a.sync()
    sheets = b.sync().compare()
    assert sheets.titles == ["Play to"]
    sheets.tap("Play to", "This phone").save()
    together(api, match, b, a)
    assert (
        api.get(match)["rules"].items() >= {"limit": 60, "jokers": 0, "undercut_penalty": 9}.items()
    )


def test_no_two_rows_of_a_comparison_share_a_number(app, api):
    match = api.play(api.start(), 4, 9, 13)
    phone = Handset(app).sync(match["id"])
    for hands in [(2, 20, 21), (3, 8, 9), (5, 11, 30)]:
        api.play(match, *hands)
    phone.play(match, (3, 8, 9), (5, 12, 30))
    sheets = phone.sync().compare()
    assert "Rounds 1 and 3 are the same." in sheets.text
    assert sheets.titles == ["Round 4", "Round 2"]  # the one with no proposal comes first
    assert sheets.tap("Round 4", "The other").titles == ["Round 4", "Round 2"]


def test_rows_say_which_match_they_are_in_and_a_penalty_is_named(api, match, phones):
    a, b = phones
    last = (1, 90, 5)
    a.play(match, *FIVE[:3])
    a.post(f"/m/{match['id']}/adjustments", player="p2", points="10")
    a.play(match, last)
    a.play(rematch(a, match), FIVE[3])
    b.play(match, FIVE[0], (3, 21, 6), last)
    b.play(rematch(b, match), FIVE[3], FIVE[4])
    a.sync()
    sheets = b.sync().compare()
    titles = ["Round 3 of match 1", "Round 2 of match 1", "Round 2 of match 2"]
    assert sheets.titles == titles
    assert "Bo’s +10 from the other will be added." in sheets.text
    assert "Only on the other phone Ann 2 (called) Bo 12 Cy 22" in sheets.text
    assert sheets.tap(titles[2], "Leave out").titles == titles


def test_a_match_of_the_other_game_is_named_and_not_counted_among_the_rounds(api, match, phones):
    a, b = phones
    a.play(match, FIVE[0], FIVE[1])
    b.play(match, FIVE[0], FIVE[2])
    other = b.start(FOUR, "combo_buster", match["group"])
    b.post(f"/m/{other['id']}/rounds", round=1, order=["p1", "p2", "p3", "p4"])
    a.sync()
    sheets = b.sync().compare()
    assert "Round 1 is the same. The Combo Buster match on this phone is kept too." in sheets.text
    assert "Match 1" not in sheets.text


def test_a_round_that_stands_in_two_places_is_one_row_that_says_where(api, match, phones):
    a, b = phones
    a.play(match, FIVE[2], FIVE[0], FIVE[1])
    b.play(match, *FIVE[:3])
    a.sync()
    sheets = b.sync().compare()
    (title,) = sheets.titles
    assert "as round 3" in sheets.text
    assert "as round 1" in sheets.text
    sheets.tap(title, "This phone").save()
    together(api, match, b, a)
    assert hands_of(api, match) == FIVE[:3]
