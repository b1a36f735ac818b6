// @ts-check
// Shows this match's entries that the board does not have yet, and what can be done about them.
/** @import { Choice, Entry, NewEntry } from "../types.d.ts" */
import * as deals from "./deals.js";
import { _, byId, element, keep, keepingFocus, newKey, recall, storageFails } from "../kit.js";
import { currentAt, followSuccessor, onBoard, refresh, state } from "./live.js";
import * as outbox from "./outbox.js";

const FLASH_MS = 400;
/** Refusals that no change to the entry can mend. */
const NO_PLACE = ["round_removed", "round_skipped", "match_over", "groups_joined"];

export const { base = "", reference = "", owner = "" } = byId("board").dataset;
/** @type {(() => void)[]} */
const listeners = [];
/** @type {(entry: Entry) => void} */
let reopen;
let drawn = "";
/** @type {(entry: Entry, number: number) => string} */
let playName = (_entry, number) => `${number}`;
/** What the game calls a waiting round or hand. @param {typeof playName} name */
export function callPlays(name) {
  [playName, drawn] = [name, ""];
  draw();
}

/** @returns {Entry[]} */
export function waiting() {
  return outbox.entries().filter((/** @type {Entry} */ entry) => entry.reference === reference);
}

export const roundsAhead = () => deals.roundsAhead(state, waiting());
export const nextRound = () => deals.roundAfter(state, roundsAhead());

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

/**
 * Sets how the game puts an entry back in the player's hands.
 * @param {(entry: Entry) => void} handler
 */
export const onFix = (handler) => (reopen = handler);

/**
 * @param {NewEntry} entry
 * @param {string} [replaces] The key of the entry whose place it takes.
 */
export function submit(entry, replaces) {
  outbox.add({ at: Date.now(), ...entry, base, reference }, replaces);
}

/** Everybody whom this page has shown, since a draft may outlast their seat. */
const people = { ...state.gone, ...state.people };
onBoard(() => Object.assign(people, state.gone, state.people));

/** @param {string} player */
export const nameOf = (player) => people[player]?.[0] ?? _("Someone");

/** What the standings have to tell this phone's owner. Every phone gets the same board. */
export const ownResult = () =>
  document.querySelector(`[data-player="${owner}"]`)?.getAttribute("data-own") ?? "";

/** @param {string} player */
export function avatar(player) {
  const [, colour = "c0", letters = "?"] = people[player] ?? [];
  return element("span", { class: `avatar ${colour}`, "aria-hidden": true }, letters);
}

/**
 * Takes one of the server's choices.
 * @param {Entry} entry
 * @param {Choice} choice
 */
function choose(entry, { intent, address, ...choice }) {
  if (!intent) return outbox.drop(entry.key);
  const path = address.slice(choice.base.length);
  const chosen = {
    base: choice.base,
    reference: choice.reference,
    path,
    fields: [["intent", intent]],
  };
  outbox.add({ ...entry, ...chosen, kind: "correct" }, entry.key);
  if (choice.base !== base) location.assign(choice.base);
}

/** @param {Entry[]} entries */
const addressToCompare = (entries) =>
  entries.find(({ now, sent }) => now?.compare && !sent)?.now?.compare;

/**
 * One line for all the rounds that must be compared, which hands them to that page.
 * @param {Entry[]} rounds
 * @param {string} address
 */
function offerToCompare(rounds, address) {
  const handed = rounds.map(({ key, at, now }) => ({
    key,
    at: at ?? Date.now(),
    intent: now?.intent,
  }));
  const attributes = {
    id: "compare",
    class: "button",
    form: "act",
    formaction: address,
    name: "rounds",
  };
  return element(
    "div",
    { class: "notice" },
    line(_("Two phones kept this match."), _("This phone’s rounds are waiting.")),
    element(
      "div",
      { class: "actions" },
      element("button", { ...attributes, value: JSON.stringify(handed) }, _("Compare")),
    ),
  );
}

/**
 * Each button's label, and what it does.
 * @param {Entry} entry
 */
function buttonsFor(entry) {
  const { refusal, now, kind, key, data } = entry;
  const discard = () => outbox.drop(key);
  const offered = now?.choices ?? [];
  /** @type {Record<string, () => void>} */
  const buttons = {};
  if (refusal && kind === "button") return { [_("OK")]: discard };
  for (const choice of offered) {
    if (choice.intent || refusal) buttons[choice.label] = () => choose(entry, choice);
  }
  if (!refusal) {
    if (data) buttons[_("Change")] = () => reopen(entry);
    if (key === waiting().at(-1)?.key) buttons[_("Take back")] = discard;
    return buttons;
  }
  // A match can be reopened, and a link found again.
  if (offered.some(({ intent }) => intent)) return buttons;
  if (refusal.status === 404 || state.over) buttons[_("Try again")] = () => submit(entry, key);
  if (!offered.length) buttons[_("Discard")] = discard;
  const hasNoPlace = NO_PLACE.includes(refusal.code);
  return data && !hasNoPlace ? { [_("Fix it")]: () => reopen(entry), ...buttons } : buttons;
}

/** @param {Entry} entry */
function headline(entry) {
  const what = outbox.isPlay(entry) ? playName(entry, deals.numberOf(state, entry)) : entry.label;
  if (entry.refusal) return _("{what} was not saved.", { what });
  if (entry.sent) return _("{what} is saved.", { what });
  if (storageFails()) return _("{what} is waiting: keep this page open.", { what });
  return _("{what} is waiting on this phone.", { what });
}

/**
 * @param {string} title
 * @param {string | null | undefined} words
 */
const line = (title, words) => words && element("p", {}, element("b", {}, title), " ", words);

/** @param {Entry} entry */
function notice(entry) {
  const { refusal, text, key } = entry;
  const rivals = element("div");
  rivals.innerHTML = (refusal && entry.now?.theirs && entry.now.rivals) || "";
  const buttons = Object.entries(entry.sent ? {} : buttonsFor(entry)).map(
    ([label, onclick], index) =>
      element("button", { id: `${key}-${index}`, class: "button", onclick }, label),
  );
  return element(
    "div",
    { class: refusal ? "notice bad" : "notice" },
    line(headline(entry), refusal?.message ?? (entry.delay || " ")),
    rivals.hasChildNodes() ? rivals : line("", text),
    buttons.length > 0 && element("div", { class: "actions" }, ...buttons),
  );
}

const firstSeen = new Map();
/**
 * An entry that goes straight through should not flash past.
 * @param {Entry} entry
 */
function isWorthShowing({ key, refusal, delay }) {
  if (!firstSeen.has(key)) {
    firstSeen.set(key, Date.now());
    setTimeout(draw, FLASH_MS + 50);
  }
  return refusal || delay || Date.now() - firstSeen.get(key) > FLASH_MS;
}

function draw() {
  const shown = waiting().filter(isWorthShowing);
  const signature = JSON.stringify([shown, state.round, state.over]);
  if (signature === drawn) return;
  drawn = signature;
  const address = addressToCompare(shown);
  const compared = address ? shown.filter(({ now, sent }) => now?.intent && !sent) : [];
  const notices = shown.filter((entry) => !compared.includes(entry)).map(notice);
  if (address) notices.unshift(offerToCompare(compared, address));
  keepingFocus(() => byId("waiting").replaceChildren(...notices));
  byId("board").classList.toggle("behind", shown.length > 0);
}

/** @param {Entry} entry */
function unlessOnTheBoard(entry) {
  if (entry.reference !== reference || !entry.sent) return entry;
  return entry.sent.version <= state.version || entry.sent.at <= currentAt ? null : entry;
}

/** @type {{ notice: Element, round: number } | null} */
let repeat = null;
/**
 * Says that another phone saved the same round at the same moment, until the next is saved.
 * @param {string | undefined} told
 */
function tellOfRepeat(told) {
  if (repeat && (told || state.round > repeat.round)) repeat.notice.remove();
  if (!told) return;
  const notice = element("p", { class: "notice", role: "status" }, told);
  byId("waiting").before(notice);
  repeat = { notice, round: nextRound() };
}

/**
 * A round for a match that has become part of this one now meets this one's rounds.
 * @param {Entry} entry
 */
function forThisMatch(entry) {
  if (!outbox.isPlay(entry) || !entry.basis) return entry;
  return { ...entry, basis: { ...entry.basis, of: state.inPlay.of } };
}

const answered = new Set();
function settle() {
  const stray = outbox.entries().find((/** @type {Entry} */ { refusal }) =>
    refusal?.now_at === base
  );
  if (stray) return submit(forThisMatch(stray), stray.key);
  // A saved entry stays until the board shows it, so that the next round's number is never wrong.
  const saved = waiting().find((entry) => entry.sent && outbox.isPlay(entry));
  if (saved && state.successor) keep("left behind", { reference, base, text: headline(saved) });
  tellOfRepeat(waiting().find(({ sent }) => sent?.told)?.sent?.told);
  outbox.revise(unlessOnTheBoard);
  for (const entry of waiting()) {
    const isNowDue = entry.refusal?.code === "round_skipped" &&
      deals.numberOf(state, entry) === state.round && entry.now?.version !== state.version;
    if (isNowDue) return submit(entry, entry.key);
    if (!(entry.sent || entry.refusal) || answered.has(entry.key)) continue;
    answered.add(entry.key);
    refresh();
    if (entry.refusal) scrollTo(0, 0);
  }
  draw();
  listeners.forEach((listener) => listener());
}

/**
 * The board's buttons share one form. Those marked for the queue work without a connection.
 * @param {SubmitEvent} event
 */
function pressButton(event) {
  const { dataset, formAction } = /** @type {HTMLButtonElement} */ (event.submitter);
  if (!dataset.queue) {
    /** @type {HTMLFormElement} */ (event.target).key.value = newKey();
    return;
  }
  event.preventDefault();
  const { pathname, search } = new URL(formAction);
  const path = pathname.slice(base.length) + search;
  if (waiting().some((entry) => entry.path === path && !entry.refusal)) return;
  submit({
    kind: "button",
    round: 0,
    path,
    fields: [],
    label: _("“{text}”", { text: dataset.queue }),
    text: "",
  });
}

/**
 * Sends again what waited under a link since replaced, was refused with no choices to offer, or
 * may have been settled on the page that compares.
 * @param {Entry} entry
 */
function takeIn(entry) {
  const hasReference = entry.reference === reference;
  const hasLink = entry.base === base;
  const lacksChoices = hasLink && entry.refusal?.status === 409 && !entry.now?.choices;
  const wasDeleted = hasLink && entry.refusal?.code === "match_deleted";
  const mayBeSettled = hasLink && addressToCompare(waiting());
  const isDueAgain = hasReference !== hasLink || lacksChoices || wasDeleted || mayBeSettled;
  return isDueAgain ? { ...entry, base, reference, refusal: null } : entry;
}

/** An entry that went into the match before this one would otherwise look lost. */
function tellOfEarlierMatch() {
  const left = recall("left behind");
  if (!left || left.reference === reference) return;
  keep("left behind", null);
  const link = element(
    "a",
    { href: `${left.base}?page=1` },
    _("It is in the match before this one."),
  );
  byId("waiting").before(element("p", { class: "notice" }, left.text, " ", link));
}

tellOfEarlierMatch();
byId("act").addEventListener("submit", pressButton);
outbox.revise(takeIn);
outbox.onChange(settle);
outbox.onChange(followSuccessor);
onBoard(() => {
  settle();
  outbox.flush();
});
settle();
