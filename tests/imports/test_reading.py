import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.engine import Problem
from scorekeeper.imports.grids.text import decode
from scorekeeper.wording import explain
from tests.support.api import CASES
from tests.support.sheets import read

CLEAN = (CASES / "sheets" / "clean.csv").read_text("utf-8")
TOTALS = {"Ann": 19, "Bo": 34, "Zoë": 27}


@pytest.mark.parametrize("path", sorted((CASES / "sheets").iterdir()), ids=lambda path: path.name)
def test_each_sample_is_the_same_match(api, path):
    (match,) = api.sheet(path.read_bytes())["matches"]
    assert (match["totals"], len(match["rounds"]), match["rules"]["limit"]) == (TOTALS, 3, None)


@pytest.mark.parametrize("typed", ["café.", "Cafe\u0301", "Ｃａｆé", "Café\u200b"])
@pytest.mark.parametrize("heading", ["Session", "Match"])
def test_a_label_that_is_typed_another_way_starts_nothing_new(heading, typed):
    sheet = f"{heading},Ann,Bo\nCafé,3,12\n{typed},0,25\nCafé,9,4"
    assert read(sheet.encode()) == [[{"Ann": 12, "Bo": 41}]]


def test_a_trackers_log_becomes_sessions(api):
    imported = api.sheet((CASES / "tracker_export.csv").read_bytes())
    assert [match["totals"] for match in imported["matches"]] == [
        {"Ann": 3, "Bo": 12},
        {"Ann": 22, "Bo": 3},
    ]
    assert len(api.group(imported)["sessions"]) == 2


def test_a_sheet_adds_to_a_group_without_taking_over_its_evening(api, visitor):
    match = api.start(["Bo", "Cy"])
    api.sheet(CLEAN, group=match["group"])
    assert api.group(match)["players"] == ["Bo", "Cy", "Ann", "Zoë"]
    assert visitor.get(f"/g/{match['group']}/now").url == match["url"]


def test_a_refused_sheet_stores_nothing(api):
    match = api.start()
    before = api.group(match)
    assert "“x”" in api.sheet(CLEAN + "4,1,x,3", 422, group=match["group"])["message"]
    assert api.group(match) == before


def test_an_imported_round_can_be_corrected(api):
    (match,) = api.sheet(CLEAN)["matches"]
    assert (
        api.on(match, "PUT", "/rounds/1", {"points": {"Ann": -5, "Bo": 17, "Zoë": 9}})["totals"][
            "Ann"
        ]
        == 14
    )


@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"],
)
def test_any_usual_encoding(encoding):
    assert read(CLEAN.encode(encoding)) == [[TOTALS]]


@pytest.mark.parametrize(
    "sheet",
    [
        *(CLEAN.replace(",", separator) for separator in (";", "\t", " | ", "   ", ", ")),
        *(CLEAN.replace("\n", end) for end in ("\r", "\r\n", ",,\n\n,,,\n")),
        *(
            CLEAN.replace("-2", minus)
            for minus in ("−2", "–2", "(2)", "2-", "-2.0", '"-2,00"', "- 2")
        ),
        "Friday, at Bo's\nExported:,2026\n\n" + CLEAN,
        "Limit,88,Decks,1\n" + CLEAN,
        "Turn,Ann,Bo,Zoë,Time\n1,0,17,9,20.15\n2,19,17,18,20.25",
        ",Ann,Bo,Zoë\nR1,0,17,9\nR2,19,17,18\nTotal,19,34,27\nAverage,9.5,17,13.5\nWins,1,1,0",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "```\n" + CLEAN + "```",
        CLEAN + "Total,19,34,27",
        CLEAN + ",19,34,27",
        CLEAN + "4,,,\n5,,,\nGood game!",
        "|Ann|Bo|Zoë|\n|---|---|---|\n|0|17|9|\n|19|17|18|",
        ",Ann,,Bo,Zoë\n0,0,,17,9\n1,19,,17,18",
        "Round #,Date,Ann,Bo,Zoë,Notes\nR1,25/12/2026,0,17,9,total chaos\nR2,,19,17,18,",
        "Ann_Score,Bo_Score,Zoë_Score,Ann_Total,Minutes\n0,17,9,500,3\n19,17,18,519,4",
        "Ann,,Bo,,Zoë,\nScore,Total,Score,Total,Score,Total\n0,0,17,17,9,9\n19,19,17,34,18,27",
        "Ann,Ann,Bo,Zoë\n0,100,17,9\n21,121,4,6\n-2,119,13,12",
    ],
)
def test_a_sheet_as_people_really_save_it(sheet):
    assert read(sheet) == [[TOTALS]]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (CLEAN.replace("21", "2l"), "Row 3, column B (Ann): “2l” is not a whole number."),
        (CLEAN.replace("21", "2.5"), "Row 3, column B (Ann): “2.5” is not a whole number."),
        (CLEAN.replace("21", "1.000"), "Row 3, column B (Ann): “1.000” could be"),
        (CLEAN.replace("21", ""), "Row 3, column B (Ann): the score is missing."),
        (CLEAN.replace(",12", ""), "Row 4, column D (Zoë): the score is missing."),
        (CLEAN.replace("21", "21,5"), "Row 3, column E holds “6”"),
        (CLEAN.replace("21", "999999"), "Row 3, column B (Ann): A score cannot be beyond"),
        (CLEAN.replace("21", '"21'), "Row 3 cannot be read"),
        (
            CLEAN + "Total,19,35,27",
            "Row 5, column C (Bo): the total is 35, but the rounds add up to 34.",
        ),
        (CLEAN + "3,1,1,1", "Row 5, column A (Round): round 3 is already in row 4."),
        (CLEAN + "Bonus,6,11,9", "Row 5, column A (Round): “Bonus” is not a round number."),
        (CLEAN.replace("Bo", "ANN"), "Row 1, column C (ANN): Two players"),
        ("Ann,Bo\n1,2\n3,4\n4,6", "Row 4: this row equals the sum of those above it."),
        ("Date,Ann,Bo\n01/02/2026,1,2", "Row 2, column A (Date): “01/02/2026” could have the day"),
        ("Date,Ann,Bo\n2026-02-30,1,2", "Row 2, column A (Date): “2026-02-30” is not a date."),
        ("Combo Buster game,A,B,C,D\n1,1,2,2,4", "Row 2: A game has the places 1, 2, 3 and 4"),
        ("Round,Ann,Bo\n,red,blue\n1,0,17", "Row 2, column B (Ann): “red” is not"),
        ("Ann,Bo\nn/a,DNP\n1,2", "Row 2, column A (Ann): “n/a” is not"),
        ("Round,Ann,Bo\n1,5,2\n2,-2,0,1", "Row 3, column D holds “1”"),
        ("Round 1,Round 2\n1,2", "No row of names"),
        ("round,player,points\n1,Ann,5\nNaN,Bo,2", "Row 3, column A (round): “NaN” is not"),
        ("1,2\n3,4", "No row of names"),
        ("Round,Ann,Bo", "There are no scores below the names in row 1."),
        ("Round,Ann\n1,2", "Row 1 names fewer than two players"),
        (" \n", "The file is empty."),
        (b"PK\x03\x04", "This is not a text file, or a workbook"),
    ],
)
def test_a_wrong_or_ambiguous_sheet_names_the_row_the_column_and_the_cause(sheet, message):
    with pytest.raises(Problem) as refusal:
        read(sheet)
    assert explain(refusal.value).startswith(message)


@pytest.mark.parametrize(
    ("name", "encoding", "language"),
    [
        ("François", "cp1252", "fr"),
        ("Søren", "cp1252", "da"),
        ("Иван,Ольга", "cp1251", "ru"),
        ("Γιώργος,Μαρία", "cp1253", "el"),
        ("太郎,花子,健太", "cp932", "ja"),
        ("小明,小红,张伟", "gb18030", "zh"),
        ("민수,지영", "cp949", "ko"),
        ("BM,François", "cp1252", None),
    ],
)
def test_the_code_page_of_the_readers_language_is_read_unasked(name, encoding, language):
    assert decode(f"{name},Bo\n1,2".encode(encoding), language=language) == f"{name},Bo\n1,2"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoë", "mac_roman"),
        ("Jiří", "cp1250"),
        ("Çağrı", "cp1254"),
        ("Иван", "cp1251"),
        ("太郎", "cp932"),
        ("小明", "gb18030"),
        ("민수", "cp949"),
    ],
)
def test_naming_the_encoding_mends_a_wrong_guess(name, encoding):
    sheet = f"{name},Bo\n1,2"
    assert read(sheet.encode(encoding), encoding=encoding) == [[{name: 1, "Bo": 2}]]
    assert read(sheet.encode(), encoding=encoding) == [[{name: 1, "Bo": 2}]]


@pytest.mark.parametrize("names", ["É;−", "½\tBM", "🃏🃏,ß", "OTTO,~{a~}", "BM,Zoë", "MZ,Bo"])
def test_utf_8_is_never_taken_for_anything_else(names):
    assert decode(f"{names}\n1,2".encode()) == f"{names}\n1,2"


@pytest.mark.parametrize("name", ["Ronda", "Night", "Day"])
def test_a_player_may_be_called_what_a_column_is_sometimes_called(name):
    assert read(f"Ann,Bo,{name}\n0,17,9\n21,4,6\n-2,13,12") == [[{"Ann": 19, "Bo": 34, name: 27}]]


def test_matches_on_different_days_are_different_sessions():
    sheet = "Date,Game,Ann,Bo\n2026-01-01,1,1,2\n2026-01-01,1,1,2\n2026-02-08,2,5,6"
    assert read(sheet) == [[{"Ann": 2, "Bo": 4}], [{"Ann": 5, "Bo": 6}]]


def test_a_correction_keeps_a_sheets_reset_and_points_are_for_sheets_only(api):
    (match,) = api.sheet("Round,Ann,Bo\n1,-1,20\nReset,,-15")["matches"]
    points = {"points": {"Ann": 2, "Bo": 20}}
    assert api.on(match, "PUT", "/rounds/1", points)["totals"] == {"Ann": 2, "Bo": 5}
    live = api.start(["Ann", "Bo"])
    assert (
        api.on(live, "POST", "/rounds", {"round": 1, **points}, 422)["code"] == "points_not_hands"
    )


def test_a_dash_or_a_run_of_blanks_is_an_absence():
    assert read("Ann,Bo,Cy\n1,2,\n1,2,\n1,-,5\n1,2,5") == [[{"Ann": 4, "Bo": 6, "Cy": 10}]]


def test_sessions_may_have_merged_cells_absent_players_subtotals_and_rematches():
    sheet = (
        "Night,Round,Ann,Bo,Cy\nA,1,1,2,\n,2,1,2,\n,1,5,6,\nTotal,,7,10,\nB,1,,3,4\nTotal,,7,13,4"
    )
    assert read(sheet) == [[{"Ann": 2, "Bo": 4}, {"Ann": 5, "Bo": 6}], [{"Bo": 3, "Cy": 4}]]


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("2026-02-01 21:30", None),
        ("1.2.2026", None),
        ("1 Feb 2026", None),
        ("February 1st 2026", None),
        ("46054", None),
        ("01/02/26", "day_first"),
        ("2/1/2026", "month_first"),
    ],
)
def test_a_date_dates_the_session(api, typed, order):
    imported = api.sheet(f"Date,Ann,Bo\n{typed},1,2", dates=order)
    assert api.group(imported)["sessions"][0]["started_at"].startswith("2026-02-01")


CELLS = [
    "",
    "Ann",
    "Bo",
    "Round",
    "Session",
    "Date",
    "Total",
    "Start",
    "Reset",
    "Game",
    "Score",
    "-",
    "'",
    '"',
]
CELLS += ["0", "1", "2", "-3", "1e9", "4,5", "1/2/3", "99999", "2026-01-01", "9" * 30]
GRIDS = st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=6).map(
    lambda rows: "\n".join(",".join(row) for row in rows).encode()
)


@settings(max_examples=600)
@given(st.sampled_from([b"", b"Round,Ann,Bo\n", b"Session,Date,Ann,Bo\n"]), st.binary() | GRIDS)
def test_any_file_is_read_or_explained(header, body):
    try:
        outcome = all(matches for matches in read(header + body))
    except Problem as problem:
        outcome = explain(problem).endswith((".", "?"))
    assert outcome
