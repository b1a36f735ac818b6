"""A game is one folder, its templates, and one line in the registry."""

import os
import shutil

import httpx

from tests.support.api import Api, content_of
from tests.support.pages import PlainBrowser, text_of
from tests.support.programs import ROOT


def test_it_is_played_corrected_exported_and_shown_in_history(tmp_path, serve):
    for folder in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ROOT / "tests" / "project" / "third_game", tmp_path, dirs_exist_ok=True)
    registry = tmp_path / "scorekeeper" / "registry.py"
    opening = "_DECLARED = ("
    line = 'Parts(rules="high_card.rules:GAME", pages="high_card.web:PAGES"),'
    registry.write_text(registry.read_text("utf-8").replace(opening, opening + line), "utf-8")
    server = serve(cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(tmp_path)})
    api = Api.at(server.url)
    visitor = PlainBrowser(client=httpx.Client(base_url=server.url, follow_redirects=True))

    assert "High Card The highest card wins." in visitor.read("/")
    base = visitor.submit(visitor.get("/new/high_card"), name=["Ann", "Bo"]).url.path
    refused = visitor.submit(visitor.get(f"{base}/rounds"), status=422, card=["99", "x"])
    assert "The card of Ann must be a number from 1 to 13." in text_of(refused)
    for cards in (["13", "2"], ["4", "9"]):
        board = visitor.submit(visitor.get(f"{base}/rounds"), card=cards)
    assert "Bo wins the round, and Ann loses it." in text_of(board)
    assert "Ann won 2 of 2 rounds. Rematch" in text_of(
        visitor.submit(visitor.get(f"{base}/rounds/2"), card=["10", "9"])
    )
    assert "Was Ann drew 4 Bo drew 9" in visitor.read(f"{base}/log")

    match = api.get({"id": base.removeprefix("/m/")})
    assert match["rounds"][1]["entry"] == {"Ann": 10, "Bo": 9}
    (copy,) = api.call("POST", "/imports", api.group(match, path="/export.json"), 201)["matches"]
    assert content_of(copy) == content_of(match)
    assert api.on(copy, "PUT", "/rounds/2", {"entry": {"Ann": 1, "Bo": 2}})["winners"] == []
    assert api.csv(match).decode("utf-8-sig").splitlines() == [
        "High Card round,Ann,Bo",
        "1,1,2",
        "2,1,2",
    ]
    assert "High Card" in api.sheet(api.csv(match), 422, scores="points")["message"]

    group = f"/g/{match['group']}"
    assert "High Card, 1 match, won by Ann" in visitor.read(f"{group}/history")
    for path in (f"{group}/sessions/1", f"{group}/players/p1", f"{base}/players", f"{base}/rules"):
        assert "High Card" in visitor.read(path)
    assert "High Card" in visitor.read("/referee", game="high_card")
    assert "HighCardRules" in api.call("GET", "/openapi.json")["components"]["schemas"]
