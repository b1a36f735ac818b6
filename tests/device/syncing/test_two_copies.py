"""A and B keep one match apart, and A syncs first. No round is lost, and none counts twice."""

import re
import time
from datetime import UTC, datetime

import pytest

from scorekeeper.app import store_of
from tests.support.api import FOUR, THREE
from tests.support.device import Handset, as_proposed, every_round, hands_of, matches_of, together
from tests.support.pad import Pad
from tests.support.pages import text_of

FIVE = [(1, 9, 5), (2, 12, 22), (3, 20, 6), (4, 10, 7), (0, 14, 8)]
WEEK = 7 * 24 * 60 * 60


def join(phone, match, name):
    phone.post(f"/m/{match['id']}/players", action="join", name=name)


def rematch(phone, match):
    return phone.match_on(phone.post(f"/m/{match['id']}/rematch"))


def test_a_round_that_one_phone_missed_is_kept_in_its_place(api, match, phones):
    a, b = phones
    a.play(match, FIVE[0], *FIVE[2:])
    b.play(match, *FIVE)
    a.sync()
    assert "Two phones kept this match. Compare" in b.sync().read(f"/m/{match['id']}")
    assert len(hands_of(api, match)) == 4
    sheets = b.compare()
    assert sheets.questions == ["Round 2"]
    assert "Round 3 to Round 5 The same on both Count once" in sheets.text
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
    as_proposed(a, b)
    together(api, match, a, b)
    assert hands_of(api, match) == [FIVE[0], again, *FIVE[2:4]]


def test_rounds_with_a_newcomer_are_kept_over_the_same_rounds_without(api, match, phones):
    a, b = phones
    join(b, match, "Dee")
    b.play(match, (1, 9, 5, 20), (2, 12, 22, 21))
    a.play(match, *FIVE[:2])
    as_proposed(a, b)
    together(api, match, a, b)
    assert api.get(match)["totals"] == {"Ann": -3, "Bo": 21, "Cy": 27, "Dee": 41}


def test_in_combo_buster_the_games_with_the_newcomer_are_kept(app, api):
    match = api.start_combo()
    a, b = (Handset(app).sync(match["id"]) for _ in range(2))
    join(b, match, "Ed")
    for phone, orders in ((a, ["1234", "2134"]), (b, ["1234", "2135"])):
        for number, order in enumerate(orders, start=1):
            phone.post(f"/m/{match['id']}/rounds", round=number, order=[f"p{n}" for n in order])
    as_proposed(a, b)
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
    assert sheets.questions == ["Round 2", "Did a new match begin here?"]
    assert sheets.save().url.path == f"/m/{match['id']}"
    together(api, match, *phones[::-1])
    assert every_round(api, match) == [FIVE[:3]]


def test_a_question_about_an_earlier_match_leaves_the_later_ones_on_the_phone(app, api):
    match = api.play(api.start(), 1, 90, 5)
    a, b = (Handset(app).sync(match["id"]) for _ in range(2))
    a.play(second := rematch(a, match), (2, 90, 5))
    a.play(third := rematch(a, second), FIVE[0])
    together(api, match, a, b)
    a.pad(match).correct(1, p2=91)
    b.pad(match).correct(1, p2=92)
    a.sync()
    assert "Two phones kept another match" in b.sync().read(f"/m/{third['id']}")
    b.play(third, FIVE[1])
    b.compare().tap("Round 1", "This phone").save()
    together(api, match, b, a)
    assert every_round(api, match) == [[(1, 92, 5)], [(2, 90, 5)], FIVE[:2]]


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
def test_a_match_begun_from_the_form_on_both_is_a_question(api, match, phones, label, count):
    for phone in phones:
        own = phone.start(["Ann", "Di", "Ed"], group=match["group"])
        phone.play(own, *FIVE[:2])
    phones[0].sync()
    phones[1].sync().compare().tap("Both phones began a match", label).save()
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
    as_proposed(a, b)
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


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_new_names_for_one_person_the_later_stands(api, match, phones, order):
    for phone, new in zip(phones, ("Bob", "Bobby"), strict=True):
        phone.post(f"/m/{match['id']}/players", action="rename", player="p2", name=new)
    together(api, match, *phones[::order])
    assert api.group(match)["players"] == ["Ann", "Bobby", "Cy"]


def test_play_goes_on_on_the_phones_own_copy_while_a_choice_waits(api, match, phones):
    a, b = phones
    a.play(match, (1, 10, 5))
    b.play(match, *FIVE[:2])
    a.sync()
    assert "Round 3" in b.sync().read(f"/m/{match['id']}")
    b.play(match, FIVE[2])
    assert b.sync().compare().questions == ["Round 1", "Round 2", "Round 3"]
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
        phones[0].sync().compare().tap("Hands that differ", "Correct the round").save()
    together(api, match, phones[0])
    assert hands_of(api, match) == [(1, hand, 5)]


@pytest.mark.parametrize("order", [1, -1])
def test_the_same_round_as_cards_and_as_totals_keeps_its_cards(api, match, phones, order):
    for phone, hands in zip(phones, [("A", "4 5", "5"), (1, 9, 5)][::order], strict=True):
        phone.play(match, hands)
    as_proposed(*phones)
    together(api, match, *phones)
    assert hands_of(api, match) == [("A", "4 5", "5")]


def test_the_same_swap_and_the_same_penalty_from_both_count_once(api, match, phones):
    for phone, reason in zip(phones, ("peeked", "looked"), strict=True):
        phone.post(f"/m/{match['id']}/players", action="swap", player="p1", other="p2")
        phone.post(f"/m/{match['id']}/adjustments", player="p2", points=10, reason=reason)
    as_proposed(*phones)
    together(api, match, *phones)
    assert (api.get(match)["seats"], api.get(match)["totals"]["Bo"]) == (["Bo", "Ann", "Cy"], 10)


def test_rules_merge_and_are_a_row_only_where_both_changed_one(api, match, phones):
    a, b = phones
    a.submit(a.get(f"/m/{match['id']}/rules"), limit="50", jokers="0")
    b.submit(b.get(f"/m/{match['id']}/rules"), limit="60", undercut_penalty="9")
    a.sync()
    sheets = b.sync().compare()
    assert sheets.questions == ["Play to"]
    sheets.tap("Play to", "This phone").save()
    together(api, match, b, a)
    assert (
        api.get(match)["rules"].items() >= {"limit": 60, "jokers": 0, "undercut_penalty": 9}.items()
    )


def test_a_match_of_the_other_game_goes_in_while_a_choice_waits(api, match, phones):
    a, b = phones
    a.play(match, FIVE[0], FIVE[1])
    b.play(match, FIVE[0], FIVE[2])
    other = b.start(FOUR, "combo_buster", match["group"])
    b.post(f"/m/{other['id']}/rounds", round=1, order=["p1", "p2", "p3", "p4"])
    a.sync()
    assert "Match 1" not in b.sync().compare().text
    assert len(api.get(other)["rounds"]) == 1


class Evening:
    """Two phones on one match, with minutes between the things that happen."""

    def __init__(self, app, match):
        self.now, self.match = time.time(), match
        self.a, self.b = (Handset(app, clock=self.clock).sync(match["id"]) for _ in range(2))

    def clock(self):
        self.now += 0.002
        return self.now

    def later(self, minutes=6):
        self.now += 60 * minutes
        return self

    def game(self, phone, order):
        number = phone.pad(self.match).state["round"]
        phone.post(f"/m/{self.match['id']}/rounds", round=number, order=[f"p{n}" for n in order])
        return self.later()

    def deal(self, hands, *phones, match=None):
        for phone in phones:
            phone.play(match or self.match, hands)
        return self.later()


@pytest.fixture
def evening_of(app):
    def begin(match):
        evening = Evening(app, match)
        store_of(app).clock = evening.clock
        return evening

    return begin


def winners_of(api, match):
    return [each["order"][0] for each in api.get(match)["rounds"]]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [
        (["1234"], ["1234"], ["Ann", "Ann"]),
        (["1234"], ["2134", "1234"], ["Ann", "Bo", "Ann"]),
        (["1234", "2134"], ["3124", "4123"], ["Ann", "Bo", "Cy", "Di"]),
    ],
)
def test_phones_that_took_turns_keep_every_game(evening_of, api, order, first, second, winners):
    evening = evening_of(api.start_combo())
    for phone, games in ((evening.a, first), (evening.b, second)):
        for game in games:
            evening.game(phone, game)
    early, late = (evening.a, evening.b)[::order]
    early.sync()
    sheets = late.sync().compare()
    assert re.search(r'aria-pressed="true">We took turns', sheets.page.text)
    assert len(re.findall(r"<time>\d\d:\d\d", sheets.page.text)) == len(winners)
    sheets.save()
    together(api, evening.match, late, early)
    assert winners_of(api, evening.match) == winners


def test_what_the_times_propose_can_be_overruled_either_way(evening_of, api):
    evening = evening_of(api.start_combo())
    evening.game(evening.a, "1234").game(evening.b, "1234")
    evening.a.sync()
    sheets = evening.b.sync().compare().tap("", "We both kept the same games")
    assert "Ann 1" in sheets.text.partition("Totals will be")[2]
    sheets.tap("Game 1", "Both").save()
    together(api, evening.match, evening.b)
    assert winners_of(api, evening.match) == ["Ann", "Ann"]


def test_a_real_penalty_on_each_phone_counts_twice(evening_of, api, match):
    evening = evening_of(match)
    for phone in (evening.a, evening.b):
        phone.post(f"/m/{match['id']}/adjustments", player="p2", points=5)
        evening.later(25)
    as_proposed(evening.a, evening.b)
    assert api.get(match)["totals"]["Bo"] == 10


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("names", [("Sam", "Sam"), ("Di", "Dee")])
def test_a_latecomer_starts_on_the_highest_of_the_merged_sheet(
    evening_of, api, match, order, names
):
    evening = evening_of(match)
    evening.deal((1, 22, 5), evening.a, evening.b).deal((1, 5, 5), evening.a)
    for phone, name in zip((evening.a, evening.b), names, strict=True):
        join(phone, match, name)
    evening.later().deal((1, 5, 5, 8), evening.a, evening.b)
    as_proposed(*(evening.a, evening.b)[::order])
    together(api, match, evening.a, evening.b)
    (name,) = set(api.group(match)["players"]) - set(THREE)
    assert api.get(match)["totals"] == {"Ann": -6, "Bo": 32, "Cy": 15, name: 35}


@pytest.mark.parametrize("order", [1, -1])
def test_a_round_after_its_matchs_end_belongs_to_the_next(evening_of, api, order):
    evening = evening_of(match := api.start())
    a, b = evening.a, evening.b
    evening.deal((1, 30, 5), a, b).deal((2, 30, 6), a).deal((3, 30, 7), a, b)
    second = rematch(a, match)
    b.play(match, (4, 30, 8))
    evening.deal((4, 30, 8), a, match=second)
    b.play(rematch(b, match), (5, 9, 9))
    evening.deal((5, 9, 9), a, match=second)
    as_proposed(*(a, b)[::order])
    together(api, match, a, b)
    first = [(1, 30, 5), (2, 30, 6), (3, 30, 7)]
    assert every_round(api, match) == [first, [(4, 30, 8), (5, 9, 9)]]


@pytest.mark.parametrize("order", [1, -1])
def test_a_correction_follows_its_round_into_the_next_match(evening_of, api, order):
    evening = evening_of(match := api.start())
    a, b = evening.a, evening.b
    evening.deal((1, 90, 5), b)
    second = rematch(b, match)
    evening.later().deal((4, 30, 8), a).deal((5, 9, 9), b, match=second)
    a.sync()
    b.sync().compare().save()
    a.pad(match).correct(1, p2=31)
    as_proposed(*(a, b)[::order])
    together(api, match, a, b)
    assert every_round(api, match) == [[(1, 90, 5)], [(4, 31, 8), (5, 9, 9)]]


def test_a_round_that_is_put_in_between_changes_no_other_rounds_id(evening_of, api, match):
    evening = evening_of(match)
    a, b = evening.a, evening.b
    evening.deal(FIVE[0], a, b).deal(FIVE[1], b).deal(FIVE[2], a, b)
    a.post(f"/m/{match['id']}/adjustments", player="p2", points=5)
    as_proposed(a, b)
    played = api.get(match)
    assert [each["id"] for each in played["rounds"]] == ["r1", "r3", "r2"]
    assert api.on(match, "DELETE", "/rounds/r3")["totals"]["Bo"] == 34
    api.undo(match)
    (copy,) = api.call("POST", "/imports", api.group(match, path="/export.json"), 201)["matches"]
    assert (copy["rounds"], copy["totals"]) == (played["rounds"], played["totals"])


def test_a_latecomer_on_a_phone_with_no_round_yet_starts_on_the_highest(evening_of, api, match):
    evening = evening_of(match)
    evening.deal((1, 22, 5), evening.a)
    join(evening.b, match, "Sam")
    evening.later().deal((1, 5, 5, 8), evening.b)
    as_proposed(evening.a, evening.b)
    assert api.get(match)["totals"]["Sam"] == 30


@pytest.mark.parametrize(("minutes", "questions"), [(2, 0), (20, 1)])
def test_two_rematches_are_one_unasked_if_no_match_fits_between(
    evening_of, api, minutes, questions
):
    evening = evening_of(match := api.start())
    a, b = evening.a, evening.b
    evening.deal((1, 90, 5), a)
    together(api, match, a, b)
    rematch(a, match)
    a.sync()
    evening.later(minutes)
    b.play(rematch(b, match), FIVE[0])
    assert len(b.sync().keys("to-choose")) == questions
    as_proposed(b)
    assert every_round(api, match) == [[(1, 90, 5)], [FIVE[0]]]


@pytest.mark.parametrize(
    ("label", "rounds"),
    [("Yes", [[(1, 90, 5)], [FIVE[0]]]), ("Leave as entered", [[(1, 90, 5), FIVE[0]]])],
)
def test_a_round_past_the_limit_begins_a_match_unless_somebody_says_no(
    evening_of, api, label, rounds
):
    evening = evening_of(match := api.start())
    evening.deal((1, 90, 5), evening.a).deal(FIVE[0], evening.b).a.sync()
    evening.b.sync().compare().tap("The match was over", label).save()
    together(api, match, evening.b, evening.a)
    assert every_round(api, match) == rounds


@pytest.mark.parametrize("again", [FIVE[1], (1, 95, 5)])
@pytest.mark.parametrize("is_rematch_played_on", [False, True])
def test_a_round_entered_again_after_a_rematch_needs_no_question(
    evening_of, api, again, is_rematch_played_on
):
    evening = evening_of(match := api.start())
    a, b = evening.a, evening.b
    second = rematch(evening.deal((1, 90, 5), a).a, match)
    evening.deal(FIVE[0], a, match=second)
    together(api, match, a, b)
    b.post(f"/m/{match['id']}/rounds/1/delete")
    b.play(match, again)
    b.play(second, *FIVE[1 : 1 + is_rematch_played_on])
    together(api, match, b, a)
    assert every_round(api, match) == [[again], FIVE[: 1 + is_rematch_played_on]]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("is_known", [True, False])
def test_a_substitution_holds_for_a_round_that_was_on_its_way(app, api, order, is_known):
    other = api.play(api.start(FOUR if is_known else THREE), *(1, 9, 5, 7)[: 3 + is_known])
    match = api.play(api.start(group=other["group"]), *FIVE[0])
    a, b = (Handset(app).sync(match["id"]) for _ in range(2))
    a.post(f"/m/{match['id']}/record", action="substitute", player="p3", was=FOUR[3])
    b.play(match, FIVE[1])
    together(api, match, *(a, b)[::order])
    assert api.get(match)["totals"] == {"Ann": -3, "Bo": 21, FOUR[3]: 27}
    assert api.get(other)["totals"]["Cy"] == 5


@pytest.mark.parametrize("order", [1, -1])
def test_undoing_a_merge_of_players_holds_for_a_round_that_was_on_its_way(app, api, order):
    other = api.play(api.start(["Ann", "Bo", "Di"]), *FIVE[0])
    match = api.play(api.start(group=other["group"]), *FIVE[1])
    api.group(match, "POST", "/merges", {"keep": "Di", "merge": "Cy"})
    a, b = (Handset(app).sync(match["id"]) for _ in range(2))
    merge = a.restart().contents.groups[match["group"]].last_merge.id
    a.post(f"/g/{match['group']}/settings", action="unmerge", merge=merge)
    b.play(match, FIVE[2])
    together(api, match, *(a, b)[::order])
    assert api.get(match)["totals"] == {"Ann": -1, "Bo": 32, "Cy": 28}


def test_a_substitution_holds_for_a_round_that_waited_in_a_page(app, api):
    match = api.play(api.start(), *FIVE[0])
    pad = Pad(app, match)
    api.on(match, "POST", "/substitutions", {"player": "Cy", "was": "Di"})
    pad.play(*FIVE[1])
    assert api.get(match)["totals"] == {"Ann": -3, "Bo": 21, "Di": 27}


@pytest.mark.parametrize("order", [1, -1])
def test_two_hands_for_one_player_are_a_question(api, match, phones, order):
    first, second = phones[::order]
    for phone, hand in zip(phones, (4, 9), strict=True):
        phone.pad(match).hand("p1", hand)
    first.sync()
    sheets = second.sync().compare()
    assert sheets.questions == ["Hands for the round in play"]
    sheets.tap("Hands", "This phone").save()
    together(api, match, second, first)
    assert api.get(match)["pending"]["hands"] == {"Ann": (9, 4)[order < 0]}


@pytest.mark.parametrize("order", [1, -1])
def test_a_bomb_on_one_phone_and_a_new_order_on_the_other_both_hold(app, api, order):
    match = api.start_combo()
    api.call("POST", f"/matches/{match['id']}/rounds", {"round": 1, "order": list(FOUR)}, 201)
    a, b = (Handset(app).sync(match["id"]) for _ in range(2))
    a.post(f"/m/{match['id']}/bombs", serial=1, player="p2", tier=3)
    b.post(f"/m/{match['id']}/rounds/1", order=["p2", "p1", "p3", "p4"])
    together(api, match, *(a, b)[::order])
    (played,) = api.get(match)["rounds"]
    assert (played["winners"], played["bombs"]) == (["Bo"], [{"player": "Bo", "tier": 3}])
