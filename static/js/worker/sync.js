// @ts-check
// Sends the waiting commands, and stores the answer. It needs no Python, and decides nothing.
/** @import { Changes } from "./types.d.ts" */
import { inTurn, keysOf, records, store } from "./records.js";
import { asHex, format, hasServer, ROOT, worker } from "./settings.js";
import { announce } from "./status.js";

const ANSWER_MS = 8000;
const READING_MS = 120_000;
const SLOWEST_BYTES_A_MS = 10;

/** @type {Set<string>} */
const toFind = new Set();
/** @type {Promise<boolean> | null} */
let running = null;
/** @type {Promise<boolean> | null} */
let next = null;
/** Counts the changes that Python has not made itself. */
export let syncedChanges = 0;

const copyKeys = () => ["group", "match", "summary"].flatMap(keysOf);
/** @param {string} key */
const markOf = (key) => key.slice(key.lastIndexOf("/") + 1);
/** @param {string} key */
const parsed = (key) => JSON.parse(records.get(key) ?? "{}");

function call() {
  /** @type {Record<string, string[]>} */
  const have = {};
  for (const key of [...keysOf("group"), ...keysOf("match")]) {
    (have[key.split("/")[1]] ??= []).push(markOf(key));
  }
  const find = [...toFind];
  toFind.clear();
  return {
    nonce: asHex(crypto.getRandomValues(new Uint8Array(8))),
    now: Date.now(),
    commands: keysOf("command").map(parsed).sort((one, other) => one.order - other.order),
    refused: keysOf("refused").map(markOf),
    have,
    owners: parsed("session").owners ?? {},
    find,
    first: !records.has("server"),
  };
}

/** @param {object} content */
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

/** @param {{ records: Changes, outdated: string[] }} answer */
async function takeIn(answer) {
  const outdated = new Set(answer.outdated);
  const dropped = copyKeys().filter((key) => outdated.has(markOf(key)));
  const changes = { ...Object.fromEntries(dropped.map((key) => [key, null])), ...answer.records };
  const changed = await store(changes);
  if (changed.length) syncedChanges += 1;
  return changed.some((key) => key !== "server");
}

/** @returns {Promise<boolean>} */
async function exchange() {
  try {
    const sent = await inTurn(() => Promise.resolve(call()));
    const answer = await post(sent);
    if (answer.nonce !== sent.nonce) throw new Error("something other than the server answered");
    if (answer.format > format) {
      // The commands are in, and stay here too until this phone can read what came of them.
      await worker.registration.update();
      throw new Error("the server is newer");
    }
    const hasNews = await inTurn(() => takeIn(answer)).catch(() => null);
    await announce({ isInReach: true, isFull: hasNews === null }, Boolean(hasNews));
    return answer.more && hasNews ? await exchange() : true;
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
