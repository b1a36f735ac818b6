// Decides what the pad is open on, keeps its drafts, and sends them.
// A draft is a whole `round`, one player's `hand`, or a `correct`ion. Each kind has its own slot.
import { AS_JSON, byId, keep, recall, request, rest, setText, showNumber } from "../kit.js";
import { leaveOnlyIf, state } from "../live.js";
import {
  base,
  nameOf,
  nextRound,
  onChange,
  onFix,
  owner,
  reference,
  roundsAhead,
  submit,
  waiting,
} from "../waiting.js";
import * as pad from "./pad.js";

const STORE = `drafts ${reference}`;
const drafts = recall(STORE)?.drafts ?? {};
let slot = null;
let dismissedFor = null;
let preview = {};
let previewTimer = null;

const current = () => drafts[slot];
const isTouched = (draft) =>
  Object.values(draft.hands).some((hand) => hand !== null) || Boolean(draft.caller);
const takesScreen = (name) => Boolean(name) && name !== `hand ${owner}`;
const keepsOwnHand = () => state.seats.includes(owner) && !recall(`scores for all ${reference}`);

function store() {
  const kept = Object.entries(drafts).filter(([name, draft]) => isTouched(draft) || name === slot);
  keep(STORE, kept.length ? { slot, drafts: Object.fromEntries(kept) } : null);
}

function fieldsOf(draft) {
  const hands = draft.seats.flatMap((player) => {
    const hand = pad.handOf(draft, player);
    const [cards, total] = Array.isArray(hand) ? [hand.join(" ") || "none", ""] : ["", hand];
    return [
      ["player", player],
      ["cards", cards],
      ["total", total],
    ];
  });
  return [...hands, ["caller", pad.callerOf(draft) ?? ""], ["given", draft.given ? "yes" : ""]];
}

function describe(draft) {
  const hands = draft.seats.map((player) => {
    const hand = pad.handOf(draft, player);
    const held = Array.isArray(hand) ? hand.join(" ") || "no cards" : `total ${showNumber(hand)}`;
    return `${nameOf(player)} ${held}${pad.callerOf(draft) === player ? " (called)" : ""}`;
  });
  return hands.join(", ");
}

/** The server's arithmetic for the draft as it stands. Asks for it if it has not yet. */
function previewNow() {
  const draft = current();
  const overtaken = draft.kind !== "correct" && draft.round < state.round;
  const moved = draft.moved
    ? { message: `A round was taken back, so this is now round ${draft.round}.` }
    : {};
  const meanwhile = overtaken
    ? { message: `Round ${draft.round} has been saved by someone else.` }
    : moved;
  // One's own pad covers the board's news, so it repeats them.
  if (draft.kind === "hand")
    return { message: byId("board").querySelector("[data-news]")?.textContent, ...meanwhile };
  if (pad.missingFrom(draft).length) return meanwhile;
  const query = new URLSearchParams([
    ...fieldsOf(draft),
    ["round", draft.round],
    ["seen", state.version],
  ]).toString();
  if (preview.query !== query) {
    const asked = (preview = { query });
    clearTimeout(previewTimer);
    previewTimer = setTimeout(async () => {
      try {
        const response = await request(`${base}/preview?${query}`, { headers: AS_JSON });
        if (response.ok) Object.assign(asked, await response.json());
        if (asked === preview && slot) pad.draw();
      } catch {
        // With no connection the pad shows its own sums.
      }
    }, 80);
  }
  return { ...preview, ...meanwhile };
}

function save() {
  const draft = current();
  const { kind, round, version, seats } = draft;
  const [missing] = pad.missingFrom(draft);
  if (missing) return pad.say(`Enter ${nameOf(missing)}’s hand first.`);
  const { error } = previewNow();
  if (error) return pad.say(error.message);
  const hands = Object.fromEntries(seats.map((player) => [player, pad.handOf(draft, player)]));
  const mayLackCaller =
    kind === "hand" || draft.given || Object.values(hands).some((hand) => hand.length === 0);
  if (state.needsCaller && !pad.callerOf(draft) && !mayLackCaller)
    return pad.say("Who called Cambio?");
  const [path, label] = {
    round: ["/rounds", "Round"],
    hand: ["/hands", `${nameOf(seats[0])}’s hand for round`],
    correct: [`/rounds/${round}`, `The correction to round ${round}`],
  }[kind];
  const data = { ...draft, hands, caller: pad.callerOf(draft) };
  finish({
    kind,
    round,
    version,
    seen: draft.seen ?? state.version,
    path,
    label,
    data,
    fields: fieldsOf(draft),
    text: describe(draft),
  });
}

/** Stores the entry before the draft goes, so that at no moment is it in neither. */
function finish(entry) {
  const name = slot;
  submit(entry, current().replaces);
  delete drafts[name];
  close();
  rest(byId("launcher"));
  scrollTo(0, 0);
}

/** Back closes the pad. One history entry is reused, so that Back never has far to go. */
function markHistory() {
  const mark = { pad: takesScreen(slot) ? slot : null };
  if (history.state) history.replaceState(mark, "");
  else if (mark.pad) history.pushState(mark, "");
}

function present(name, remember = true) {
  if (drafts[name]) drafts[name].seen ??= state.version;
  const hadFocus = byId("pad").contains(document.activeElement);
  slot = name;
  if (remember) markHistory();
  document.body.classList.toggle("entering", takesScreen(slot));
  pad.show(current());
  label();
  store();
  if (takesScreen(slot)) byId("pad-title").focus({ preventScroll: true });
  else if (hadFocus && !slot) byId("enter").focus({ preventScroll: true });
}

function close() {
  if (!current() || !isTouched(current()) || current().kind === "correct") delete drafts[slot];
  present(null);
  follow();
}

/** The first round for which this phone has not sent that player's hand. */
function roundForHand(player) {
  const own = waiting().filter(
    ({ kind, data, sent }) => kind === "hand" && data.seats[0] === player && !sent,
  );
  return Math.max(nextRound(), ...own.map(({ round }) => round + 1));
}

function openRound() {
  drafts.round ??= { kind: "round", round: nextRound(), seats: state.seats, hands: {} };
  present("round");
}

/** A pad that opened `unasked` closes again if someone else sends the hand. */
function openHand(player, unasked = false) {
  drafts[`hand ${player}`] ??= {
    kind: "hand",
    round: roundForHand(player),
    seats: [player],
    hands: {},
    unasked,
  };
  present(`hand ${player}`);
}

function openCorrection(round, at, changes = {}) {
  const { hands, points, caller } = state.entries[round];
  const given = Object.keys(points).length > 0;
  const saved = Object.entries(given ? points : hands).map(([player, hand]) => [
    player,
    pad.fromEntry(hand),
  ]);
  drafts.correct = {
    kind: "correct",
    round,
    version: state.version,
    given,
    caller,
    at,
    seats: saved.map(([player]) => player),
    hands: { ...Object.fromEntries(saved), ...changes.hands },
    replaces: changes.replaces,
  };
  present("correct");
}

function reopen({ kind, round, version, seen, data, key, refusal, now }) {
  if (kind === "hand" && round < state.round) {
    if (!state.entries[round]) return location.assign(`${base}/rounds/${round}`);
    return openCorrection(round, data.at, { hands: data.hands, replaces: key });
  }
  const seats = kind === "round" && round >= state.round ? state.seats : data.seats;
  drafts.fix = {
    ...data,
    kind,
    round,
    version,
    seats,
    seen: refusal ? state.version : seen,
    replaces: key,
  };
  present("fix");
  if (refusal) pad.say(`${refusal.message} ${now?.theirs ?? ""}`);
}

function label() {
  const draft = current();
  byId("launcher").hidden = Boolean(draft) || (state.over && !drafts.round);
  setText(
    byId("enter"),
    `${drafts.round ? "Back to" : "Enter"} round ${drafts.round?.round ?? nextRound()}`,
  );
  byId("enter-own").hidden = !state.seats.includes(owner) || state.over;
  if (!draft) return;
  const whose = draft.seats[0] === owner ? "Your" : `${nameOf(draft.seats[0])}’s`;
  const titles = { round: "Round", hand: `${whose} hand, round`, correct: "Fix round" };
  setText(byId("pad-title"), `${titles[draft.kind]} ${draft.round}`);
  const isOvertaken = slot.startsWith("hand") && draft.round < state.round;
  byId("pad-clear").hidden = slot !== "round" && !isOvertaken;
  byId("pad-delete").hidden = slot !== "correct";
  byId("pad-whole").hidden = takesScreen(slot) || isOvertaken;
}

/** With no server, the best that can be said of the totals. */
function addUpWaiting() {
  const ahead = roundsAhead().filter(({ refusal, sent }) => !refusal && !sent);
  const totals = state.seats.map((player) => {
    const sums = ahead.map(({ data }) => pad.sumOf(data.hands[player]) ?? 0);
    return `${nameOf(player)} ${showNumber(sums.reduce((total, sum) => total + sum, state.totals[player]))}`;
  });
  byId("provisional").hidden = !ahead.length;
  setText(byId("provisional"), `With these, before bonuses and penalties: ${totals.join(", ")}.`);
}

function catchUp(name, draft) {
  if (name === "correct" || name === "fix") return;
  draft.round = name === "round" ? nextRound() : roundForHand(draft.seats[0]);
  draft.seen = state.version;
}

/** Follows the board. A draft that has been begun keeps its round, and everything typed. */
function follow() {
  for (const [name, draft] of Object.entries(drafts)) {
    if (!isTouched(draft)) catchUp(name, draft);
    if (name === "round" && draft.round > nextRound()) {
      Object.assign(draft, { round: nextRound(), seen: state.version, moved: true });
    }
    if (name === "round" && draft.round >= state.round) draft.seats = state.seats;
  }
  const hasSent = waiting().some(
    ({ kind, data }) => kind === "round" || (kind === "hand" && data.seats[0] === owner),
  );
  const isDue =
    keepsOwnHand() && !state.over && !hasSent && !(owner in (state.partial?.hands ?? {}));
  if (!slot && isDue && dismissedFor !== state.round) return openHand(owner, true);
  const isIdle = slot && !isTouched(current());
  if (isIdle && current().kind !== "correct" && (state.over || (current().unasked && !isDue)))
    return close();
  if (slot && !current().seats.includes(current().at)) pad.show(current());
  else if (slot) pad.draw();
  label();
}

pad.wire({
  edited() {
    if (!isTouched(current())) catchUp(slot, current()); // erased, so it is for the round in play
    label();
    store();
  },
  preview: previewNow,
  save,
  saveLabel: () =>
    ({ round: `Save round ${current().round}`, hand: "Send", correct: "Save" })[current().kind],
});

byId("enter").onclick = (event) => {
  event.preventDefault();
  openRound();
};
byId("enter-own").onclick = () => {
  keep(`scores for all ${reference}`, null);
  openHand(owner);
};
byId("pad-whole").onclick = () => {
  const { hands, caller } = current();
  keep(`scores for all ${reference}`, true);
  delete drafts[slot];
  drafts.round ??= { kind: "round", round: nextRound(), seats: state.seats, hands, caller };
  present("round");
};
byId("pad-close").onclick = () => {
  if (!takesScreen(slot)) dismissedFor = state.round;
  if (slot === "fix") delete drafts.fix; // the entry itself is still waiting
  close();
};
byId("pad-clear").onclick = () => {
  const { kind, seats } = current();
  delete drafts[slot];
  if (kind === "hand") openHand(seats[0]);
  else openRound();
};
byId("pad-delete").onclick = () => {
  const { round, version } = current();
  finish({
    kind: "delete",
    version,
    path: `/rounds/${round}/delete`,
    label: `Deleting round ${round}`,
    fields: [],
    text: "",
  });
};
byId("board").addEventListener("click", (event) => {
  const { fix, hand } = event.target.closest("[data-fix], [data-hand]")?.dataset ?? {};
  if (!fix && !hand) return;
  event.preventDefault();
  if (hand) openHand(hand);
  else openCorrection(Number.parseInt(fix), fix.split(" ")[1]);
});
addEventListener("popstate", ({ state: mark }) => {
  present(drafts[mark?.pad] ? mark.pad : null, false);
  follow();
});

onFix(reopen);
onChange(follow);
onChange(addUpWaiting);
addUpWaiting();
leaveOnlyIf(() => !waiting().length && !(drafts.round && isTouched(drafts.round)));
const wasOpen = recall(STORE)?.slot;
if (drafts[wasOpen]) present(wasOpen);
follow();
