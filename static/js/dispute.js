// Keeps a referee page's verdict, and its address, in step with its form.
import { byId, element, keepingFocus, request } from "./kit.js";

export const form = byId("dispute");
const verdict = byId("verdict");
let latest = 0;
let timer = null;

/** Blank fields are left out, but for lists whose places matter. */
function query() {
  const fields = [...new FormData(form)].filter(
    ([name, value]) => value || name === "hand" || name === "seat",
  );
  return new URLSearchParams(fields).toString();
}

async function fetchVerdict(asked) {
  let html = null;
  try {
    const response = await request(`${location.pathname}?${query()}&verdict_only`);
    if (response.ok) html = await response.text();
  } catch {
    // Said below.
  }
  if (asked !== latest) return;
  verdict.removeAttribute("aria-busy");
  if (html !== null) return keepingFocus(() => (verdict.innerHTML = html));
  const message =
    "The referee cannot reach the server. What you entered is kept, and it is trying again.";
  verdict.replaceChildren(element("p", { class: "notice" }, message));
  timer = setTimeout(() => fetchVerdict(asked), 3000);
}

/** An old verdict fades until the new one is in, so that it is never read as the answer. */
export function ask() {
  const asked = ++latest;
  verdict.setAttribute("aria-busy", true);
  clearTimeout(timer);
  timer = setTimeout(() => {
    history.replaceState(null, "", `?${query()}`);
    fetchVerdict(asked);
  }, 60);
}
