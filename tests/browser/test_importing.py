import io

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.imports.test_layouts import FILES
from tests.support.sheets import as_ods


def bring(phone, file):
    phone.page.set_input_files("[name=file]", file)
    phone.press("Read it")


def test_a_question_is_answered_in_one_tap_and_the_import_is_taken_back_and_brought_back(phone):
    bring(phone.open("/import"), FILES / "running-totals.csv")
    phone.sees("Are these numbers running totals")
    phone.check_screen()
    phone.tap("label:has([name=scores][value=running])")
    phone.sees("Saving adds 9 rounds in 1 match")
    phone.check_screen()
    phone.press("Save these scores", "Take it back")
    phone.sees("1 match, to “Recently deleted”")
    phone.check_screen()
    phone.press("Take it back")
    phone.sees("The import is taken back")
    phone.press("Undo: bring it back")
    phone.sees("Imported 1 match")


def test_each_answer_shows_what_it_would_give(phone):
    bring(phone.open("/import"), FILES / "flag-columns.csv")
    phone.sees("Ann 70", "label.answer:first-of-type")
    phone.sees("cards_left 62", "label.answer:last-of-type")
    phone.tap("label.answer")
    phone.sees("with Ann, Bo and Cy.")
    bring(phone.open("/import"), FILES / "bg-other-title.json")
    phone.tap("label.answer")
    phone.press("Save these scores")
    phone.sees("Imported 1 match")


def test_a_clumsy_preview_loses_nothing_and_saves_what_was_typed_last(phone):
    page = phone.open("/import").page
    page.fill("[name=pasted]", "Ann,Bo\n3,19\n12,4")
    phone.press("Read it")
    phone.tap("#parts summary")
    page.fill("[name=last_row]", "two")
    phone.press("Save these scores")
    phone.sees("“two” is not the number of a row")
    page.fill("[name=last_row]", "")
    with page.expect_navigation():
        page.select_option("[name=dashes]", "zero")
    expect(page.locator("[name=dashes]")).to_be_in_viewport()
    page.fill("#reading [name=pasted]", "Ann,Bo\n3,19\n12,4\n7,7")
    phone.press("Save these scores")
    phone.sees("Saving adds 3 rounds")
    phone.tap("#columns summary")
    page.fill("[name='name:1 bo']", "Boris")
    phone.press("Save these scores")
    phone.sees("Imported 1 match")
    phone.sees("Boris")


def test_a_columns_role_is_changed_in_the_preview(phone):
    bring(phone.open("/import"), FILES / "a-guest.csv")
    phone.tap("#columns summary")
    phone.page.get_by_label("E: Di").select_option("Left out")
    phone.sees("with Ann, Bo and Cy.")
    phone.check_screen()


def test_workbooks_come_in_and_go_out_with_no_server(serve, new_phone, tmp_path):
    server = serve(None, "--offline", "on")
    phone = new_phone(secure=True, at=server).open("/").gets_ready()
    phone.in_worker("getLaterPart()")  # which follows by itself, and reads files
    server.stop()
    (tmp_path / "old.ods").write_bytes(as_ods(Scores=[["Ann", "Bo"], [1, 9]]))
    for file, rounds in ((tmp_path / "old.ods", "1 round"), (FILES / "workbook.xlsx", "7 rounds")):
        bring(phone.open("/import"), file)
        phone.sees(f"Saving adds {rounds}")
    phone.press("Save these scores", "Group")
    with phone.page.expect_download() as download:
        phone.tap("a[href$='.xlsx']")
    book = load_workbook(io.BytesIO(download.value.path().read_bytes()))
    assert [cell.value for cell in book["Cambio"][2]][3:] == [1, 11, 5, 14]


def test_back_after_saving_returns_to_the_preview_and_saves_nothing_twice(phone):
    bring(phone.open("/import"), FILES / "running-totals.csv")
    phone.tap("label:has([name=scores][value=running])")
    phone.press("Save these scores")
    phone.sees("Imported 1 match")
    history = phone.page.url
    phone.page.go_back()
    phone.press("Save these scores")
    phone.sees("Imported 1 match")
    assert phone.page.url == history
