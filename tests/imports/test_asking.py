import json
import random

import pytest

from scorekeeper.wording import explain
from tests.imports.test_layouts import FILES
from tests.support import sheets
from tests.support.sheets import as_csv, points, read, understood


def test_who_the_players_are_is_asked_before_what_a_blank_means(api):
    sheet = "Ann,Bo,Cy,cards_left\n3,,9,20\n12,4,7,\n8,15,1,6"
    assert api.sheet(sheet, 422)["field"] == "players"
    assert api.sheet(sheet, 422, players="Ann,Bo,Cy")["field"] == "blanks"


@pytest.mark.parametrize(
    ("sheet", "players", "totals"),
    [
        ("Ann,Bo,Kitty\n3,9,12\n12,4,16\n5,8,13", "Ann,Bo", {"Ann": 20, "Bo": 21}),
        ("Best,Ann,Bo\n3,3,9\n4,12,4\n5,5,8", "Ann,Bo", {"Ann": 20, "Bo": 21}),
        ("Ann,Bo,Cambio\n3,9,1\n12,4,2", "Ann,Bo", {"Ann": 15, "Bo": 13}),
        ("Ann score,Bo score,Cy\n3,9,14\n12,4,2", "Ann,Bo,Cy", {"Ann": 15, "Bo": 13, "Cy": 16}),
        (
            "Player,points in hand,points from bonus\nAnn,3,1\nBo,9,0\nAnn,12,0\nBo,4,2",
            "points in hand",
            {"Ann": 15, "Bo": 13},
        ),
    ],
)
def test_a_column_of_numbers_is_not_dropped_or_made_a_player_on_a_hunch(
    api, sheet, players, totals
):
    assert api.sheet(sheet, 422)["field"] == "players"
    assert api.sheet(sheet, players=players)["matches"][0]["totals"] == totals


@pytest.mark.parametrize(
    "sheet",
    [
        "Ann score,Bo score,Margin\n3,9,6\n12,4,8",
        "# Ann Bo\n1 3 9\n2 12 4",
        "// kept by Ann, 2 nights\nAnn,Bo\n3,9\n# a rest of 5 minutes\n12,4",
        "Round 1\nAnn 3\nBo 9\nRound 2\nAnn: 12\nBo: 4",
        "Ann,3\nBo,9\n\nAnn,12\nBo,4",
        "Game,Player,,R1,R2\n1,Ann,,3,12\n1,Bo,,9,4",
        "Game,Player,1,2,Total\n1,Ann,3,12,15\n1,Bo,9,4,13",
        "Round,Player,Score\n1,Ann,3\n1,Bo,9\n1,Total,12\n2,Ann,12\n2,Bo,4\n2,Total,16",
        "Ann 3\nBo 9\nAnn 12\nBo 4\nTotal 28",
        "Round 1\nAnn 3\nBo 9\nRound 2\nAnn 12\nBo 4\nTotals:\nAnn 15\nBo 13",
        "Ann,Bo,Took\n3,9,7pm\n12,4,8pm",
        "Player,Score,Bonus 2\nAnn,3,0\nBo,9,1\nAnn,12,0\nBo,4,0",
    ],
)
def test_jottings_read_as_two_rounds(sheet):
    assert points(sheet) == [[{"Ann": 3, "Bo": 9}, {"Ann": 12, "Bo": 4}]]


def test_rounds_that_are_headed_by_bare_numbers_may_stand_in_several_games():
    sheet = "Game,Player,1,2\n1,Ann,3,12\n1,Bo,9,4\n2,Ann,7,1\n2,Bo,0,12"
    assert read(sheet) == [[{"Ann": 15, "Bo": 13}, {"Ann": 8, "Bo": 12}]]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Name,Game,Hand 1,Hand 2\n,1,7,23\n,1,19,6", "column A (Name): A name cannot be blank"),
        ("round,player,points\n1,,5\n1,,2", "column B (player): A name cannot be blank"),
        ("Ann,n/a\nBo,9\nAnn,12\nBo,4", "“n/a” is not"),
    ],
)
def test_a_refusal_names_the_cell_at_fault(api, sheet, message):
    assert message in api.sheet(sheet, 422)["message"]


@pytest.mark.parametrize("cell", ["20c", "20*", "20 (c)"])
def test_a_marked_score_is_named(api, cell):
    assert f"“{cell}”" in api.sheet(f"Di,Bo,Cy\n{cell},4,9", 422)["message"]


def test_totals_that_wander_are_asked_about_and_read_in_their_own_direction(api):
    for seed in range(20):
        rng = random.Random(seed)
        rounds = [[rng.randint(-12, 12) for _ in range(4)] for _ in range(16)]
        names = ["Ann", "Bo", "Cy", "Di"]
        sheet = as_csv([names, *sheets.running(rounds)])
        assert api.sheet(sheet, 422)["field"] == "scores"
        wanted = dict(zip(names, map(sum, zip(*rounds, strict=True)), strict=True))
        assert read(sheet, scores="running", players=",".join(names)) == [[wanted]]
        assert read(as_csv([names, *rounds]), players=",".join(names)) == [[wanted]]


def bg_stats(*titles, **changes):
    document = json.loads((FILES / "bg-other-title.json").read_text("utf-8"))
    document["games"] = [{"id": n, "name": title} for n, title in enumerate(titles)]
    (play,) = document["plays"]
    document["plays"] = [play | {"gameRefId": n} for n in range(len(titles))]
    document["plays"] += [play | {"gameRefId": 0} | changes] if changes else []
    return json.dumps(document)


def test_a_player_called_sum_is_no_row_of_totals():
    document = json.loads(bg_stats("Cambio"))
    document["players"][0]["name"] = "Sum"
    assert "Sum" in read(json.dumps(document))[0][0]
    assert read("Round,Player,Score\n1,'Sum,3\n1,Bo,9") == [[{"Sum": 3, "Bo": 9}]]


def test_another_title_is_chosen_and_never_assumed(api):
    assert api.sheet(bg_stats("Intercambio"), 422)["field"] == "game"
    both = bg_stats("CABO", "Azul")
    assert api.sheet(both, 422, game="cambio")["field"] == "sheet"
    assert len(api.sheet(both, game="cambio", sheet="CABO")["matches"]) == 1
    assert len(api.sheet(bg_stats("Cambio!", "Azul"), game="cambio")["matches"]) == 1


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"usesTeams": True}, "in teams"),
        ({"ignored": True}, "marked to be ignored"),
        ({"playDate": None}, "with no date"),
        ({"playerScores": [{"playerRefId": 1, "score": "4"}]}, "too few players"),
        ({"playerScores": [{"playerRefId": 1}, {"playerRefId": 2}]}, "has no score"),
        ({"playerScores": [{"playerRefId": n, "score": "4*2"} for n in (1, 2)]}, "cannot be"),
        ({"playerScores": [{"playerRefId": n, "score": "4"} for n in (1, 9)]}, "a name"),
    ],
)
def test_a_play_that_is_left_out_is_given_its_true_reason(changes, reason):
    (said,) = understood(bg_stats("Cambio", **changes)).incoming.notes
    assert reason in explain(said)


@pytest.mark.parametrize(
    ("line", "message"), [("Ann", "Row 4: the score is missing"), ("Ann,n/a", "“n/a” is not")]
)
def test_a_name_that_has_lost_its_score_is_no_title(api, line, message):
    assert message in api.sheet(f"Ann,3\nBo,9\nCy,1\n{line}\nBo,4\nCy,8", 422)["message"]
