// @ts-check
// Sends the waiting commands, and stores the answer. It needs no Python, and decides nothing.
/** @import { Changes, SyncAnswer } from "./types.d.ts" */
import { idsOf, inTurn, keysOf, records, StorageAway, store } from "./records.js";
import { after, asHex, format, hasServer, ROOT, worker } from "./settings.js";
import { announce, status } from "./status.js";

const ANSWER_MS = 8000;
const DRAWING_MS = 150;
const READING_MS = 120_000;
const SLOWEST_BYTES_A_MS = 10;
const SLICE_COMMANDS = 200;
const SLICE_CHARACTERS = 500_000;
const COPY = /^(group|match|summary)\//;

/** @type {Set<string>} */
const toFind = new Set();
/** @type {Promise<boolean> | null} */
let running = null;
/** @type {Promise<boolean> | null} */
let next = null;
/** Counts the changes that Python has not made itself. */
export let syncedChanges = 0;
/** Lets Python take in what has been stored. Says whether the pages would now show anything else. */
let catchUp = () => Promise.resolve(true);

/** @param {() => Promise<boolean>} task */
export const afterEachSync = (task) => (catchUp = task);

/** @param {string} key */
const lastPart = (key) => key.slice(key.lastIndexOf("/") + 1);
/** @param {string} key */
const withoutMark = (key) => key.slice(0, key.lastIndexOf("/"));
/** @param {string} key */
const parsed = (key) => JSON.parse(records.get(key) ?? "{}");

/** The commands to send, oldest first. A strand stops at a command that is held or refused. */
function sendable() {
  const ids = idsOf("command").filter((id) => !records.has(`done/${id}`));
  const waiting = ids.map((id) => parsed(`command/${id}`));
  const stopped = new Set();
  return waiting.sort((one, other) => one.order - other.order).filter(({ id, strand, group }) => {
    const name = strand ?? group; // version 1 had no strands
    if (records.has(`held/${id}`) || records.has(`refused/${id}`)) stopped.add(name);
    return !stopped.has(name);
  });
}

/** @param {{ id: string }[]} commands */
function firstSlice(commands) {
  let size = 0;
  return commands.slice(0, SLICE_COMMANDS).filter(({ id }, index) => {
    size += records.get(`command/${id}`)?.length ?? 0;
    return index === 0 || size <= SLICE_CHARACTERS;
  });
}

function call() {
  /** @type {Record<string, string[]>} */
  const have = {};
  for (const key of [...keysOf("group"), ...keysOf("match")]) {
    (have[key.split("/")[1]] ??= []).push(lastPart(key));
  }
  return {
    nonce: asHex(crypto.getRandomValues(new Uint8Array(8))),
    format,
    now: Date.now(),
    commands: firstSlice(sendable()),
    done: idsOf("done"),
    bases: Object.fromEntries(keysOf("base").map((key) => [lastPart(key), parsed(key)])),
    have,
    owners: parsed("session").owners ?? {},
    find: [...toFind],
    invite: parsed("invite").word,
    first: !records.has("server"),
  };
}

/**
 * @param {object} content
 * @returns {Promise<SyncAnswer>}
 */
async function post(content) {
  const body = JSON.stringify(content);
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), ANSWER_MS + body.length / SLOWEST_BYTES_A_MS);
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`${ROOT}sync`, {
      method: "POST",
      headers,
      body,
      signal: stop.signal,
    });
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), READING_MS);
    return await response.json();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * A match's older record is only set aside. Python drops it, once sure that the server has it all.
 * @param {Changes} arrived
 */
async function takeIn(arrived) {
  const renewed = new Set(Object.keys(arrived).filter((key) => COPY.test(key)).map(withoutMark));
  /** @type {Changes} */
  const changes = {};
  for (const [key, text] of records) {
    if (!COPY.test(key) || !renewed.has(withoutMark(key)) || key in arrived) continue;
    changes[key] = null;
    if (key.startsWith("match/")) changes[key.replace("match", "earlier")] = text;
  }
  const changed = await store({ ...changes, ...arrived });
  if (changed.length) syncedChanges += 1;
  return changed.some((key) => key !== "server");
}

/** One call and its answer. Says whether another is due. */
async function exchangeOnce() {
  const sent = await inTurn(() => Promise.resolve(call()));
  // Python first draws the scoreboard that the scorer is waiting for, and then takes in the answer.
  const [answer] = await Promise.all([post(sent), after(sent.commands.length ? DRAWING_MS : 0)]);
  if (answer.nonce !== sent.nonce) throw new Error("something other than the server answered");
  if (answer.format !== format) {
    // The commands are in, and stay here too until this phone can read what came of them.
    await worker.registration.update();
    throw new Error("the server is of another release");
  }
  sent.find.forEach((id) => toFind.delete(id));
  const hasChanged = await inTurn(() => takeIn(answer.records ?? {})).catch((error) => {
    if (error instanceof StorageAway) throw error;
    return null; // there is no room
  });
  const isAnswered = (/** @type {{ id: string }} */ { id }) => records.has(`done/${id}`);
  const hasMoreToSend = sent.commands.some(isAnswered) && sendable().length > 0;
  if (hasChanged && hasMoreToSend) return true;
  const hasNews = Boolean(hasChanged) && await catchUp();
  const newsAt = hasNews ? Date.now() : status.newsAt;
  await announce({ isInReach: true, isFull: hasChanged === null, newsAt }, Boolean(hasChanged));
  const tried = new Set(sent.commands.map(({ id }) => id));
  return Boolean(hasChanged) && (answer.more || sendable().some(({ id }) => !tried.has(id)));
}

async function exchange() {
  try {
    while (await exchangeOnce());
    return true;
  } catch {
    await announce({ isInReach: false });
    return false;
  }
}

/**
 * Says whether the server answered. One exchange runs at a time, and one more may wait for it.
 * @param {string} [id] Of a group or a match that this phone has no copy of.
 * @returns {Promise<boolean>}
 */
export function sync(id) {
  if (!hasServer) return Promise.resolve(false);
  if (id) toFind.add(id);
  if (!running) return running = exchange().finally(() => (running = null));
  return next ??= running.then(() => {
    next = null;
    return sync();
  });
}
