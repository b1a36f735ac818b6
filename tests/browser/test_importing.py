import io

from openpyxl import load_workbook

from tests.imports.test_layouts import FILES
from tests.support.sheets import as_ods


def bring(phone, file):
    phone.page.set_input_files("[name=file]", file)
    phone.press("Read it")


def test_a_question_is_answered_in_one_tap_and_the_import_taken_back_in_another(phone):
    bring(phone.open("/import"), FILES / "running-totals.csv")
    phone.sees("Are these numbers running totals")
    phone.check_screen()
    phone.tap("label:has([name=scores][value=running])")
    phone.sees("Saving adds 9 rounds in 1 match")
    phone.check_screen()
    phone.press("Save these scores", "Take it back")
    phone.sees("The import is taken back")


def test_a_columns_role_is_changed_in_the_preview(phone):
    bring(phone.open("/import"), FILES / "a-guest.csv")
    phone.tap("#columns summary")
    phone.page.get_by_label("E: Di").select_option("Left out")
    phone.sees("with Ann, Bo and Cy.")
    phone.check_screen()


def test_workbooks_come_in_and_go_out_with_no_server(serve, new_phone, tmp_path):
    server = serve(None, "--offline", "on")
    phone = new_phone(secure=True, at=server).open("/").gets_ready()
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
