"""A sheet goes through unasked only if its rounds could have been played, in one way alone."""

import json
import random

import pytest

from scorekeeper.engine import Problem
from scorekeeper.imports import service
from scorekeeper.services.sender import Sender
from tests.imports.test_layouts import FILES
from tests.support.api import THREE
from tests.support.pages import text_of
from tests.support.sheets import as_csv, as_xlsx, points, read, running, unanswered


def question(content, **options):
    try:
        unanswered(content, **options)
    except Problem as problem:
        return problem.field
    return None


def test_no_random_sheet_is_misread_and_few_sheets_of_points_are_asked_about():
    asked = 0
    for seed in range(300):
        dice = random.Random(seed)
        rounds = [[dice.randint(0, 30) for _ in THREE] for _ in range(dice.randint(3, 12))]
        for rows in (rounds, running(rounds)):
            sheet = as_csv([THREE, *rows])
            if question(sheet):
                asked += rows is rounds
            else:
                assert points(sheet) == [[dict(zip(THREE, row, strict=True)) for row in rounds]]
    assert asked < 30


@pytest.mark.parametrize("row", ["-22,5,9", "105,5,9"])
def test_another_games_sheet_comes_in_after_two_questions(row):
    sheet = f"Ann,Bo,Cy\n30,20,25\n{row}\n4,2,1"
    assert [question(sheet), question(sheet, scores="points")] == ["scores", "players"]
    assert question(sheet, scores="points", players="Ann,Bo,Cy") is None


def test_a_total_row_settles_it():
    assert question("Round,Ann,Bo\n1,3,9\n2,-22,14\nTotal,-19,23") is None
    assert points("Round,Ann,Bo\n1,3,9\n2,5,14\nTotal,5,14")[0][1] == {"Ann": 2, "Bo": 5}


@pytest.mark.parametrize("heading", ["Stake", "Number of players"])
def test_a_number_about_the_round_is_no_player(heading):
    assert question(f"Ann,Bo,{heading}\n23,9,2\n2,30,4") == "players"


def test_an_answer_leaves_the_sheets_that_raised_no_question_alone():
    plain = [["Ann", "Bo", "Di"], [23, 9, 4], [2, 30, 8]]
    staked = [["Ann", "Bo", "Stake"], [3, 9, 1], [8, 12, 2]]
    found = read(as_xlsx(One=plain, Two=staked), players="Ann,Bo", scores="running")
    assert found == [[{"Ann": 25, "Bo": 39, "Di": 12}], [{"Ann": 8, "Bo": 12}]]


def test_a_foreign_code_page_is_a_question_with_the_names_in_each(visitor):
    content = "Round,Jiří,Bo\n1,22,4\n2,3,19".encode("cp1250")
    assert question(content) == "encoding"
    page = text_of(visitor.post("/import", 422, files={"file": ("a.csv", content)}))
    assert page.index("Jiøí 25") < page.index("Jiří 25")


def test_a_layout_that_is_not_read_is_refused_with_an_example(api):
    message = api.sheet("Ann,Bo\n3,9\n4 won,lost\n5 won,lost\n7 lost,won", 422)["message"]
    assert message.startswith("Scorekeeper does not read this layout")
    assert "Round, Ann, Bo" in message


ROWS = [["Ann", "Bo"], [23, 9], [2, 30]]


@pytest.mark.parametrize(
    "content", [as_xlsx(**{"2026-03-14": ROWS}), as_csv([["Cambio 14 March 2026"], *ROWS])]
)
def test_a_date_in_a_tab_or_a_title_is_the_matchs(api, content):
    assert api.group(api.sheet(content))["sessions"][0]["started_at"].startswith("2026-03-14")


def test_a_date_that_is_still_to_come_is_refused():
    assert question("Date,Ann,Bo\n2062-03-14,23,9") == "dates"


def test_imports_are_brought_back_in_the_order_that_they_build_on(app, api):
    three = "Round,Ann,Bo\n1,23,9\n2,2,30\n3,8,1"
    first = api.sheet(three)
    second = api.sheet(f"{three}\n4,25,0", group=first["group"])
    for each in (second, first):
        api.group(first, "DELETE", f"/imports/{each['id']}", status=204)
    store = app.extensions["store"]
    with pytest.raises(Problem, match="import_earlier_first"):
        service.bring_back(store, first["group"], second["id"], Sender())
    for each in (first, second):
        service.bring_back(store, first["group"], each["id"], Sender())
    assert api.get(first["matches"][0])["totals"] == {"Ann": 58, "Bo": 40}


def test_our_own_workbook_keeps_an_evening_of_both_games_whole(api):
    match = api.play(api.start(), 1, 9, 5)
    api.finish(api.start_combo(group=match["group"]), "Ann Bo Cy")
    book = api.client.get(f"/api/v1/groups/{match['group']}/export.xlsx").content
    assert [len(each["matches"]) for each in api.group(api.sheet(book))["sessions"]] == [2]


def test_a_name_that_was_merged_or_renamed_is_the_same_person(api):
    match = api.play(api.start(), 1, 9, 5)
    api.start(["Anna", "Cy"], group=match["group"])
    api.group(match, "POST", "/merges", {"keep": "Ann", "merge": "Anna"})
    api.group(match, "PATCH", "/players/Bo", {"name": "Bob"})
    api.sheet("Anna,Bo\n23,9\n2,30", group=match["group"])
    assert api.group(match)["players"] == ["Ann", "Bob", "Cy"]


def test_a_guest_of_bg_stats_has_their_own_name(api):
    document = json.loads((FILES / "bg-two-guests.json").read_text("utf-8"))
    document["plays"][0]["playerScores"][-1]["anonymousName"] = "Mo"
    assert "Mo" in api.sheet(json.dumps(document))["matches"][0]["totals"]


def test_the_same_scores_on_another_day_do_not_stop_a_restore(api):
    first = api.sheet("Date,Ann,Bo\n2026-03-14,23,9")
    api.on(first["matches"][0], "DELETE", status=204)
    api.sheet("Date,Ann,Bo\n2026-04-02,23,9", group=first["group"])
    assert api.on(first["matches"][0], "POST", "/restore")["totals"] == {"Ann": 23, "Bo": 9}
