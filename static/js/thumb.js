// @ts-check
// Every page carries this inline, so that it is there before any button is.

// `offline.js` loads late, and must not reload a page that has been used meanwhile.
if ("renewable" in document.documentElement.dataset) {
  document.documentElement.dataset.copy = "";
  for (const name of ["pointerdown", "click", "keydown", "input", "wheel", "beforeunload"]) {
    addEventListener(name, () => delete document.documentElement.dataset.renewable, true);
  }
}

// A thumb bounces. Its second tap does nothing more, and does not land on what appears beneath.
{
  const BOUNCE_MS = 400;
  const NEAR_PX = 12;
  const CONTROLS = "a, button, summary, label, [type=radio], [type=checkbox]";
  /** @type {{ at: number, x: number, y: number, control?: Element }} */
  let last = { at: 0, x: 0, y: 0 };
  try {
    last = JSON.parse(sessionStorage.getItem("tap") ?? "");
  } catch {
    // No tap came before this page, or storage is blocked.
  }

  /**
   * @param {MouseEvent} event
   * @param {Element} control
   */
  const isBounce = ({ clientX, clientY }, control) => {
    if (control === last.control) return !control.closest("[data-repeats]");
    const isNear = Math.hypot(clientX - last.x, clientY - last.y) < NEAR_PX;
    const isNeighbour = last.control?.parentElement === control.parentElement;
    return (isNear && !isNeighbour) || control.contains(document.elementFromPoint(last.x, last.y));
  };

  addEventListener("click", (event) => {
    const control = /** @type {Element} */ (event.target).closest(CONTROLS);
    // A key press has no detail, and a label passes its tap on to its field.
    if (!control || !event.detail || last.control === control.parentElement) return;
    // When the finger came up, however busy the page was.
    const at = Date.now() - (performance.now() - event.timeStamp);
    if (at - last.at < BOUNCE_MS && at >= last.at && isBounce(event, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const tap = { at, x: event.clientX, y: event.clientY };
    last = { ...tap, control };
    try {
      sessionStorage.setItem("tap", JSON.stringify(tap));
    } catch {
      // It still holds within this page.
    }
  }, true);
}
