"""Whatever a group can store, it can export and import again."""

import csv
import io
import json
import random

import pytest

from scorekeeper.imports.files import Options
from scorekeeper.imports.service import understand
from tests.support.api import SIX, Api, content_of


@pytest.mark.parametrize("game", ["cambio", "combo_buster"])
@pytest.mark.parametrize("seed", range(15))
def test_whoever_comes_and_goes_the_csv_has_the_same_result(sqlite_app, game, seed):
    api, rng, least = Api.of(sqlite_app), random.Random(seed), 2 if game == "cambio" else 4
    rules = {"limit": None} if game == "cambio" else {}
    match = api.start(rng.sample(SIX, least), game, rules=rules)
    for _ in range(rng.randint(1, 4)):
        seats = match.get("seats") or match["next"]["seats"]
        body = {"hands": {name: rng.randint(0, 20) for name in seats}, "caller": seats[0]}
        body = body if game == "cambio" else {"order": rng.sample(seats, 4)}
        match = api.on(match, "POST", "/rounds", {"round": len(match["rounds"]) + 1, **body}, 201)
        match = api.table(match, players=rng.sample(SIX, rng.randint(least, least + 1)))
    match = api.table(match, ended=True)
    (back,) = api.sheet(api.csv(match))["matches"]
    assert (back.get("totals"), {*back["winners"]}) == (match.get("totals"), {*match["winners"]})


def test_a_latecomer_who_started_above_any_one_score_comes_back(api):
    (match,) = api.sheet("Ann,Bo\n90000,1\n90000,0\n1,9", players="Ann,Bo")["matches"]
    match = api.table(match, players=["Ann", "Bo", "Cy"], ended=False)
    match = api.play(api.table(match, players=["Bo", "Cy"]), 1, 9, caller="Bo")
    assert match["totals"]["Cy"] > 180_000
    (back,) = api.call("POST", "/imports", api.group(match, path="/export.json"), 201)["matches"]
    assert content_of(back) == content_of(match)
    assert api.sheet(api.csv(match))["matches"][0]["totals"] == match["totals"]


def test_an_export_of_20_001_matches_is_read(sqlite_app):
    api = Api.of(sqlite_app)
    export = api.group(api.start(), path="/export.json")
    export["sessions"][0]["matches"] *= 20_001
    (session,) = understand(json.dumps(export, separators=",:").encode(), Options()).sessions
    assert len(session.matches) == 20_001


@pytest.mark.parametrize("name", ["a;=1+1", "a; +1", 'a;"@b', "a;'b;-c"])
def test_no_cell_is_a_formula_where_the_file_is_split_at_semicolons(sqlite_app, name):
    api = Api.of(sqlite_app)
    match = api.play(api.start(["Ann", name]), 1, 9)
    rows = csv.reader(io.StringIO(api.csv(match).decode("utf-8-sig")), delimiter=";")
    assert [cell for row in rows for cell in row if cell.strip(' "')[:1] in "=+-@"] == []
    assert api.sheet(api.csv(match))["matches"][0]["totals"] == match["totals"]
