// @ts-check
// Sends the records that this phone has changed, and stores the answer. It needs no Python, and decides nothing.
/** @import { Changes, Own, SyncAnswer } from "./types.d.ts" */
import { inTurn, keysOf, parsed, records, StorageAway, store } from "./records.js";
import { after, asHex, format, hasServer, ROOT, worker } from "./settings.js";
import { announce, status, unsent } from "./status.js";

const ANSWER_MS = 8000;
const DRAWING_MS = 150;
const READING_MS = 120_000;
const SLOWEST_BYTES_A_MS = 10;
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

/**
 * The next records to send, oldest first. An evening's matches go together, since a round that
 * one of them has may belong in the next.
 * @param {Set<string>} tried The marks of those that this exchange has sent.
 */
function nextSlice(tried) {
  const all = unsent();
  const eveningOf = (/** @type {Own} */ { group, name, record: { session } }) =>
    `${group} ${session?.origin === "played" ? session.watch_id : name}`;
  const evenings = new Set();
  let size = 0;
  for (const each of all.filter(({ record }) => !tried.has(record.mark))) {
    if (size > SLICE_CHARACTERS) break;
    size += each.size;
    evenings.add(eveningOf(each));
  }
  return all.filter((each) => evenings.has(eveningOf(each)));
}

/** @param {Own[]} slice */
function call(slice) {
  /** @type {Record<string, Record<string, Own["record"]>>} */
  const own = {};
  for (const { group, name, record } of slice) (own[group] ??= {})[name] = record;
  /** @type {Record<string, string[]>} */
  const have = {};
  for (const key of [...keysOf("group"), ...keysOf("match")]) {
    (have[key.split("/")[1]] ??= []).push(lastPart(key));
  }
  return {
    nonce: asHex(crypto.getRandomValues(new Uint8Array(8))),
    format,
    now: Date.now(),
    own,
    // What raised a question is sent again, and is no more connected for that.
    was_cut_off: !status.isInReach || keysOf("fate").length > 0,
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
 * An older record is only set aside. Python drops it, once sure that the server has it all.
 * @param {Changes} arrived
 */
async function takeIn(arrived) {
  const renewed = new Set(Object.keys(arrived).filter((key) => COPY.test(key)).map(withoutMark));
  /** @type {Changes} */
  const changes = {};
  for (const [key, text] of records) {
    if (!COPY.test(key) || !renewed.has(withoutMark(key)) || key in arrived) continue;
    changes[key] = null;
    const [kind, group, ...rest] = key.split("/");
    if (kind === "match") changes[`earlier/${group}/${rest.join("/")}`] = text;
    if (kind === "group") changes[`earlier/${group}/group/${rest[0]}`] = text;
  }
  const changed = await store({ ...changes, ...arrived });
  if (changed.length) syncedChanges += 1;
  return changed.some((key) => key !== "server");
}

/**
 * One call and its answer. Says whether another is due.
 * @param {Set<string>} tried
 */
async function exchangeOnce(tried) {
  const slice = await inTurn(() => Promise.resolve(nextSlice(tried)));
  const sent = call(slice);
  // Python first draws the scoreboard that the scorer is waiting for, and then takes in the answer.
  const [answer] = await Promise.all([post(sent), after(slice.length ? DRAWING_MS : 0)]);
  if (answer.nonce !== sent.nonce) throw new Error("something other than the server answered");
  if (answer.format !== format) {
    await worker.registration.update();
    throw new Error("the server is of another release");
  }
  sent.find.forEach((id) => toFind.delete(id));
  slice.forEach(({ record }) => tried.add(record.mark));
  const hasChanged = await inTurn(() => takeIn(answer.records ?? {})).catch((error) => {
    if (error instanceof StorageAway) throw error;
    return null; // there is no room
  });
  if (hasChanged !== null && nextSlice(tried).length) return true;
  const hasNews = Boolean(hasChanged || tried.size) && await catchUp();
  const newsAt = hasNews ? Date.now() : status.newsAt;
  await announce({ isInReach: true, isFull: hasChanged === null, newsAt }, Boolean(hasChanged));
  return hasChanged !== null && (Boolean(hasChanged && answer.more) || nextSlice(tried).length > 0);
}

async function exchange() {
  try {
    const tried = new Set();
    while (await exchangeOnce(tried));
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
