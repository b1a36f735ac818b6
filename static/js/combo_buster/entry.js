// @ts-check
// The table: tap players as they go out, and the third tap saves the game.
/** @import { Placed } from "../types.d.ts" */
import { basisFor, isOvertaken, numberOf } from "../deals.js";
import { byId, element, keep, keepingFocus, recall, rest, setText } from "../kit.js";
import { leaveOnlyIf, state } from "../live.js";
import {
  avatar,
  nameOf,
  nextRound,
  onChange,
  onFix,
  reference,
  roundsAhead,
  submit,
  waiting,
} from "../waiting.js";

/** @typedef {Placed & { order: string[], seats: string[], queue: string[], replaces?: string }} Game */

const PLACES = ["1st", "2nd", "3rd", "4th"];
const QUESTIONS = ["Tap who goes out first", "Who was second?", "And third? That saves it."];
const STORE = `drafts ${reference}`;
const ECHO_MS = 60_000;

/**
 * Null until the first tap. From then on it keeps its game and its seats, whatever the board does.
 * @type {Game | null}
 */
let draft = recall(STORE);
/** The game that another phone has just saved. The same order again may be that same game. */
let echo = { order: "", at: 0 };
let expected = nextRound();
let warning = "";
let drawn = "";

/**
 * A game that nobody has tapped yet. The server's `moves` take the lineup past those that wait.
 * @returns {Game}
 */
function blank(round = nextRound()) {
  const basis = basisFor(state, round);
  let { lineup } = basis.deal;
  for (const entry of roundsAhead().filter((each) => numberOf(state, each) < round)) {
    const before = lineup;
    const move = state.moves[before.indexOf(entry.data?.order?.at(-1) ?? "")];
    lineup = move?.map((place) => before[place]) ?? before;
  }
  const [seats, queue] = [lineup.slice(0, PLACES.length), lineup.slice(PLACES.length)];
  return { round, basis: { ...basis, deal: { ...basis.deal, lineup } }, order: [], seats, queue };
}

/** @param {Game | null} next */
function setDraft(next) {
  draft = next;
  keep(STORE, draft);
  draw();
}

/** @param {string} player */
function tap(player) {
  const game = draft ?? blank();
  const isPlaced = game.order.includes(player);
  const order = isPlaced ? game.order.filter((other) => other !== player) : [...game.order, player];
  warning = "";
  if (order.length < game.seats.length - 1) {
    return setDraft(order.length || game.replaces ? { ...game, order } : null);
  }
  order.push(...game.seats.filter((other) => !order.includes(other)));
  const isEcho = order.join() === echo.order && Date.now() - echo.at < ECHO_MS;
  echo.at = 0;
  if (!isEcho || isOvertaken(state, game)) return save(game, order);
  warning = `Another phone just saved that order. Tap ${
    nameOf(player)
  } again if this is a new game.`;
  draw();
}

/**
 * @param {Game} game
 * @param {string[]} order
 */
function save(game, order) {
  const { basis, seen, replaces } = game;
  const round = numberOf(state, game);
  const text = order.map((each, place) => `${PLACES[place]} ${nameOf(each)}`).join(", ");
  const fields = order.map((each) => ["order", each]);
  const entry = { round, basis, seen, path: "/rounds", label: "Game", fields, text };
  expected = round + 1;
  submit({ kind: "round", ...entry, data: { order } }, replaces);
  setDraft(null);
  rest(byId("seats"));
  scrollTo(0, 0);
}

/**
 * @param {string} player
 * @param {string[]} order
 */
function seat(player, order) {
  const place = order.indexOf(player);
  const onclick = () => tap(player);
  return element(
    "button",
    { id: `seat-${player}`, class: "button seat", "aria-pressed": place >= 0, onclick },
    avatar(player),
    element("span", { class: "name" }, nameOf(player)),
    element("b", {}, PLACES[place]),
  );
}

function draw() {
  const game = draft ?? blank();
  const { order, seats, queue, replaces } = game;
  byId("table").hidden = state.over && !draft;
  const signature = JSON.stringify([seats, order, state.people]);
  if (signature !== drawn) {
    keepingFocus(() => byId("seats").replaceChildren(...seats.map((each) => seat(each, order))));
  }
  drawn = signature;
  const isLate = isOvertaken(state, game) && !replaces;
  const question = isLate ? "Someone else has saved it" : QUESTIONS[order.length];
  setText(byId("table-title"), `${replaces ? "Redo game" : "Game"} ${numberOf(state, game)}`);
  setText(byId("table-message"), warning || question);
  setText(byId("queue"), queue.length ? `Waiting: ${queue.map(nameOf).join(", ")}` : "");
}

function listenForEcho() {
  const last = /** @type {{ order?: string[] } | null} */ (state.saved[state.round - 1]?.was);
  if (state.round > expected) echo = { order: last?.order?.join() ?? "", at: Date.now() };
  expected = nextRound();
}

onFix(({ round, basis, seen, key, data }) => {
  const lineup = basis?.deal.lineup ?? data?.order ?? [];
  const [seats, queue] = [lineup.slice(0, PLACES.length), lineup.slice(PLACES.length)];
  setDraft({ round, basis, seen, seats, queue, order: [], replaces: key });
});
onChange(() => {
  if (draft?.replaces && !waiting().some(({ key }) => key === draft?.replaces)) setDraft(null);
  listenForEcho();
  draw();
});
leaveOnlyIf(() => !waiting().length && !draft);
draw();
