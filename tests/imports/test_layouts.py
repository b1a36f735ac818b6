import csv
import json
import random
import re
from datetime import date
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.engine import Problem
from scorekeeper.formats.layouts import as_time
from scorekeeper.imports.readings.reading import Role
from scorekeeper.wording import explain
from tests.support import sheets
from tests.support.api import CASES
from tests.support.sheets import as_csv, as_ods, as_xlsx, points, read, understood

FILES = CASES / "layouts"
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))
NOT_TABLES = (
    "comment-lines.csv",
    "name-and-score-lines.csv",
    "marked-score.csv",
    "commented-out-game.csv",
    "a-row-a-match.csv",
)
TEXT_FILES = [
    name
    for name in EXPECTED
    if name.endswith(".csv") and name not in NOT_TABLES and "code-page" not in name
]


def query_of(text):
    return dict(parse_qsl(text or ""))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_layout_is_read_rightly_after_only_fair_questions(api, name):
    case, content = EXPECTED[name], (FILES / name).read_bytes()
    api.client.headers["Accept-Language"] = case.get("language", "en")
    if case.get("never_unasked"):
        api.sheet(content, 422)
        return
    if cell := case.get("or_refusal_naming"):
        assert f"“{cell}”" in api.sheet(content, 422)["message"]
        content = content.replace(cell.encode(), re.sub(r"\D", "", cell).encode())
    given, fair = query_of(case.get("told")), fair_answers(case)
    while (answer := api.client.post("/api/v1/imports", content=content, params=given)).is_error:
        field = answer.json()["error"]["field"]
        assert field in fair.keys() - given.keys(), answer.text
        given[field] = fair[field]
    matches = sorted(answer.json()["matches"], key=lambda match: by_totals(match, case))
    for match, wanted in zip(
        matches, sorted(case["matches"], key=lambda m: by_totals(m, case)), strict=True
    ):
        assert match["totals"] == wanted.get("totals", match["totals"])
        assert len(match["rounds"]) == wanted.get("rounds", len(match["rounds"]))


def by_totals(match, case):
    return sorted(match["totals"].items()) if case.get("any_order") else []


def fair_answers(case):
    totals = case["matches"][0].get("totals", {})
    is_other_game = min(totals.values(), default=0) < -10
    players = {"players": ",".join(totals)} if is_other_game else {}
    return {"scores": "points", **players, **query_of(case.get("answer"))}


@pytest.mark.parametrize("name", TEXT_FILES)
def test_in_any_separator_case_column_order_or_kind_of_file(name):
    case, rng = EXPECTED[name], random.Random(name)
    rows = list(csv.reader((FILES / name).read_text("utf-8").splitlines()))
    options = query_of(case.get("told")) | fair_answers(case)
    width = max(map(len, rows))
    orders = [list(range(width)), *(rng.sample(range(width), width) for _ in range(8))]
    if name == "side-table.csv":
        orders = [orders[0], [5, 6, 4, 0, 1, 2, 3], [6, 5, 4, 3, 2, 1, 0]]
    wanted = [{p.lower(): n for p, n in each["totals"].items()} for each in case["matches"]]
    for order in orders:
        cased = rng.choice([str.upper, str.lower, str])
        moved = [[cased(row[n]) for n in order] if row else [] for row in rows]
        files = [as_csv(moved, separator) for separator in ",;\t|"]
        for content in (*files, as_xlsx(Scores=moved), as_ods(Scores=moved)):
            found = [match for session in read(content, **options) for match in session]
            assert [{p.lower(): n for p, n in each.items()} for each in found] == wanted, moved


NAMES = ["Ann", "Bo", "Nan", "R", "May", "Zoë", "Day", "X", "Max"]


@st.composite
def matches(draw):
    rng = random.Random(draw(st.integers(0, 10**6)))
    names = rng.sample(NAMES, rng.randint(2, 5))
    return names, [[rng.randint(0, 25) for _ in names] for _ in range(rng.randint(1, 12))]


@settings(max_examples=400)
@given(matches(), st.sampled_from(sheets.LAYOUTS), st.sampled_from(",;\t"), st.booleans())
def test_a_random_match_reads_back_the_same_or_raises_a_question(match, layout, mark, is_running):
    names, rounds = match
    is_running = is_running and len(rounds) > 4 and layout in sheets.LAYOUTS[:4]
    content = as_csv(layout(names, sheets.running(rounds) if is_running else rounds), mark)
    question = None
    try:
        sheets.unanswered(content)
        found = points(content)
    except Problem as problem:
        question = problem.field
        found = points(content, scores="running" if is_running else "points")
    assert question in (None, "scores")
    assert found == [[dict(zip(names, row, strict=True)) for row in rounds]]


def mutated(content, rng):
    data = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(data)), rng.randrange(len(data))
        pieces = [b"", b",", b"\n", b'"', b"Total", b"1st", b"-", b"\xff", b"Player", b"14-Feb"]
        data[at : at + rng.randint(0, 6)] = rng.choice([*pieces, data[other : other + 20]])
        data += b" "
    return bytes(data)


@pytest.mark.parametrize("name", EXPECTED)
def test_no_mutation_of_a_file_gives_a_500(sqlite_app, name):
    rng, client = random.Random(name), sqlite_app.test_client()
    answers = [{}, {}, {"scores": "running"}, {"players_in": "rows"}, {"blanks": "zero"}]
    for _ in range(40):
        content = mutated((FILES / name).read_bytes(), rng)
        answer = client.post("/api/v1/imports", data=content, query_string=rng.choice(answers))
        assert answer.status_code in (201, 400, 422), content


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("14-Feb", "2026-02-14"),
        ("30-Dec", "2025-12-30"),
        ("14-Okt-26", "2026-10-14"),
        ("mardi 2 juin 2026", "2026-06-02"),
        ("mar. 2 juin 2026", "2026-06-02"),
        ("martes, 2 de junio de 2026", "2026-06-02"),
        ("Dienstag, 3. März 2026", "2026-03-03"),
        ("1er août 2026", "2026-08-01"),
        ("2 June 2026 (May’s birthday)", "2026-06-02"),
        ("Fri Mar 6 2026 8:15 pm", "2026-03-06"),
        ("6 Mar 20:15", "2026-03-06"),
        ("2026年3月6日", "2026-03-06"),
        ("25/3", "2026-03-25"),
    ],
)
def test_dates_as_they_are_displayed(typed, day):
    (session,) = understood(f"Date;Ann;Bo\n{typed};1;2").sessions
    assert as_time(session.started_at).date() == date.fromisoformat(day)


def test_dates_with_no_year_stay_in_order_across_new_year():
    sessions = understood("Date,Ann,Bo\n20-Dec,1,2\n3-Jan,9,4\n14-Feb,5,6").sessions
    assert [as_time(each.started_at).year for each in sessions] == [2025, 2026, 2026]


def test_an_evening_that_runs_past_midnight_is_one_match():
    sheet = "Date,Ann,Bo\n2026-03-06 23:50,1,9\n2026-03-07 00:10,7,2\n2026-03-07 20:00,5,6"
    assert read(sheet) == [[{"Ann": 8, "Bo": 11}], [{"Ann": 5, "Bo": 6}]]


def test_a_date_that_cannot_be_read_can_be_ignored(api):
    sheet = "Date,Ann,Bo\nkesäkuun 2.,1,2"
    assert api.sheet(sheet, 422)["field"] == "dates"
    assert api.sheet(sheet, dates="ignore")["matches"][0]["totals"] == {"Ann": 1, "Bo": 2}


@pytest.mark.parametrize(
    "sheet",
    [
        'Round,Ann,Bo\n1,600,9\n2,500,1\nTotal,"1,100",10',
        "Round;Ann;Bo\n1;600;9\n2;500;1\nTotal;1.100;10",
        'Round,Ann,Bo\n1,600,9\n2,"1,100",10\nTotal,"1,100",10',
        "Player,Score 1,Score 2\nAnn,600,500\nBo,9,1",
        "Round,Ann,Bo\n1,600,9\n2,500,1\n\nPlayer,Total,Wins\nAnn,1100,0\nBo,10,2",
        "Round,Ann,Bo\n1,600,9\n,600,9\n2,500,1\n,1100,10",
        "Round,Ann,Bo\n1,600,9\n2,500,1\nTotal,1100,10\nPlace,2nd,1st",
        ",Ann,Bo\n,600,9\n,500,1\nTotal,1100,10\nGames won,0,2\nHighest,600,9",
        "Ann,Bo,Notes\n600,9,best round ever\n500,1,Max\n1100,10,Grand total",
        "Unnamed: 0,Ann,Bo,Ann wins,Diff\n0,600,9,0,591\n1,500,1,0,499",
        "Year,Round,Ann,Bo\n2026,1,600,9\n2026,2,500,1",
        "Year,Month,Day,Ann,Bo\n2026,3,6,600,9\n2026,3,6,500,1",
        "Name,1,2\nAnn,600,500\nBo,9,1",
        "Ann,600,500\nBo,9,1",
        "PlayerId,PlayerName,Score\n7,Ann,600\n7,Ann,500\n8,Bo,9\n8,Bo,1",
    ],
)
def test_more_ways_to_write_two_rounds(sheet):
    assert points(sheet) == [[{"Ann": 600, "Bo": 9}, {"Ann": 500, "Bo": 1}]]


def test_an_accounting_dash_is_zero_and_a_plain_one_is_an_absence():
    assert points("Ann,Bo,Cy\n 4 , -   , 7 ") == [[{"Ann": 4, "Bo": 0, "Cy": 7}]]
    assert points("Ann,Bo,Cy\n4,-,7") == [[{"Ann": 4, "Cy": 7}]]
    assert points("Ann,Bo,Cy\n4,-,7", dashes="zero") == [[{"Ann": 4, "Bo": 0, "Cy": 7}]]


@pytest.mark.parametrize(
    "sheet",
    [
        "Game,Ann,Bo,Cy,Di\n1,2nd,1st,4th,3rd\n2,1st,2nd,3rd,4th",
        "Game,1st,2nd,3rd,4th\n1,Bo,Ann,Di,Cy\n2,Ann,Bo,Cy,Di",
    ],
)
def test_places_make_it_combo_buster(api, sheet):
    (match,) = api.sheet(sheet)["matches"]
    assert [each["winners"] for each in match["rounds"]] == [["Bo"], ["Ann"]]
    assert match["game"] == "combo_buster"


def test_totals_may_run_on_through_the_evenings_or_downwards():
    rounds = [[12, 20], [18, 9], [15, 14], [20, 11], [9, 17], [13, 13]]
    days = ["2026-03-06"] * 3 + ["2026-03-13"] * 3
    rows = [[day, *row] for day, row in zip(days, sheets.running(rounds), strict=True)]
    wanted = [dict(zip(("Ann", "Bo"), row, strict=True)) for row in rounds]
    assert points(as_csv([["Date", "Ann", "Bo"], *rows]), scores="running") == [
        wanted[:3],
        wanted[3:],
    ]
    newest_first = as_csv([["Ann", "Bo"], *sheets.running(rounds)[::-1]])
    assert points(newest_first, scores="running") == [wanted]


def test_a_column_of_years_under_an_unknown_heading_is_asked_about(api):
    sheet = "Vuosi,Ann,Bo\n2025,1,9\n2026,14,2"
    assert api.sheet(sheet, 422)["field"] == "players"
    assert api.sheet(sheet, players="ann, bo")["matches"][0]["totals"] == {"Ann": 15, "Bo": 11}
    assert "“Cy”" in api.sheet(sheet, 422, players="Ann,Cy")["message"]


def test_any_sheet_can_be_brought_in_by_saying_how():
    sheet = "7,1,9\n7,14,2\n0,55,x"
    told = {"names_row": 0, "last_row": 2, "names": {"2": "Ann", "3": "Bo"}}
    assert read(sheet, roles={"1": Role.OUTSIDE}, **told) == [[{"Ann": 15, "Bo": 11}]]


@pytest.mark.parametrize(
    ("sheet", "place"),
    [
        ("Player,R1,R2\nAnn,1,2\nBo,3,x", "Row 3 (Bo), column C"),
        ("round,player,points\n1,Ann,5\n1,Bo,x", "Row 3, column C (points)"),
        ("Ann,Bo\n1,2\n\nCy,Ann\n3,4\n5,x", "Row 6, column B (Ann)"),
        (
            as_xlsx(May=[["Ann", "Bo"], [1, 2], [3, "x"]]),
            "In the sheet “May”: Row 3, column B (Bo)",
        ),
    ],
    ids=range(4),
)
def test_a_mistake_is_placed_as_the_file_has_it(api, sheet, place):
    assert api.sheet(sheet, 422)["message"] == f"{place}: “x” is not a whole number."


@pytest.mark.parametrize("write", [as_xlsx, as_ods])
def test_a_workbooks_sheets_can_be_chosen_and_one_without_scores_is_passed_over(api, write):
    book = write(
        Notes=[["Bring", "crisps"]], March=[["Ann", "Bo"], [1, 2]], May=[["Ann", "Bo"], [7, 4]]
    )
    whole = api.sheet(book)
    assert (len(whole["matches"]), "“Notes” is left out" in whole["notes"][0]) == (2, True)
    assert [each["totals"]["Ann"] for each in api.sheet(book, sheet="May")["matches"]] == [7]


def test_bg_stats_says_what_was_left_out_and_reads_places():
    document = json.loads((FILES / "bg-stats.json").read_text("utf-8"))
    document["games"].append({"id": 9, "name": "Combo Buster"})
    document["players"].append({"id": 6, "name": "Di"})
    ranks = [{"playerRefId": player, "rank": 7 - player} for player in (3, 4, 5, 6)]
    day = {"playDate": "2026-04-01 20:00:00"}
    document["plays"] += [{**day, "gameRefId": game, "playerScores": ranks} for game in (9, 9, 1)]
    incoming, sessions = understood(json.dumps(document))
    assert [len(m.play.rounds) for s in sessions for m in s.matches] == [4, 1, 2]
    assert [re.sub(r"(play).*", r"\1", explain(each)) for each in incoming.notes] == [
        "Left out: 1 play"
    ] * 2


@pytest.mark.parametrize(
    "sheet",
    [
        "Game,Ann,Bo\n1,3,10\n,15,2\n2,7,8\n,1,9",
        "Day,Ann,Bo\n1,3,10\n1,15,2\n2,7,8\n2,1,9",
        "Year,Week,Ann,Bo\n2025,52,3,10\n2025,52,15,2\n2026,3,7,8\n2026,3,1,9",
        "Player,R1,R2\nAnn,3,15\nBo,10,2\n\nPlayer,R1,R2\nAnn,7,1\nBo,8,9",
        "Date,Player,R1,R2\n6 Mar,Ann,3,15\n6 Mar,Bo,10,2\n13 Mar,Ann,7,1\n13 Mar,Bo,8,9",
        "Date,Player,Rank,Total\n6 Mar,Ann,2,18\n6 Mar,Bo,1,12\n13 Mar,Ann,1,8\n13 Mar,Bo,2,17",
        "Date,Ann,Bo\n6 March 19.30,3,10\n6 March 20.15,15,2\n13 March - 20 guests,8,17",
    ],
)
def test_more_ways_to_write_two_matches(sheet):
    totals = [match for session in read(sheet) for match in session]
    assert totals == [{"Ann": 18, "Bo": 12}, {"Ann": 8, "Bo": 17}]


def test_someone_who_joins_the_second_match_is_not_in_the_first():
    first, second = "1,Ann,3\n1,Bo,9\n2,Ann,8\n2,Bo,1\n", "1,Cy,5\n1,Ann,7\n1,Bo,2"
    assert read(f"Round,Player,Score\n{first}{second}") == [
        [{"Ann": 11, "Bo": 10}, {"Ann": 7, "Bo": 2, "Cy": 5}]
    ]


@pytest.mark.parametrize(
    ("sheet", "totals"),
    [
        ("Ann,Bo\n3,10\n18,12\n25,30\n40,41\n5,0\n12,20\n30,24\n33,45", [(40, 41), (33, 45)]),
        ("Round,Ann Total,Bo Total\n1,6,9\n2,11,10", [(11, 10)]),
    ],
)
def test_totals_that_begin_again_or_are_only_called_so_are_asked_about(api, sheet, totals):
    assert api.sheet(sheet, 422)["field"] == "scores"
    matches = api.sheet(sheet, scores="running")["matches"]
    assert [tuple(each["totals"].values()) for each in matches] == totals


@pytest.mark.parametrize(
    ("days", "year"), [("6-Mar-2024 13-Mar 20-Mar", 2024), ("6-Mar 20-Mar 13-Mar 27-Mar", 2026)]
)
def test_a_date_with_no_year_follows_its_neighbours(days, year):
    sessions = understood(
        "Date,Ann,Bo\n" + "".join(f"{day},1,2\n" for day in days.split())
    ).sessions
    assert {as_time(each.started_at).year for each in sessions} == {year}
