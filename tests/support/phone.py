"""A phone in Chromium, which counts its taps."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.programs import eventually

INSECURE_HOST = "table.test"
"""A made-up name for 127.0.0.1. Unlike localhost, plain http to it is not a secure origin."""
_FEATURES_OFF = (
    # Each window would draw the address bar's popups, which is a fifth of a test's work.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    # A second --disable-features replaces Playwright's own, so those that matter here are repeated.
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,LensOverlay",
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,NetworkTimeServiceQuerying",
    "OptimizationHints,PaintHolding,PreconnectToSearch",
)
CHROMIUM_FLAGS = [
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-background-networking",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
]
_SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, input, select, summary")]
  .filter((target) => target.checkVisibility() && !target.closest("p, dd, .unseen"))
  .filter((target) => {
    const { width, height } = (target.closest("label") ?? target).getBoundingClientRect();
    return width < 43.5 || height < 43.5;
  })
  .map((target) => target.outerHTML.slice(0, 90))"""
_TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text("utf-8")
_BOUNCE_LEFT = """(target) => {
  let last = { at: 0 };
  try { last = JSON.parse(sessionStorage.getItem("tap")) ?? last; } catch {}
  const { left, right, top, bottom, width } = target.getBoundingClientRect();
  const isInView = width && top >= 0 && bottom <= innerHeight - 60;
  const isApart = Math.max(left - last.x, last.x - right, top - last.y, last.y - bottom) > 12;
  const isSame = target === window.lastTapped;
  window.lastTapped = target;
  return isInView && isApart && !isSame ? 0 : Math.max(last.at + 420 - Date.now(), 0);
}"""


class Phone:
    def __init__(self, browser, origin, size=(390, 844), context=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        new_context = context or browser.new_context
        self.context = new_context(base_url=origin, viewport=viewport, has_touch=True, **options)
        self.page = self.context.new_page()
        self.taps, self.errors = 0, []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on(
            "console",
            lambda line: "Content Security" in line.text and self.errors.append(line.text),
        )

    def open(self, path):
        self.page.goto(path)
        return self

    def join(self, match, name):
        self.open(f"/g/{match['group']}").press(name)
        self.sees("Your hand")
        return self

    def tap(self, *selectors):
        for selector in selectors:
            self._tap(self.page.locator(selector).first)

    def _tap(self, target):
        """A second tap on the same spot waits until it would not be taken for a bounce."""
        self.page.wait_for_timeout(target.evaluate(_BOUNCE_LEFT))
        target.tap()
        self.taps += 1

    def press(self, *labels):
        """Taps the button or link with each of these names."""
        for label in labels:
            named = [
                self.page.get_by_role(role, name=label, exact=True) for role in ("button", "link")
            ]
            self._tap(named[0].or_(named[1]))

    def type(self, *names):
        """Letters are not counted, and Enter between names is."""
        expect(self.page.locator("input:focus")).to_be_visible()
        self.page.wait_for_load_state("domcontentloaded")  # until then, Enter sends the form
        for position, name in enumerate(names):
            if position:
                self.page.keyboard.press("Enter")
                self.taps += 1
            self.page.keyboard.type(name)

    def cards(self, hand):
        self.tap(*(f'[data-card="{card}"]' for card in hand.split()))

    def totals(self, *totals):
        self.tap(*(f'[data-total="{total}"]' for total in totals))

    def enter_totals(self, *totals):
        """A whole round, with the first seat calling."""
        self.tap("#enter")
        if self.page.is_hidden("#total-keys"):
            self.press("Totals")
        self.tap("#called-p1")
        self.totals(*totals)
        self.tap("#pad-go")

    def finish(self, order):
        self.tap(*(f'.seat:has(.name:text-is("{name}"))' for name in order.split()))

    def spent(self):
        taps, self.taps = self.taps, 0
        return taps

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    def has_nothing_waiting(self):
        self.page.wait_for_function("() => !localStorage.getItem('outbox')")

    def gets_ready(self):
        expect(self.page.locator("html")).to_have_attribute(
            "data-offline", "ready", timeout=180_000
        )
        return self

    def in_worker(self, script):
        return self.context.service_workers[-1].evaluate(script)

    def has_synced(self):
        self.has_nothing_waiting()
        eventually(
            lambda: self.page.wait_for_timeout(50) or not self.in_worker("keysOf('own').length")
        )

    def set_text_size(self, percent):
        """As the browser's own setting does."""
        sizes = {"standard": 16 * percent // 100}
        self.context.new_cdp_session(self.page).send("Page.setFontSizes", {"fontSizes": sizes})

    def text_faults(self):
        return self.page.evaluate(_TEXT_FAULTS)

    def check_screen(self):
        """No axe violation, nothing sideways, and no target under 44 px."""
        self.page.wait_for_load_state()
        self.page.evaluate(
            "() => Promise.all(document.getAnimations().map((each) => each.finished))"
        )
        results = Axe().run(self.page)
        assert results.violations_count == 0, results.generate_report()
        self.check_fit()

    def check_fit(self):
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (
            self.page.url
        )
        assert self.page.evaluate(_SMALL_TARGETS) == [], self.page.url
