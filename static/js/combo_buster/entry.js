// The table: tap players as they go out, and the third tap saves the game.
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

const PLACES = ["1st", "2nd", "3rd", "4th"];
const STORE = `drafts ${reference}`;
/** Null until the first tap. From then on it keeps its game and its seats, whatever the board does. */
let draft = recall(STORE);

/** Who sits for a game, with the queue moved along past those that wait on this phone. */
function lineupFor(round) {
  let { seats, queue } = state;
  for (const { data } of roundsAhead().filter((entry) => entry.round < round)) {
    const loser = data.order.at(-1);
    if (!queue.length || !seats.includes(loser)) continue;
    seats = seats.map((player) => (player === loser ? queue[0] : player));
    queue = [...queue.slice(1), loser];
  }
  return { seats, queue };
}

const blank = (round = nextRound()) => ({
  round,
  seen: state.version,
  order: [],
  ...lineupFor(round),
});

function setDraft(next) {
  draft = next;
  keep(STORE, draft);
  draw();
}

function tap(player) {
  const game = draft ?? blank();
  const isPlaced = game.order.includes(player);
  const order = isPlaced ? game.order.filter((other) => other !== player) : [...game.order, player];
  if (order.length < game.seats.length - 1) {
    return setDraft(order.length || game.replaces ? { ...game, order } : null);
  }
  order.push(game.seats.find((other) => !order.includes(other)));
  const text = order.map((each, place) => `${PLACES[place]} ${nameOf(each)}`).join(", ");
  const fields = order.map((each) => ["order", each]);
  submit(
    {
      kind: "round",
      round: game.round,
      seen: game.seen,
      path: "/rounds",
      label: "Game",
      fields,
      text,
      data: { order },
    },
    game.replaces,
  );
  setDraft(null);
  rest(byId("seats"));
  scrollTo(0, 0);
}

function seat(player, order) {
  const place = order.indexOf(player);
  return element(
    "button",
    {
      id: `seat-${player}`,
      class: "button seat",
      "aria-pressed": place >= 0,
      onclick: () => tap(player),
    },
    avatar(player),
    element("span", { class: "name" }, nameOf(player)),
    element("b", {}, PLACES[place]),
  );
}

let drawn = "";
function draw() {
  if (draft && !draft.replaces && draft.round >= state.round) {
    // Someone may have changed seats meanwhile. Places already tapped stay.
    const now = lineupFor(draft.round);
    draft = { ...draft, ...now, order: draft.order.filter((player) => now.seats.includes(player)) };
  }
  const { round, order, seats, queue, replaces } = draft ?? blank();
  byId("table").hidden = state.over && !draft;
  const signature = JSON.stringify([seats, order, state.people]);
  if (signature !== drawn)
    keepingFocus(() =>
      byId("seats").replaceChildren(...seats.map((player) => seat(player, order))),
    );
  drawn = signature;
  const question = ["Tap who goes out first", "Who was second?", "And third? That saves it."][
    order.length
  ];
  setText(byId("table-title"), `${replaces ? "Redo game" : "Game"} ${round}`);
  setText(
    byId("table-message"),
    round < state.round && !replaces ? "Someone else has saved it" : question,
  );
  setText(byId("queue"), queue.length ? `Waiting: ${queue.map(nameOf).join(", ")}` : "");
}

onFix(({ round, key, data }) => {
  const played = round < state.round ? { seats: data.order } : {};
  setDraft({ ...blank(round), ...played, replaces: key });
});
onChange(() => {
  if (draft?.replaces && !waiting().some(({ key }) => key === draft.replaces)) setDraft(null);
  draw();
});
leaveOnlyIf(() => !waiting().length && !draft);
draw();
