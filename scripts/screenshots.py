"""Redraws the README's picture. Run it from the project's folder: python -m scripts.screenshots"""

import base64
import tempfile

from playwright.sync_api import sync_playwright

from tests.support.api import FOUR, SIX, Api
from tests.support.phone import CHROMIUM_FLAGS, Phone
from tests.support.programs import ROOT, Server, chromium_path


def screens(browser, server):
    api = Api.at(server.url)
    cambio = api.start(FOUR)
    for hands in ((3, 17, 9, 12), (4, 22, -1, 8), (7, 14, 11, 6), (2, 9, 16, 13)):
        api.play(cambio, *hands)
    combo = api.start_combo(SIX)
    for order in ("Ann Bo Cy Di", "Ann Ed Bo Cy", "Ann Fay Ed Bo"):
        api.finish(combo, order)
    light, dark = (Phone(browser, server.url, color_scheme=each) for each in ("light", "dark"))
    yield light.open(cambio["url"])
    dark.open(cambio["url"]).tap("#enter", "#called-p1")
    for position, hand in enumerate(("A 2", "7 10", "9 RK", "Q 4")):
        dark.tap(f"#row-p{position + 1}")
        dark.cards(hand)
    dark.sees("3 − 3 = 0")
    yield dark
    yield light.open(combo["url"])
    yield dark.open("/referee?table=6S+6C+7S+7H+8S+8D&play=9S+9C+9D+3S&side=play")


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    server = Server(f"sqlite:///{folder}/scores.db")
    try:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)
        shots = [phone.page.screenshot(animations="disabled") for phone in screens(browser, server)]
    finally:
        server.stop()
    style = "border-radius: 20px; margin: 8px; outline: 1px solid #888"
    images = (
        f'<img style="{style}" src="data:image/png;base64,{base64.b64encode(s).decode()}">'
        for s in shots
    )
    sheet = browser.new_page(viewport={"width": 406 * len(shots), "height": 860})
    sheet.set_content(f'<body style="margin: 0; display: flex">{"".join(images)}')
    sheet.screenshot(path=ROOT / "docs" / "screens.png", omit_background=True)
