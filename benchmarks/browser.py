"""The scoreboard in Chromium: its weight, its start on a slow phone, and its keys."""

from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.harness import serving
from tests.support.phone import CHROMIUM_FLAGS, INSECURE_HOST, Phone
from tests.support.programs import chromium_path

SLOW = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
# Painted, and the pad's modules have run: they all do before DOMContentLoaded.
USABLE_AT = """Math.max(
  performance.getEntriesByName("first-contentful-paint")[0].startTime,
  performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd)"""
PRESS_A_KEY = """() => new Promise((resolve) => requestAnimationFrame(() => {
  const shown = () => document.querySelector("#row-p1 .sum").textContent;
  const [before, began] = [shown(), performance.now()];
  document.querySelector(before ? "#pad-erase" : '[data-card="7"]').click();
  document.body.offsetHeight;
  const took = performance.now() - began;
  resolve(shown() === before ? Infinity : took);
}))"""


def slow_phone(browser, origin):
    phone = Phone(browser, origin)
    tools, urls, sizes = phone.context.new_cdp_session(phone.page), {}, {}
    tools.on(
        "Network.requestWillBeSent", lambda e: urls.update({e["requestId"]: e["request"]["url"]})
    )
    tools.on(
        "Network.loadingFinished",
        lambda e: sizes.update({urls[e["requestId"]]: e["encodedDataLength"]}),
    )
    phone.page.wait_for_timeout(1000)  # until the browser has finished opening the tab
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", SLOW)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return phone, sizes


def load(phone, sizes, path):
    sizes.clear()
    phone.open(path).page.wait_for_timeout(1500)
    fetched = {url: size for url, size in sizes.items() if size and "/events" not in url}
    return phone.page.evaluate(USABLE_AT), fetched


def loading():
    with serving() as client, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)
        path, starts = f"/m/{client.start(rounds=20)['id']}", []
        for _ in range(15):
            for context in browser.contexts:
                context.close()
            phone, sizes = slow_phone(browser, f"http://{INSECURE_HOST}:{client.port}")
            usable, first = load(phone, sizes, path)
            starts.append(usable / 1000)
        phone.open("/offline")
        _, again = load(phone, sizes, path)
        phone.tap("#enter")
        phone.context.set_offline(True)
        keys = [phone.page.evaluate(PRESS_A_KEY) for _ in range(40)]
    weight, usable, key = sum(first.values()) / 1000, median(starts), median(keys)
    yield (
        "first load of the scoreboard",
        f"{weight:.1f} KB in {len(first)} requests",
        "at most 40 KB",
        weight <= 40,
    )
    text = f"{sum(again.values()) / 1000:.1f} KB in {len(again)} request"
    yield "a repeat load", text, "the HTML only", [url.endswith(path) for url in again] == [True]
    yield (
        "usable on a slow phone",
        f"{usable:.2f} s ({min(starts):.2f} to {max(starts):.2f})",
        "under 0.8 s",
        usable < 0.8,
    )
    yield (
        "a key on the pad, on that phone, offline",
        f"{key:.1f} ms",
        "within a frame, 16.7 ms",
        key < 16.7,
    )
