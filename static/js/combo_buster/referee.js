// Picking cards and naming bombs without a page load. The verdict is always the server's.
import { ask, form } from "../dispute.js";
import { byId, element } from "../kit.js";

const fields = form.elements;
const mode = fields.mode.value;
const keys = new Map([...form.querySelectorAll("[name=pick]")].map((key) => [key.value, key]));
const steps = [...form.querySelectorAll("[data-step]")];
const SIDES = mode === "trick" ? ["play"] : ["table", "play"];

const cardsOf = (side) => fields[side].value.split(" ").filter(Boolean);

function miniature(card) {
  const key = keys.get(card);
  if (!key) return element("span", { class: "card" }, card);
  const attributes = {
    class: key.className,
    role: "img",
    "aria-label": key.getAttribute("aria-label"),
  };
  return element("span", attributes, ...key.cloneNode(true).childNodes);
}

function pick(card) {
  const active = fields.side?.value ?? "play";
  const key = keys.get(card);
  const wasActive = key.dataset.side === active;
  for (const side of SIDES) {
    const cards = cardsOf(side).filter((other) => other !== card);
    if (side === active && !wasActive) cards.push(card);
    fields[side].value = cards.join(" ");
    byId(`${side}-shown`)?.replaceChildren(
      element("span", { class: "hand" }, ...cards.map(miniature)),
    );
  }
  key.dataset.side = wasActive ? "" : active;
  key.setAttribute("aria-pressed", !wasActive);
  if (mode !== "trick") ask();
}

const chosen = (name) => form.querySelector(`[name=${name}]:checked`);

/** Naming two bombs is four questions, asked one at a time. */
function showStep(
  name = steps.map((step) => step.dataset.step).find((each) => !chosen(each)) ?? "play_kind",
) {
  for (const step of steps) step.hidden = step.dataset.step !== name;
  fields.side.value = name.split("_")[0];
  for (const side of SIDES) {
    const [kind, rank] = [chosen(`${side}_kind`), chosen(`${side}_rank`)];
    byId(`${side}-shown`).textContent = kind
      ? `${kind.nextSibling.textContent}${rank ? `, to ${rank.value}` : ""}`
      : "";
    for (const option of fields[`${side}_rank`])
      option.disabled = !kind?.dataset.ranks.split(" ").includes(option.value);
  }
}

function nameBomb({ name }) {
  const [side, part] = name.split("_");
  if (name === "side") return showStep(`${fields.side.value}_kind`);
  if (part !== "kind" && part !== "rank") return;
  for (const stale of [
    chosen("table_suit"),
    chosen("play_suit"),
    part === "kind" && chosen(`${side}_rank`),
  ]) {
    if (stale) stale.checked = false;
  }
  const hadFocus = document.activeElement.name === name;
  showStep(part === "kind" ? `${side}_rank` : undefined);
  if (hadFocus)
    form.querySelector("[data-step]:not([hidden]) input:enabled").focus({ preventScroll: true });
  ask();
}

// Arrow keys "click" each choice that they pass, so they alone must not move on a step.
let isArrowing = false;
form.addEventListener("keydown", (event) => {
  isArrowing = event.key.startsWith("Arrow");
  if ((event.key === "Enter" || event.key === " ") && event.target.closest("[data-step]")) {
    event.preventDefault();
    event.target.checked = true;
    nameBomb(event.target);
  }
});
form.addEventListener("pointerdown", () => (isArrowing = false));
form.addEventListener("click", (event) => {
  const key = event.target.closest("[name=pick]");
  if (key) {
    event.preventDefault();
    pick(key.value);
  } else if (
    mode === "bombs" &&
    event.target.type === "radio" &&
    (!isArrowing || event.target.name === "side")
  ) {
    nameBomb(event.target);
  }
});
form.addEventListener("input", ({ target }) => target.name !== "who" && ask());
if (mode === "bombs") showStep();
