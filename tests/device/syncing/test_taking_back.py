"""A joining or a comparison, and its Undo, crossed with whatever another phone does meanwhile."""

from itertools import chain

import pytest

from scorekeeper.app import store_of
from scorekeeper.formats.hand_over import write_link
from scorekeeper.services import matches
from tests.support.device import Handset, Sheets, as_proposed, every_round, hands_of, together
from tests.support.pad import Pad
from tests.support.simulation import Clock

ROUNDS = [(1, 30, 5), (2, 30, 16), (3, 29, 7), (4, 30, 12), (5, 10, 20)]
SHORT = [(1, 9, 5), (2, 12, 16), (4, 8, 12), (5, 10, 20)]


@pytest.fixture
def clock(app):
    """The server's and the phones'. Rounds are minutes apart."""
    store_of(app).clock = shared = Clock()
    return shared


def join(phone, kept, other):
    Sheets(phone, phone.get(f"/m/{kept['id']}/absorb?other={other['id']}")).save()


@pytest.fixture
def two(app, api, clock):
    """Two matches of two rounds, on two phones."""
    first = api.play(api.play(api.start(), *SHORT[0]), *SHORT[1])
    second = api.play(api.play(api.start(group=first["group"]), *SHORT[2]), *SHORT[3])
    a, b = (Handset(app, clock=clock).sync(first["id"]) for _ in range(2))
    clock.now += 600
    return first, second, a, b


@pytest.fixture
def joined(api, two):
    first, second, a, b = two
    join(a, second, first)
    together(api, first, a, b)
    assert every_round(api, first) == [SHORT]
    return first, second, a, b


def test_two_matches_stay_two_and_can_be_one_again(api, joined):
    first, second, a, b = joined
    a.post(f"/m/{second['id']}/undo")
    together(api, first, a, b)
    assert every_round(api, first) == [SHORT[:2], SHORT[2:]]
    b.post(f"/m/{second['id']}/redo")
    together(api, first, b, a)
    assert every_round(api, first) == [SHORT]


@pytest.mark.parametrize("who_plays", [0, 1])
@pytest.mark.parametrize("order", [1, -1])
def test_a_round_that_is_entered_meanwhile_needs_no_question(api, joined, who_plays, order):
    first, second, *phones = joined
    phones[0].post(f"/m/{second['id']}/undo")
    phones[who_plays].play(second, (0, 6, 6))
    together(api, first, *phones[::order])
    assert every_round(api, first) == [SHORT[:2], [*SHORT[2:], (0, 6, 6)]]


def test_a_match_that_is_part_of_another_is_not_offered_back(joined):
    first, second, a, _ = joined
    assert a.match_on(a.get(f"/m/{first['id']}"))["id"] == second["id"]
    assert "/restore" not in a.get(f"/g/{first['group']}/history").text
    a.post(f"/m/{second['id']}/delete", 404)
    assert "restore" in a.get(f"/m/{first['id']}", 404).text


@pytest.mark.parametrize("order", [1, -1])
def test_a_round_that_is_corrected_meanwhile_counts_once(api, joined, order):
    first, second, a, b = joined
    a.pad(second).correct(2, p3=17)
    b.post(f"/m/{second['id']}/undo")
    earlier, later = (a, b)[::order]
    earlier.sync()
    assert "put it back in its own match" in later.sync().compare().text
    as_proposed(later)
    together(api, first, a, b)
    assert every_round(api, first) == [SHORT[:2], SHORT[2:]]
    assert "Cy total 17" in a.read(f"/m/{second['id']}/log")


@pytest.mark.parametrize("order", [1, -1])
def test_joining_them_the_other_way_round_loses_nothing(api, joined, order):
    first, second, a, b = joined
    a.post(f"/m/{second['id']}/undo")
    together(api, first, a, b)
    join(a, first, second)
    b.play(second, (0, 6, 6))
    as_proposed(*(a, b)[::order])
    together(api, first, a, b)
    assert every_round(api, first) == [[*SHORT, (0, 6, 6)]]


@pytest.mark.parametrize("order", [1, -1])
def test_a_deletion_and_a_hand_in_the_match_that_is_taken_in_both_hold(api, two, order):
    first, second, a, b = two
    b.pad(second).delete(1)
    b.pad(second).hand("p2", 17)
    join(a, first, second)
    together(api, first, *(a, b)[::order])
    assert every_round(api, first) == [[*SHORT[:2], SHORT[3]]]
    assert api.get(first)["pending"]["hands"] == {"Bo": 17}


def test_an_older_link_does_not_bring_back_what_an_undo_has_given_back(api, joined):
    first, second, a, b = joined
    b.post(f"/m/{second['id']}/undo")
    link = write_link("", [matches.get(a.restart(), second["id"])]).link
    b.submit(b.post("/import", pasted=link), "/take-over", save="yes")
    together(api, first, b, a)
    assert every_round(api, first) == [SHORT[:2], SHORT[2:]]


def test_new_links_keep_what_waits_for_both_matches(api, two, clock):
    first, second, a, b = two
    join(a, second, first)
    a.sync()
    b.play(first, (0, 6, 6))
    clock.now += 300
    b.play(second, (0, 7, 7))
    renewed = {"group": api.group(first, "POST", "/links")["id"]}
    as_proposed(b.sync().sync(renewed["group"]))
    together(api, renewed, b)
    (rounds,) = every_round(api, renewed)
    assert sorted(rounds) == sorted([*SHORT, (0, 6, 6), (0, 7, 7)])


def test_new_links_keep_an_undo_that_waits(api, joined):
    first, second, a, _ = joined
    a.post(f"/m/{second['id']}/undo")
    renewed = {"group": api.group(first, "POST", "/links")["id"]}
    together(api, renewed, a.sync().sync(renewed["group"]))
    assert every_round(api, renewed) == [SHORT[:2], SHORT[2:]]


def test_a_file_from_before_or_after_the_joining_counts_nothing_twice(api, two):
    first, second, a, _ = two
    into = f"/imports?group={first['group']}"
    before = a.export(first)
    join(a, second, first)
    assert api.call("POST", into, a.export(first), 409)["code"] == "import_joined"
    a.sync()
    assert api.call("POST", into, before, 409)["code"] == "import_all_known"
    assert every_round(api, first) == [SHORT]


def test_a_page_on_plain_http_is_told_where_its_match_has_gone(app, two):
    first, second, a, _ = two
    pad = Pad(app, first)
    join(a, second, first)
    a.sync()
    pad.play(1, 7, 7, refused="match_deleted")
    assert pad.answer["error"]["now_at"] == f"/m/{second['id']}"


@pytest.fixture
def compared(app, api, clock):
    """B missed a round, so it had the next match's first round in the first match."""
    match = api.play(api.start(), *ROUNDS[0])
    a, b = (Handset(app, clock=clock).sync(match["id"]) for _ in range(2))
    playing = {a: match, b: match}
    for hands in ROUNDS[1:]:
        clock.now += 300
        for phone in (a,) if hands == ROUNDS[1] else (a, b):
            phone.play(playing[phone], hands)
            if hands == ROUNDS[2 if phone is a else 3]:
                playing[phone] = phone.match_on(phone.post(f"/m/{match['id']}/rematch"))
    b.sync()
    sheets = a.sync().compare()
    start = "Did a new match begin here?"
    assert sheets.text.index("Round 3 of match 1") < sheets.text.index(start)
    assert sheets.text.rindex(start) < sheets.text.index("Round 2 of match 2")
    second = a.match_on(sheets.save())
    together(api, match, a, b)
    assert every_round(api, match) == [ROUNDS[:3], ROUNDS[3:]]
    clock.now += 300
    return (match, second), a, b


@pytest.mark.parametrize("where", [0, 1])
def test_a_comparison_of_two_matches_goes_back_in_both(api, compared, where):
    both, a, b = compared
    a.post(f"/m/{both[where]['id']}/undo")
    together(api, both[0], a, b)
    assert every_round(api, both[0]) == [[ROUNDS[0], *ROUNDS[2:4]], ROUNDS[4:]]
    api.on(both[1 - where], "POST", "/redo")
    together(api, both[0], a, b)
    assert every_round(api, both[0]) == [ROUNDS[:3], ROUNDS[3:]]


def test_it_does_not_go_back_in_one_while_the_other_has_played_on(api, compared):
    (first, second), *_ = compared
    api.play(api.get(second), 1, 7, 7)
    assert api.on(first, "POST", "/undo", status=409)["code"] == "merged_played_on"
    assert hands_of(api, first) == ROUNDS[:3]


def test_a_round_that_one_deleted_and_the_other_corrected_says_so(api, match, phones):
    a, b = phones
    a.play(match, SHORT[0])
    together(api, match, a, b)
    api.on(match, "DELETE", "/rounds/1")
    b.submit(b.get(f"/m/{match['id']}/rounds/1"), total=["1", "8", "5"])
    assert "One copy deleted this, and the other changed it" in b.sync().compare().text
    as_proposed(b)
    assert [played["id"] for played in api.get(match)["rounds"]] == ["r1"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_round_that_moved_does_not_speak_for_those_that_stayed(api, compared, order):
    (first, second), a, b = compared
    b.play(second, (0, 6, 6))
    join(a, first, second)
    as_proposed(*(a, b)[::order])
    together(api, first, a, b)
    assert list(chain(*every_round(api, first))) == [*ROUNDS, (0, 6, 6)]
