"""A server that has gone back to a backup, or has lost everything. Phones keep what they saw."""

import pytest

from scorekeeper.app import store_of
from scorekeeper.services import matches
from scorekeeper.store.backup import back_up
from tests.support.api import Api, in_process
from tests.support.device import Handset, as_proposed, hands_of, together

ROUNDS = [(1, 9, 5), (2, 12, 22), (3, 20, 6)]


@pytest.fixture
def evening(new_app, tmp_path):
    """Two phones that have seen three rounds and a second match, and a backup with one round."""
    app = new_app()
    api = Api.of(app)
    match = api.play(api.start(), *ROUNDS[0])
    back_up(store_of(app).engine.url, tmp_path / "backup.db")
    phones = [Handset(app).sync(match["id"]) for _ in range(2)]
    phones[0].play(match, *ROUNDS[1:])
    phones[0].sync()
    second = api.play(api.start(["Ann", "Dee"], group=match["group"]), 1, 8)
    together(api, match, *phones)
    return match, second, phones


def switch(phones, app):
    for phone in phones:
        phone.server = in_process(app)
        phone.sync()
    return Api.of(app)


@pytest.fixture(params=["backup", "empty"])
def lesser_server(request, evening, new_app, tmp_path):
    return new_app(f"sqlite:///{tmp_path / 'backup.db'}" if request.param == "backup" else None)


def test_what_the_server_lost_is_kept_and_put_back_under_the_same_links(evening, lesser_server):
    match, second, phones = evening
    api = switch(phones, lesser_server)
    board = phones[0].read(f"/m/{match['id']}")
    assert "Round 4" in board
    assert "missing 3 rounds" in board or "missing a group with 4 rounds" in board
    phones[0].choose("Put them back")
    phones[0].play(second, (2, 7))
    together(api, match, *phones)
    assert hands_of(api, match) == ROUNDS
    assert api.get(second)["totals"] == {"Ann": -3, "Dee": 15}
    assert api.get(second)["watch_url"] == second["watch_url"]


def test_two_phones_that_both_put_it_back_leave_one_of_everything(evening, lesser_server):
    match, _, phones = evening
    api = switch(phones, lesser_server)
    for phone in phones:
        phone.choose("Put them back")
    together(api, match, *phones)
    (session,) = api.group(match)["sessions"]
    assert [len(hands_of(api, each)) for each in session["matches"]] == [3, 1]


def test_it_can_be_saved_as_a_file_or_forgotten(evening, lesser_server):
    match, second, phones = evening
    switch(phones, lesser_server)
    (session,) = phones[0].export(match)["sessions"]
    assert [len(each["rounds"]) for each in session["matches"]] == [3, 1]
    phones[0].choose("Forget them")
    phones[0].sync().get(f"/m/{second['id']}", 404)
    assert "Everything on this phone is synced" in phones[0].read("/waiting")


def test_someone_added_since_the_restore_is_not_taken_for_someone_who_was_lost(
    evening, new_app, tmp_path
):
    match, second, phones = evening
    app = new_app(f"sqlite:///{tmp_path / 'backup.db'}")
    Api.of(app).start(["Bo", "Ed"], group=match["group"])
    api = switch(phones, app)
    phones[0].choose("Put them back")
    together(api, match, *phones)
    assert api.get(second)["totals"] == {"Ann": -2, "Dee": 8}


def test_rounds_entered_since_the_restore_are_compared_with_those_that_were_lost(
    evening, new_app, tmp_path
):
    match, _, phones = evening
    app = new_app(f"sqlite:///{tmp_path / 'backup.db'}")
    Api.of(app).play(match, *ROUNDS[2])
    api = switch(phones, app)
    phones[0].choose("Put them back")
    as_proposed(phones[0])
    together(api, match, *phones)
    assert hands_of(api, match) == ROUNDS


def test_a_match_that_was_deleted_for_good_is_not_offered_back(new_app):
    app = new_app()
    api, store = Api.of(app), store_of(app)
    match = api.play(api.start(), *ROUNDS[0])
    second = api.play(api.start(group=match["group"]), *ROUNDS[1])
    phone = Handset(app).sync(match["id"])
    api.on(second, "DELETE", status=204)
    later = store.clock() + 31 * 24 * 60 * 60
    store.clock = lambda: later
    matches.purge(store)
    together(api, match, phone)


@pytest.mark.parametrize("ending", [("DELETE", "", None, 204), ("POST", "/links")])
def test_a_link_that_has_ended_cannot_be_put_back(evening, new_app, ending):
    match, _, phones = evening
    real = phones[0].server
    switch(phones[:1], new_app())
    phones[0].choose("Put them back")
    Api(real).group(match, *ending)
    phones[0].server = real
    assert "link has ended" in phones[0].sync().read("/waiting")
    Api(real).group(match, status=404)
    assert phones[1].sync().keys("group", "match") == []


def test_a_rename_and_a_season_come_back_with_the_rounds(evening, lesser_server):
    match, _, phones = evening
    settings = f"/g/{match['group']}/settings"
    phones[0].post(settings, action="rename", player="Bo", name="Bob")
    phones[0].post(settings, action="season", name="Winter", day="2019-12-01")
    phones[0].sync()
    api = switch(phones[:1], lesser_server)
    phones[0].choose("Put them back")
    together(api, match, phones[0])
    assert api.get(match)["totals"]["Bob"] == 41
    assert [each["name"] for each in api.group(match, path="/export.json")["seasons"]] == ["Winter"]


def test_playing_on_puts_back_the_evening_that_was_lost(evening, new_app, tmp_path):
    match, second, phones = evening
    api = switch(phones[:1], new_app(f"sqlite:///{tmp_path / 'backup.db'}"))
    phones[0].play(second, (2, 7))
    together(api, match, phones[0])
    assert (hands_of(api, match), hands_of(api, second)) == (ROUNDS, [(1, 8), (2, 7)])


def test_a_merge_of_two_players_comes_back_too(new_app, tmp_path):
    app = new_app()
    api = Api.of(app)
    match = api.play(api.start(), *ROUNDS[0])
    second = api.play(api.start(["Ann", "Bobby"], group=match["group"]), 1, 8)
    back_up(store_of(app).engine.url, tmp_path / "backup.db")
    phone = Handset(app).sync(match["id"])
    phone.post(f"/g/{match['group']}/settings", action="merge", player="Bo", other="Bobby")
    phone.sync()
    api = switch([phone], new_app(f"sqlite:///{tmp_path / 'backup.db'}"))
    assert "Bobby" in api.get(second)["totals"]
    phone.choose("Put them back")
    together(api, match, phone)
    assert api.get(second)["totals"] == {"Ann": -2, "Bo": 8}


def test_a_merge_that_another_phone_has_put_back_is_no_longer_missing(evening, new_app, tmp_path):
    match, _, phones = evening
    phones[0].post(f"/g/{match['group']}/settings", action="merge", player="Bo", other="Dee")
    for phone in phones:
        phone.sync()
    api = switch(phones, new_app(f"sqlite:///{tmp_path / 'backup.db'}"))
    phones[0].choose("Put them back")
    together(api, match, *phones)
