"""Draws the app's PNG icons from `static/icons/icon.svg`. Needs the dev extra and Chromium."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ICONS = Path(__file__).resolve().parent.parent / "static" / "icons"

# The background runs to the edges, since phones cut their own shape out of it.
page_source = f'<body style="margin:0;background:#0f3d2e">{(ICONS / "icon.svg").read_text()}'
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(page_source)
        page.screenshot(path=ICONS / f"icon-{size}.png")
