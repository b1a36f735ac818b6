import re

import pytest

from tests.support.api import content_of


def watch_id(match):
    return match["watch_url"].rsplit("/", 1)[1]


def test_nothing_reached_from_a_watch_link_holds_an_id_that_edits(api):
    match = api.play(api.start(rules={"limit": 10}), 1, 20, 5)
    rematch = api.hand(api.on(match, "POST", "/rematch", status=201), 1, "Ann", 3)
    api.client.get(match["url"])  # even in a browser that has the editing link
    waiting = {f"/w/{watch_id(match)}{end}" for end in ("", "?since=0", "?page=1")}
    waiting |= {f"/api/v1/watch/{watch_id(match)}{end}" for end in ("", "/events")}
    seen = set()
    while waiting:
        seen.add(path := waiting.pop())
        response = api.client.get(path)
        served = response.text + str(response.headers)
        assert response.status_code == 200
        assert not any(secret in served for secret in (match["id"], rematch["id"], match["group"]))
        assert "set-cookie" not in response.headers
        waiting |= set(re.findall(r'href="(/[ws]/[^"]+)"', response.text)) - seen
    assert {f"/w/{watch_id(rematch)}/big"} < seen


def test_a_watch_id_edits_nothing(api):
    watched = {"id": watch_id(api.start()), "group": watch_id(api.start())}
    assert (
        api.undo(watched, 404)
        == api.on(watched, "GET", status=404)
        == api.group(watched, status=404)
    )


def test_replacing_the_links_ends_every_old_one(api):
    key = {"Idempotency-Key": "the-key-that-started-it"}
    match = api.play(api.start(headers=key), 1, 9, 5)
    recap = api.group(match)["sessions"][0]["watch_url"]
    retry = {"Idempotency-Key": "a-key-for-the-new-links"}
    group = api.group(match, "POST", "/links", headers=retry)
    for old in (
        match["url"],
        match["watch_url"],
        match["watch_events_url"],
        recap,
        f"/g/{match['group']}",
    ):
        assert api.client.get(old).status_code == 404
    assert content_of(api.get(group["sessions"][0]["matches"][0])) == content_of(match)
    assert api.group(match, "POST", "/links", headers=retry) == group
    assert api.start(headers=key)["group"] != group["id"]


def test_a_group_deletes_itself_and_no_other(api):
    match, other = api.play(api.start(), 1, 9, 5), api.play(api.start(), 1, 9, 5)
    for _ in range(2):
        api.group(match, "DELETE", status=204, headers={"Idempotency-Key": "d"})
    assert api.on(match, "GET", status=404) == api.group(match, status=404)
    assert api.get(other) == other


@pytest.mark.parametrize(
    "path", ["/api/v1/groups", "/api/v1/groups/1", "/api/v1/matches/%00", "/g/", "/m/1"]
)
def test_nobody_can_list_or_count_their_way_to_a_group(api, path):
    assert api.client.get(path).status_code == 404


def test_home_shows_only_the_groups_that_this_browser_opened(api, visitor):
    mine = api.start(["Mina", "Milo"])
    api.start(["Otto", "Olga"])
    visitor.get(mine["url"])
    home = visitor.read("/")
    assert "Mina and Milo" in home
    assert "Otto" not in home
