// Picking cards and naming bombs without a page load. The verdict is always the server's.
import { ask, form } from "../dispute.js";
import { byId, element } from "../kit.js";

const fields = form.elements;
const mode = fields.mode.value;
const keys = new Map([...form.querySelectorAll("[name=pick]")].map((key) => [key.value, key]));
const steps = [...form.querySelectorAll("[data-step]")];
const SIDES = mode === "trick" ? ["laying"] : ["table", "play"];

const cardsOf = (side) => fields[side].value.split(/[ ,]/).filter(Boolean);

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

const activeSide = () => (mode === "trick" ? "laying" : fields.side.value);

/** What the wild was declared to be goes with the cards that it was among. */
function forgetDeclaration(side) {
  const declared = fields[side === "table" ? "table_wild_as" : "wild_as"];
  if (declared) declared.value = "";
}

function setCards(side, cards) {
  // Commas keep a card that was typed without its suit from being read as a count.
  const text = cards.join(cards.every((card) => keys.has(card)) ? " " : ", ");
  if (text === fields[side].value) return;
  fields[side].value = text;
  forgetDeclaration(side);
  byId(`${side}-shown`)?.replaceChildren(
    element("span", { class: "hand" }, ...cards.map(miniature)),
  );
  for (const [card, key] of keys) {
    key.dataset.side = SIDES.find((each) => cardsOf(each).includes(card)) ?? "";
    key.setAttribute("aria-pressed", Boolean(key.dataset.side));
  }
  if (mode !== "trick") ask();
}

function pick(card) {
  const active = activeSide();
  const wasActive = cardsOf(active).includes(card);
  for (const side of SIDES) {
    const cards = cardsOf(side).filter((other) => other !== card);
    setCards(side, side === active && !wasActive ? [...cards, card] : cards);
  }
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
      ? `${kind.nextElementSibling.textContent}${rank ? `, to ${rank.value}` : ""}`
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
  } else if (event.target.closest("[name=erase]")) {
    event.preventDefault();
    setCards(activeSide(), cardsOf(activeSide()).slice(0, -1));
  } else if (
    mode === "bombs" &&
    event.target.type === "radio" &&
    (!isArrowing || event.target.name === "side")
  ) {
    nameBomb(event.target);
  }
});
form.addEventListener("input", ({ target }) => {
  if (SIDES.includes(target.name)) forgetDeclaration(target.name);
  // A trick's moves and keys depend on its verdict, so its whole page is drawn again.
  if (mode !== "trick") ask();
  else if (target.name === "opening") form.submit();
});
const shownMove = form.querySelector(".moves .bad") ?? form.querySelector(".moves li:last-child");
shownMove?.scrollIntoView({ block: "nearest" });
if (mode === "bombs") showStep();
