"""Undo of a joining or a comparison goes back whole, and reaches every copy."""

import time

import pytest

from tests.support.device import Handset, Sheets, hands_of, together

ROUNDS = [(1, 30, 5), (2, 30, 16), (3, 29, 7), (4, 30, 12), (5, 10, 20)]
SHORT = [(1, 9, 5), (2, 12, 16), (4, 8, 12), (5, 10, 20)]


def every_round(api, match):
    sessions = api.group(match)["sessions"]
    return [hands_of(api, each) for session in sessions for each in session["matches"]]


@pytest.fixture
def joined(app, api):
    """Two matches of two rounds, which one of two phones has made one."""
    first = api.play(api.play(api.start(), *SHORT[0]), *SHORT[1])
    second = api.play(api.play(api.start(group=first["group"]), *SHORT[2]), *SHORT[3])
    a, b = (Handset(app).sync(first["id"]) for _ in range(2))
    Sheets(a, a.get(f"/m/{second['id']}/absorb?other={first['id']}")).save()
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
    assert "restore" not in a.get(f"/m/{first['id']}", 404).text
    assert "/restore" not in a.get(f"/g/{first['group']}/history").text
    a.post(f"/m/{second['id']}/delete", 404)
    assert "restore" in a.get(f"/m/{first['id']}", 404).text


@pytest.fixture
def compared(app, api):
    """B missed a round, so it had the next match's first round in the first match."""
    match, minutes = api.play(api.start(), *ROUNDS[0]), [0]
    a, b = (
        Handset(app, clock=lambda: time.time() + 60 * minutes[0]).sync(match["id"]) for _ in "ab"
    )
    playing = {a: match, b: match}
    for hands in ROUNDS[1:]:
        minutes[0] += 5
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
    return (match, second), a, b


@pytest.mark.parametrize("where", [0, 1])
def test_a_comparison_of_two_matches_goes_back_in_both(api, compared, where):
    matches, a, b = compared
    a.post(f"/m/{matches[where]['id']}/undo")
    together(api, matches[0], a, b)
    assert every_round(api, matches[0]) == [[ROUNDS[0], *ROUNDS[2:4]], ROUNDS[4:]]
    api.on(matches[1 - where], "POST", "/redo")
    together(api, matches[0], a, b)
    assert every_round(api, matches[0]) == [ROUNDS[:3], ROUNDS[3:]]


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
