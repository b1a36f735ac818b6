// @ts-check
// The table: tap players as they go out, and the third tap saves the game. Corrections too.
/** @import { Placed } from "../types.d.ts" */
import { basisFor, isOvertaken, keepPeople, numberOf, savedBasis } from "../match/deals.js";
import { _, byId, element, joined, keep, keepingFocus, recall, setText } from "../kit.js";
import { followOwner, leaveOnlyIf, state } from "../match/live.js";
import {
  avatar,
  callPlays,
  nameOf,
  nextRound,
  onChange,
  onFix,
  owner,
  ownResult,
  reference,
  roundsAhead,
  submit,
  waiting,
} from "../match/waiting.js";
import { announceWait } from "./queue.js";

/**
 * @typedef {object} Tapping
 * @property {string[]} order
 * @property {string[]} seats
 * @property {string[]} queue
 * @property {string} [replaces] The key of a waiting entry.
 * @property {boolean} [corrects] Whether it is for a game that is saved.
 * @typedef {Placed & Tapping} Game
 */

const PLACES = [_("1st"), _("2nd"), _("3rd"), _("4th")];
const QUESTIONS = [
  _("Who went out first? Tap their name."),
  _("Who was second?"),
  _("And third? That saves it."),
];
const STORE = `drafts ${reference}`;
const ECHO_MS = 60_000;

/**
 * Null until the first tap. From then on it keeps its game and its seats, whatever the board does.
 * @type {Game | null}
 */
let draft = begun();
/** The game that another phone has just saved. The same order again may be that same game. */
let echo = { order: "", at: 0 };
let expected = nextRound();
let warning = "";
let drawn = "";

/** The game that has been begun. A correction is never kept, and so ends with its page. */
function begun() {
  const kept = /** @type {Game | null} */ (recall(STORE));
  return kept?.corrects ? null : kept;
}

/** @param {string[]} lineup */
const seated = (lineup) => ({
  order: [],
  seats: lineup.slice(0, PLACES.length),
  queue: lineup.slice(PLACES.length),
});

/**
 * A game that nobody has tapped yet. Python's `moves` take the lineup past those that wait.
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
  return { round, basis: { ...basis, deal: { ...basis.deal, lineup } }, ...seated(lineup) };
}

/** @param {Game | null} next */
function setDraft(next) {
  draft = next ?? (draft?.corrects ? begun() : null);
  if (draft) keepPeople(state, draft);
  warning = "";
  if (!draft?.corrects) keep(STORE, draft);
  draw();
}

/** @param {string} player */
function tap(player) {
  const game = draft ?? blank();
  const isPlaced = game.order.includes(player);
  const order = isPlaced ? game.order.filter((other) => other !== player) : [...game.order, player];
  if (order.length < game.seats.length - 1) {
    return setDraft(order.length || game.replaces || game.corrects ? { ...game, order } : null);
  }
  order.push(...game.seats.filter((other) => !order.includes(other)));
  const isEcho = order.join() === echo.order && Date.now() - echo.at < ECHO_MS;
  echo.at = 0;
  if (!isEcho || isOvertaken(state, game)) return save(game, order);
  warning = _("Another phone just saved that. A new game? Tap {name} again.", {
    name: nameOf(player),
  });
  draw();
}

/**
 * @param {Game} game
 * @param {string[]} order
 */
function save(game, order) {
  const { basis, seen, replaces, corrects } = game;
  const round = numberOf(state, game);
  const text = joined(order.map((each, place) => `${PLACES[place]} ${nameOf(each)}`));
  const entry = { round, basis, seen, text, fields: order.map((each) => ["order", each]) };
  if (corrects) {
    const label = _("The correction to game {round}", { round });
    const leaves = basis?.was && { ...basis.was, order };
    submit({ kind: "correct", ...entry, path: `/rounds/${round}`, label, leaves });
  } else {
    expected = round + 1;
    submit({ kind: "round", ...entry, path: "/rounds", label: "", data: { order } }, replaces);
  }
  setDraft(null);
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
    element("span", { class: "name", translate: "no" }, nameOf(player)),
    element("b", {}, PLACES[place]),
  );
}

function draw() {
  const game = draft ?? blank();
  const { order, seats, queue, replaces, corrects } = game;
  const round = numberOf(state, game);
  byId("table").hidden = state.over && !draft;
  const signature = JSON.stringify([seats, order, state.people]);
  if (signature !== drawn) {
    keepingFocus(() => byId("seats").replaceChildren(...seats.map((each) => seat(each, order))));
  }
  drawn = signature;
  const next = state.over ? seated([]) : blank();
  const wait = announceWait(next.seats, next.queue);
  byId("own").classList.toggle("wait", Boolean(wait));
  setText(byId("own"), wait || ownResult());
  const isLate = isOvertaken(state, game) && !replaces && !corrects;
  const question = isLate ? _("Someone else has saved it") : QUESTIONS[order.length];
  setText(
    byId("table-title"),
    replaces || corrects
      ? _("Fix game {number}", { number: round })
      : _("Game {number}", { number: round }),
  );
  byId("table-title").classList.toggle("unseen", Boolean(warning));
  setText(byId("table-message"), warning || question);
  const stillHere = queue.filter((each) => state.later.deal.lineup.includes(each));
  const [head, ...rest] = corrects ? [] : stillHere.map(nameOf);
  setText(byId("queue-next"), head ? _("Next: {name}", { name: head }) : "");
  setText(byId("queue-rest"), rest.length ? _("Then {names}", { names: joined(rest) }) : "");
  byId("table-clear").hidden = !(warning || isLate || corrects || replaces);
  setText(byId("table-clear"), warning ? _("It is the same game") : _("Cancel"));
  byId("table-more").hidden = !corrects;
  byId("table-more").setAttribute("href", `${byId("board").dataset.base}/rounds/${round}`);
}

const isOwnerHere = () => !state.over && state.inPlay.deal.lineup.includes(owner);

function listenForEcho() {
  const last = /** @type {{ order?: string[] } | null} */ (state.saved[state.round - 1]?.was);
  if (state.round > expected) echo = { order: last?.order?.join() ?? "", at: Date.now() };
  expected = nextRound();
}

byId("table-clear").onclick = () => setDraft(null);
addEventListener("pagehide", () => draft?.corrects && setDraft(null));
byId("board").addEventListener("click", (event) => {
  const fix = /** @type {Element} */ (event.target).closest("a")?.dataset.fix;
  if (!fix) return;
  event.preventDefault();
  const round = Number.parseInt(fix);
  const basis = savedBasis(state, round, waiting());
  setDraft({ round, basis, corrects: true, ...seated(basis.deal.lineup) });
});
onFix(({ round, basis, seen, key, data }) => {
  setDraft({
    round,
    basis,
    seen,
    replaces: key,
    ...seated(basis?.deal.lineup ?? data?.order ?? []),
  });
});
onChange(() => {
  if (draft) keepPeople(state, draft);
  const isGone = draft?.replaces && !waiting().some(({ key }) => key === draft?.replaces);
  // Nobody said that it was a new game, and the table has played on.
  const wasTheSame = warning && draft && isOvertaken(state, draft);
  if (isGone || wasTheSame) setDraft(null);
  listenForEcho();
  draw();
  followOwner(owner, isOwnerHere());
});
callPlays((_entry, number) => _("Game {number}", { number }));
leaveOnlyIf(() => !waiting().length && !draft);
draw();
followOwner(owner, isOwnerHere());
