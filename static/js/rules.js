// Filters the rules as someone types, with no server.
import { byId } from "./kit.js";

const form = byId("search");

function filter() {
  const words = form.elements.q.value.toLowerCase().split(/\s+/).filter(Boolean);
  let found = 0;
  for (const rule of document.querySelectorAll(".rule")) {
    const text = rule.textContent.toLowerCase();
    rule.hidden = !words.every((word) => text.includes(word));
    found += !rule.hidden;
  }
  for (const book of document.querySelectorAll(".book"))
    book.hidden = !book.querySelector(".rule:not([hidden])");
  byId("found").textContent = words.length
    ? `${found || "No"} ${found === 1 ? "rule mentions" : "rules mention"} that.`
    : "";
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  form.elements.q.blur();
});
