// @ts-check
// Filters the rules as someone types, and marks the words. Python gives the patterns.
import { byId, element } from "./kit.js";

const form = byId("search");
const field = /** @type {HTMLInputElement} */ (form.querySelector("[name=q]"));
const { word = "", ending = "" } = form.dataset;

function patterns() {
  const typed = field.value.toLowerCase().match(new RegExp(word, "g")) ?? [];
  const stems = typed.map((each) => each.replace(new RegExp(ending), ""));
  return stems.map((stem) => `\\b${stem.replace(/[^\w]/g, "\\$&")}\\w*`);
}

/** @param {Element} rule */
function textsIn(rule) {
  for (const mark of rule.querySelectorAll("mark")) mark.replaceWith(...mark.childNodes);
  rule.normalize();
  const walker = document.createTreeWalker(rule, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  return texts;
}

function filter() {
  const wanted = patterns();
  const any = new RegExp(`(${wanted.join("|")})`, "i");
  let found = 0;
  for (const rule of document.querySelectorAll(".rule")) {
    const texts = textsIn(rule);
    const whole = texts.map(({ data }) => data).join(" ");
    const isFound = wanted.every((pattern) => new RegExp(pattern, "i").test(whole));
    rule.toggleAttribute("hidden", !isFound);
    if (!isFound || !wanted.length) continue;
    found += 1;
    for (const text of texts) {
      const pieces = text.data.split(any);
      text.replaceWith(...pieces.map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece)));
    }
  }
  for (const book of document.querySelectorAll(".book")) {
    book.toggleAttribute("hidden", !book.querySelector(".rule:not([hidden])"));
  }
  const count = found === 1 ? "1 rule mentions" : `${found || "No"} rules mention`;
  byId("found").textContent = wanted.length ? `${count} that.` : "";
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  field.blur();
});
