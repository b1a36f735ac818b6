// @ts-check
// A hand-over link opens Home with a match in its fragment, which no server ever sees.
// It goes in by the same form as a link that was pasted.

function takeOver() {
  const field = /** @type {HTMLTextAreaElement | null} */ (document.querySelector("[name=pasted]"));
  if (!field || !location.hash.startsWith("#match")) return;
  field.value = location.href;
  field.dispatchEvent(new Event("input", { bubbles: true })); // so that news does not reload the page
  field.closest("details")?.setAttribute("open", "");
  history.replaceState(null, "", location.pathname); // so that Back does not open it again
  field.form?.querySelector("button")?.click();
}

addEventListener("hashchange", takeOver);
// After every other script, since a static site's own may have to hold the form until it is ready.
if (document.readyState === "complete") takeOver();
else addEventListener("load", takeOver);
