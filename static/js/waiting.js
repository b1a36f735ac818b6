// Shows this match's entries that the board does not have yet, and what can be done about them.
import { byId, element, keepingFocus, newKey, storageFails } from "./kit.js";
import { onBoard, refresh, state } from "./live.js";
import * as outbox from "./outbox.js";

export const { base, reference, owner } = byId("board").dataset;
const listeners = [];
let reopen = null;
let drawn = "";

export const waiting = () => outbox.entries().filter((entry) => entry.reference === reference);
export const onChange = (listener) => listeners.push(listener);
/** Sets how the game puts an entry back in the player's hands. */
export const onFix = (handler) => (reopen = handler);
export const submit = (entry, replaces) => outbox.add({ ...entry, base, reference }, replaces);
export const nameOf = (player) => state.people[player]?.[0] ?? "Someone";

/** Whole rounds that will follow the board's last one. */
export const roundsAhead = () =>
  waiting().filter(({ kind, round }) => kind === "round" && round >= state.round);
export const nextRound = () =>
  Math.max(state.round, ...roundsAhead().map(({ round }) => round + 1));

export function avatar(player) {
  const [, colour = "c0", initial = "?"] = state.people[player] ?? [];
  return element("span", { class: `avatar ${colour}`, "aria-hidden": true }, initial);
}

/** Moves an entry to another round, and those behind it along with it. */
function renumber(entry, round, where = { base, reference, seen: state.version }) {
  const moved = waiting().filter(
    (each) => outbox.isPlay(each) && !each.sent && each.round >= entry.round,
  );
  for (const each of moved)
    outbox.add({ ...each, ...where, round: each.round + round - entry.round }, each.key);
}

function moveToRematch(entry) {
  renumber(entry, 1, { base: state.successor, reference: state.successor, seen: null });
  location.assign(state.successor);
}

function choices(entry) {
  const { refusal, now, kind, round, key } = entry;
  const discard = () => outbox.drop(key);
  const fix = entry.data && (() => reopen(entry));
  const again = (changes) => () => submit({ ...entry, ...changes }, key);
  const asNext = now && !state.over && (() => renumber(entry, state.round));
  const next = `${state.word} ${state.round}`;
  if (!refusal) {
    const isLast = key === waiting().at(-1).key;
    const isEarly = now && round > state.round;
    return { Change: fix, "Take back": isLast && discard, [`Send for ${next}`]: isEarly && asNext };
  }
  if (kind === "button") return { OK: discard };
  const asCorrection = { kind: "correct", path: `/rounds/${round}`, version: now?.version };
  return (
    {
      round_taken: {
        "Keep theirs": discard,
        "Use mine": again(asCorrection),
        [`Add as ${next}`]: asNext,
      },
      hand_too_late: { "Keep theirs": discard, "Correct it": fix },
      stale: {
        "Keep theirs": discard,
        [kind === "delete" ? "Delete it" : "Use mine"]:
          now?.theirs && again({ version: now.version }),
      },
      round_skipped: { [`Save as ${next}`]: asNext, Discard: discard },
      rounds_moved: { [`Save as ${next}`]: asNext, Discard: discard },
      hands_differ: { "Change mine": fix, "Use mine": again({ seen: now?.version }) },
      match_over: {
        "Save in the rematch": state.rematch && (() => moveToRematch(entry)),
        "Try again": again(),
        Discard: discard,
      },
      not_found: { "Try again": again(), Discard: discard },
    }[refusal.code] ?? { "Fix it": fix, Discard: discard }
  );
}

function notice(entry) {
  const { refusal, now, text } = entry;
  const label = outbox.isPlay(entry) ? `${entry.label} ${entry.round}` : entry.label;
  const kept = storageFails() ? "is waiting: keep this page open" : "is waiting on this phone";
  const status = refusal ? "was not saved" : entry.sent ? "is saved" : kept;
  const line = (title, words) => words && element("p", {}, element("b", {}, title), words);
  const buttons = Object.entries(entry.sent ? {} : choices(entry))
    .filter(([, onclick]) => onclick)
    .map(([name, onclick], index) =>
      element("button", { id: `${entry.key}-${index}`, class: "button", onclick }, name),
    );
  return element(
    "div",
    { class: `notice${refusal ? " bad" : ""}` },
    line(`${label} ${status}. `, refusal?.message ?? (entry.delay || " ")),
    refusal && line("Theirs: ", now?.theirs),
    line(refusal && now?.theirs ? "Yours: " : "", text),
    buttons.length > 0 && element("div", { class: "actions" }, ...buttons),
  );
}

const firstSeen = new Map();
/** An entry that goes straight through should not flash past. */
function isWorthShowing({ key, refusal, delay }) {
  if (!firstSeen.has(key)) {
    firstSeen.set(key, Date.now());
    setTimeout(draw, 450);
  }
  return refusal || delay || Date.now() - firstSeen.get(key) > 400;
}

function draw() {
  const shown = waiting().filter(isWorthShowing);
  const signature = JSON.stringify([shown, state.round, state.over]);
  if (signature === drawn) return;
  drawn = signature;
  keepingFocus(() => byId("waiting").replaceChildren(...shown.map(notice)));
  byId("board").classList.toggle("behind", shown.length > 0);
}

const answered = new Set();
function settle() {
  // A saved entry stays until the board shows it, so that the next round's number is never wrong.
  const isShown = (entry) => entry.reference === reference && entry.sent?.version <= state.version;
  outbox.revise((entry) => (isShown(entry) ? null : entry));
  for (const entry of waiting()) {
    if (!(entry.sent || entry.refusal) || answered.has(entry.key)) continue;
    answered.add(entry.key);
    refresh();
    if (entry.refusal) scrollTo(0, 0);
  }
  draw();
  listeners.forEach((listener) => listener());
}

// The board's buttons share one form. Those marked for the queue work without a connection.
byId("act").addEventListener("submit", (event) => {
  const { dataset, formAction } = event.submitter;
  if (!dataset.queue) return (event.target.elements.key.value = newKey());
  event.preventDefault();
  const { pathname, search } = new URL(formAction);
  const path = pathname.slice(base.length) + search;
  if (waiting().some((entry) => entry.path === path && !entry.refusal)) return;
  submit({ kind: "button", path, fields: [], label: `“${dataset.queue}”`, text: "" });
});

// Takes in what was moved here from the match before, or waited under a link since replaced.
outbox.revise((entry) =>
  (entry.reference === reference) !== (entry.base === base)
    ? { ...entry, base, reference, refusal: null }
    : entry,
);
outbox.onChange(settle);
onBoard(() => {
  settle();
  outbox.flush();
});
settle();
