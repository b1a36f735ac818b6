"""Deleting and restoring, practice, seasons, the league, and joining two groups."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.app import store_of
from scorekeeper.services import matches
from tests.support.api import FOUR, Api, content_of, won_by
from tests.support.pages import PlainBrowser


def league(api, match, **params):
    rows = api.group(match, path="/league", params={"game": "cambio", **params})["rows"]
    return [(row["rank"], row["player"], row["played"], row["wins"]) for row in rows]


def test_a_deleted_match_counts_nowhere_and_comes_back_whole(api):
    first = won_by(api, "Ann")
    before = api.group(first)
    mistake = won_by(api, "Zed", ("Ann", "Zed"), group=first["group"], new_session=True)
    api.on(mistake, "DELETE", status=204)
    for method, path in (
        ("GET", ""),
        ("DELETE", ""),
        ("POST", "/undo"),
        ("POST", "/rematch"),
        ("GET", "/log"),
    ):
        assert api.on(mistake, method, path, status=404)["code"] == "match_deleted"
    assert api.group(first) == before
    assert api.on(first, "POST", "/rematch", status=201)["id"] != mistake["id"]
    assert content_of(api.on(mistake, "POST", "/restore")) == content_of(mistake)
    assert (api.group(first)["players"][-1], api.group(first)["retired"]) == ("Zed", [])


def test_after_thirty_days_it_is_really_gone(app, api, set_clock):
    match = won_by(api, "Ann", headers={"Idempotency-Key": "a key that is long enough"})
    api.on(match, "DELETE", status=204)
    assert api.group(match, path="/export.json")["sessions"][0]["matches"][0]["deleted_at"]
    set_clock(datetime.now(UTC) + timedelta(days=31))
    assert api.on(match, "POST", "/restore", status=404)["code"] == "not_found"
    matches.purge(store_of(app))
    assert api.group(match, path="/export.json")["sessions"] == []


def test_practice_is_in_no_total_and_no_league(api):
    match = api.table(won_by(api, "Ann"), practice=True)
    assert (match["practice"], league(api, match), api.group(match)["sessions"][0]["totals"]) == (
        True,
        [],
        {},
    )
    assert league(api, api.undo(match))[0] == (1, "Ann", 1, 1)


def test_most_wins_lead_then_the_higher_share_and_equals_share_a_rank(api):
    first = won_by(api, "Ann")
    won_by(api, "Di", ("Bo", "Cy", "Di", "Ann"), group=first["group"])
    api.play(api.start(group=first["group"]), 5, 1, 5)
    assert league(api, first) == [
        (1, "Di", 1, 1),
        (2, "Ann", 2, 1),
        (3, "Bo", 2, 0),
        (3, "Cy", 2, 0),
    ]
    api.finish(api.start_combo(group=first["group"]), "Bo Cy Di")
    assert league(api, first, game="combo_buster")[0] == (1, "Bo", 1, 1)


def test_a_session_belongs_to_the_tables_own_date(app, api, set_clock):
    set_clock(datetime(2026, 12, 25, 3, tzinfo=UTC))
    eve = won_by(api, "Ann", utc_offset=-480)
    set_clock(datetime(2026, 12, 26, 20, tzinfo=UTC))
    won_by(api, "Bo", group=eve["group"], utc_offset=-480)
    for name, day in (("Winter", "2026-12-25"), ("Autumn", "2026-09-01")):
        group = api.group(eve, "POST", "/seasons", {"name": name, "from": day}, 201)
    assert [each["name"] for each in group["seasons"]] == ["Autumn", "Winter"]
    assert [league(api, eve, season=name)[0][1] for name in ("autumn", "Winter")] == ["Ann", "Bo"]
    sheet = api.client.get(f"/api/v1/matches/{eve['id']}/export.csv")
    assert "2026-12-24" in sheet.headers["Content-Disposition"]
    page = PlainBrowser(app).read(f"/g/{eve['group']}/history")
    assert "Autumn Champion: Ann" in page
    assert "Sat 26 Dec 2026, 12:00 Cambio, 1 match, won by Bo" in page
    assert (
        api.group(eve, "POST", "/seasons", {"name": "WINTER"}, 409)["code"] == "season_name_taken"
    )
    assert (
        api.group(eve, path="/league", status=422, params={"game": "cambio", "season": "x"})["code"]
        == "unknown_season"
    )


def test_an_export_carries_seasons_practice_bombs_dates_and_deletions(api):
    combo = api.start_combo(utc_offset=60)
    bombs = [{"player": "Bo", "tier": 5}]
    assert api.finish(combo, "Bo Cy Di", bombs=bombs)["rounds"][0]["bombs"] == bombs
    assert (
        api.on(combo, "PUT", "/rounds/1", {"order": ["Cy", "Bo", "Di"]})["rounds"][0]["bombs"]
        == bombs
    )
    assert (
        api.finish(combo, "Bo Cy Di", 422, bombs=[{"player": "Bo", "tier": 6}])["code"]
        == "no_such_tier"
    )
    api.table(combo, practice=True)
    api.group(combo, "POST", "/seasons", {"name": "Spring"}, 201)
    api.on(won_by(api, "Ann", group=combo["group"]), "DELETE", status=204)
    export = api.group(combo, path="/export.json")
    copy = api.call("POST", "/imports", export, 201)
    assert (api.group(copy, path="/export.json"), len(copy["matches"])) == (export, 1)


def test_two_groups_become_one_and_the_other_link_opens_it(api):
    own, other = won_by(api, "Ann"), won_by(api, "Di", ("Di", "ann"))
    rematch = api.on(other, "POST", "/rematch", status=201)
    for _ in range(2):
        joined = api.group(
            own, "POST", "/absorb", {"group": other["group"]}, headers={"Idempotency-Key": "k"}
        )
    assert (joined["players"], len(joined["sessions"])) == (list(FOUR), 2)
    assert api.group(other) == joined
    assert (api.get(other)["group"], api.get(other)["totals"]) == (
        own["group"],
        {"Di": -2, "Ann": 5},
    )
    assert api.on(other, "POST", "/rematch")["id"] == rematch["id"]
    assert (
        api.group(own, "POST", "/absorb", {"group": other["group"]}, 422)["code"] == "absorb_self"
    )
    api.group(own, "POST", "/links")
    assert api.group(other, status=404)["code"] == "not_found"


TABLES = [("Ann", "Bo"), ("Ann", "Bob", "Cy"), ("Cy", "Bo"), ("Ann", "Cy")]
ACTIONS = st.tuples(
    st.sampled_from(["win", "win", "delete", "restore", "undo", "merge", "unmerge", "practice"]),
    st.integers(0, 11),
)


@settings(max_examples=25)
@given(st.lists(ACTIONS, max_size=14))
def test_the_league_equals_a_recount_from_the_rounds(sqlite_app, actions):
    api, visitor = Api.of(sqlite_app), PlainBrowser(sqlite_app)
    matches = [won_by(api, "Bob", TABLES[1])]
    group = matches[0]["group"]
    matches.append(won_by(api, "Bo", TABLES[0], group=group))

    def send(method, path, body=None):
        assert api.client.request(method, f"/api/v1{path}", json=body).status_code < 500

    for action, pick in actions:
        one, players = f"/matches/{matches[pick % len(matches)]['id']}", TABLES[pick % len(TABLES)]
        if action == "win":
            matches.append(won_by(api, players[pick % len(players)], players, group=group))
        elif action == "unmerge":
            page = visitor.get(f"/g/{group}/settings")
            merge = page.text.partition('name="merge" value="')[2].partition('"')[0]
            fields = {
                "action": "unmerge",
                "merge": merge,
                "csrf_token": visitor.client.get("/csrf-token").json()["token"],
            }
            assert visitor.client.post(page.url.path, data=fields).status_code in (200, 409)
        else:
            send(
                *{
                    "delete": ("DELETE", one),
                    "restore": ("POST", f"{one}/restore"),
                    "undo": ("POST", f"{one}/undo"),
                    "practice": ("PATCH", one, {"practice": True}),
                    "merge": ("POST", f"/groups/{group}/merges", {"keep": "Bo", "merge": "Bob"}),
                }[action]
            )
        played, wins = Counter(), Counter()
        for match in (api.client.get(f"/api/v1/matches/{each['id']}").json() for each in matches):
            if match.get("over") and not match["practice"]:
                totals = Counter()
                for each in match["rounds"]:
                    totals.update(each["points"])
                played.update(list(totals))
                wins.update(name for name in totals if totals[name] == min(totals.values()))
        assert {row[1]: row[2:] for row in league(api, matches[0])} == {
            n: (played[n], wins[n]) for n in played
        }
