"""Only what is new is added, a disagreement is asked about, and an import can be taken back."""

import io
import re

import pytest
from openpyxl import load_workbook

from tests.support.api import FOUR
from tests.support.device import Handset
from tests.support.evening import play_a_full_evening
from tests.support.pages import text_of

SHEET = "Ann,Bo\n3,10\n15,2\n7,8\n"


def every_total(api, imported):
    sessions = api.group(imported)["sessions"]
    return [api.get(match)["totals"] for session in sessions for match in session["matches"]]


def take_back(api, imported, status=204):
    return api.group(imported, "DELETE", f"/imports/{imported['id']}", status=status)


def test_equal_totals_do_not_make_a_match_the_same(api):
    first = api.sheet("Ann,Bo\n3,10\n5,20")
    api.sheet("Ann,Bo\n4,12\n4,18", group=first["group"])
    assert len(every_total(api, first)) == 2


def test_the_same_rounds_on_another_day_are_another_match(api):
    first = api.sheet("Date,Ann,Bo\n2026-03-06,3,10")
    api.sheet("Date,Ann,Bo\n2026-03-07,3,10", group=first["group"])
    assert len(every_total(api, first)) == 2


def test_a_groups_own_files_add_nothing(api):
    matches = [match for match in play_a_full_evening(api) if match["rounds"]]
    group = matches[0]["group"]
    paths = [
        f"/matches/{match['id']}/export.{kind}" for match in matches for kind in ("csv", "xlsx")
    ]
    for path in (*paths, f"/groups/{group}/export.xlsx", f"/groups/{group}/export.json"):
        content = api.client.get(f"/api/v1{path}").content
        assert api.sheet(content, 409, group=group)["code"] == "import_all_known"


def test_an_older_export_adds_nothing_whatever_has_been_corrected_or_renamed(api):
    match = api.play(api.start(), 1, 9, 5)
    older = api.group(match, path="/export.json")
    api.on(match, "DELETE", "/rounds/1")
    api.play(api.get(match), 2, 8, 7)
    api.group(match, "PATCH", "/players/Bo", {"name": "Bob"})
    api.call("POST", "/imports", older, 409, params={"group": match["group"]})


def test_a_newer_export_brings_a_copy_up_to_date_and_that_can_be_taken_back(api):
    match = api.play(api.start(), 1, 9, 5)
    copy = api.call("POST", "/imports", api.group(match, path="/export.json"), 201)
    match = api.play(api.table(match, players=FOUR), 2, 8, 7, 6)
    newer = api.group(match, path="/export.json")
    again = api.call("POST", "/imports", newer, 201, params={"group": copy["group"]})
    assert every_total(api, copy) == [match["totals"]]
    api.call("POST", "/imports", api.group(copy, path="/export.json"), 201)
    take_back(api, again)
    assert every_total(api, copy) == [copy["matches"][0]["totals"]]


def test_a_sheet_that_has_grown_adds_its_new_rounds(api):
    first = api.sheet(SHEET)
    (grown,) = api.sheet(SHEET + "1,9", group=first["group"])["matches"]
    assert (grown["id"], len(grown["rounds"])) == (first["matches"][0]["id"], 4)
    api.sheet(SHEET, 409, group=first["group"])


@pytest.mark.parametrize(
    "corrected", [SHEET.replace("15", "16"), SHEET.replace("3,10\n", "3,10\n0,1\n")]
)
@pytest.mark.parametrize("choice", ["keep", "replace", "add"])
def test_a_corrected_sheet_is_asked_about(api, corrected, choice):
    first, alone = api.sheet(SHEET), every_total(api, api.sheet(corrected))
    before = every_total(api, first)
    assert api.sheet(corrected, 422, group=first["group"])["field"] == "differences"
    assert every_total(api, first) == before
    api.sheet(corrected, 409 if choice == "keep" else 201, group=first["group"], differences=choice)
    wanted = {"keep": before, "replace": alone, "add": before + alone}
    assert every_total(api, first) == wanted[choice]


def test_a_corrected_csv_leaves_the_hands_of_the_rounds_that_agree(api):
    match = api.play(api.play(api.start(), "A", "9", "5"), "2", "8", "7")
    sheet = api.csv(match).replace(b",8,", b",18,").partition(b"Total")[0]
    (new,) = api.sheet(sheet, group=match["group"], differences="replace")["matches"]
    assert (new["rounds"][0], new["totals"]["Bo"]) == (match["rounds"][0], 27)
    assert (new["rules"], new["over"]) == (match["rules"], False)


def test_an_import_is_taken_back_whole_and_once(api):
    match = api.play(api.start(), 1, 9, 5)
    imported = api.sheet("Session,Ann,Zed\n1,4,7\n2,5,9", group=match["group"])
    take_back(api, imported)
    assert every_total(api, match) == [match["totals"]]
    take_back(api, imported, 404)


def test_taking_back_never_undoes_what_was_entered_since(api):
    first = api.sheet(SHEET)
    grown = api.sheet(SHEET + "1,9", group=first["group"])
    api.on(grown["matches"][0], "DELETE", "/rounds/1")
    assert take_back(api, grown, 409)["code"] == "import_changed_since"


def test_a_later_import_that_was_taken_back_counts_as_no_correction(api, visitor):
    first = api.sheet(SHEET)
    take_back(api, api.sheet(SHEET + "1,9", group=first["group"]))
    page = f"/g/{first['group']}/imports/{first['id']}"
    assert "corrected" not in visitor.read(page)
    api.on(first["matches"][0], "DELETE", "/rounds/1")
    assert "Somebody has corrected 1 since" in visitor.read(page)


def test_undated_sheets_sort_before_dated_play(api, visitor):
    match = api.play(api.start(), 1, 9, 5)
    api.sheet(SHEET, group=match["group"])
    sessions = visitor.read(f"/g/{match['group']}/history").partition("Sessions")[2]
    assert sessions.index("Cambio") < sessions.index("Imported, no date")


def test_the_preview_counts_only_what_is_new_and_save_does_nothing_else(api, visitor):
    first, other = api.sheet("Session,Ann,Bo\n1,4,7\n1,9,2"), api.start()
    sheet = "Session,Ann,Bo\n1,4,7\n1,9,2\n2,5,9"
    preview = visitor.post("/import", pasted=sheet, scores="points", group=first["group"])
    assert "Saving adds 1 round in 1 match" in text_of(preview)
    fields = dict(re.findall(r'name="(kept|shown)" value="([^"]*)"', preview.text))
    fields["scores"] = "points"
    changed = visitor.post("/import", 409, **fields, save="", group=other["group"])
    assert "Saving adds 3 rounds in 2 matches" in text_of(changed)
    assert len(every_total(api, other)) == 1
    assert "Take it back" in text_of(
        visitor.post("/import", **fields, save="", group=first["group"])
    )


def test_where_they_differ_shows_only_the_round_that_does_however_late(api, visitor):
    sheet = "Ann,Bo,Cy\n" + "".join(f"{number % 4},{number + 3},7\n" for number in range(1, 9))
    group = api.sheet(sheet + "2,5,9")["group"]
    preview = visitor.post("/import", pasted=sheet + "2,6,9", scores="points", group=group)
    listed = text_of(preview).partition("Where they differ")[2].partition("Which is right?")[0]
    assert re.findall(r"Round \d", listed) == ["Round 9"]


def test_a_phone_with_no_signal_updates_and_takes_back_as_a_server_does(app, api):
    first = api.sheet(SHEET)
    phone = Handset(app).sync(first["group"])
    for sheet, choice in ((SHEET + "1,9", ""), (SHEET.replace("15", "16") + "1,9", "replace")):
        page = phone.post("/import", pasted=sheet, save=1, group=first["group"], differences=choice)
    assert phone.sync().waiting == []
    assert every_total(api, first) == [{"Ann": 27, "Bo": 29}]
    phone.post(
        f"/g/{first['group']}/settings", action="take_back", taken=page.url.params["imported"]
    )
    phone.sync()
    assert every_total(api, first) == [{"Ann": 26, "Bo": 29}]


def test_names_stay_text_in_a_workbook_and_it_reads_back(api):
    match = api.play(api.start(["=1+1", "007", "a;=b", "Total"]), 1, 9, 5, 7, caller="007")
    for path in (f"/matches/{match['id']}", f"/groups/{match['group']}"):
        content = api.client.get(f"/api/v1{path}/export.xlsx").content
        header = next(load_workbook(io.BytesIO(content)).active.iter_rows())
        assert {cell.data_type for cell in header} == {"s"}
        assert api.sheet(content)["matches"][0]["totals"] == match["totals"]


def test_a_grown_sheet_leaves_an_adjustment_made_in_the_app(api):
    first = api.sheet(SHEET)
    body = {"player": "Bo", "points": 20, "reason": "peeked"}
    api.on(first["matches"][0], "POST", "/adjustments", body, 201)
    api.sheet(SHEET, 409, group=first["group"])
    api.sheet(SHEET + "1,9", group=first["group"])
    assert every_total(api, first) == [{"Ann": 26, "Bo": 49}]


def test_a_round_that_was_deleted_does_not_come_back_unasked(api):
    first = api.sheet(SHEET)
    older = api.group(first, path="/export.json")
    api.on(first["matches"][0], "DELETE", "/rounds/3")
    api.call("POST", "/imports", older, 409, params={"group": first["group"]})
    assert api.sheet(SHEET, 422, group=first["group"])["field"] == "differences"


@pytest.mark.parametrize("step", [1, -1])
def test_the_same_rounds_with_dates_and_without_are_known(api, step):
    dated = "Date,Ann,Bo\n2026-03-06,3,10\n,15,2\n2026-03-13,7,8\n,1,20"
    first, second = [dated, SHEET + "1,20"][::step]
    api.sheet(second, 409, group=api.sheet(first)["group"])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Date,Ann,Bo\n2026-03-06,33,40", "Date,Ann,Bo\n2026-03-06,33,41"),
        (SHEET, SHEET.replace("Bo", "Bob") + "1,9"),
        (SHEET, "Ann,Bo,Cy\n3,10,9\n15,2,1\n7,8,4"),
    ],
)
def test_other_near_misses_are_asked_about(api, first, second):
    assert api.sheet(second, 422, group=api.sheet(first)["group"])["field"] == "differences"


def test_an_import_that_has_been_played_on_is_not_taken_back(api):
    first = api.sheet(SHEET)
    api.play(api.table(first["matches"][0], ended=False), 1, 9)
    assert take_back(api, first, 409)["code"] == "import_changed_since"
