// @ts-check
// Gets the phone ready, and then answers its pages from Python.
/** @import { Changes, Pages } from "./types.d.ts" */
import { notAnswered } from "./answers.js";
import { CutOff, Missing } from "./download.js";
import { fetchLanguage, languageFor, wantedLanguage } from "./language.js";
import { dropBoards, fromNetwork, isBoard, keepBoard, keepFiles, keptBoard } from "./pages.js";
import { getLaterPart, makeSnapshot, startPython } from "./python.js";
import { inTurn, readRecords, records, StorageAway, store } from "./records.js";
import { after, hasServer, parts, pathOf, ROOT } from "./settings.js";
import { hasSnapshot } from "./snapshot.js";
import { announce, status } from "./status.js";
import { afterEachSync, sync, syncedChanges } from "./sync.js";

const SERVER_MS = 4000;
const TRIES_AFTER_FAILING = 2;

/** @type {Promise<Pages | null> | null} */
let waking = null;
let isAwake = false;
let failures = 0;
/** How many of the synced changes Python has seen, or -1 if it must read everything again. */
let loadedAt = -1;
/** @type {Promise<void> | null} */
let preparing = null;

export async function isReady() {
  if (status.state === "unknown") {
    // With the records unread, it is not known yet whether this phone has met its server.
    if (hasServer && !await readRecords().then(() => true, () => false)) return false;
    const isSetUp = await hasSnapshot() && (records.has("server") || !hasServer);
    if (status.state === "unknown") status.state = isSetUp ? "ready" : parts ? "idle" : "off";
  }
  return status.state === "ready";
}

export async function getRuntime() {
  if (!await hasSnapshot()) {
    await makeSnapshot(
      (progress) => announce({ state: progress < 1 ? "downloading" : "starting", progress }),
      hasServer ? undefined : () => keepFiles().catch(() => Promise.reject(new CutOff())),
    );
  }
  await fetchLanguage(await wantedLanguage());
}

async function prepare() {
  try {
    await getRuntime();
    if (!await wake()) return;
    if (hasServer && !await sync()) throw new CutOff();
    await announce({ state: "ready" });
    await getLaterPart().catch(() => {}); // an open page asks again
  } catch (error) {
    if (error instanceof CutOff) return announce({ state: "paused" });
    await announce({ state: error instanceof Missing ? "missing" : "failed", why: `${error}` });
  }
}

export function getReady() {
  if (!["idle", "paused"].includes(status.state)) return preparing;
  return preparing ??= prepare().finally(() => (preparing = null));
}

/** Null where Python cannot run. Then the server does everything, as on plain http. */
export function wake() {
  readRecords().catch(() => {}); // meanwhile; whoever needs them asks again
  return waking ??= startPython().then((pages) => {
    isAwake = true;
    return pages;
  }, async (error) => {
    await announce({ state: "failed", why: `${error}` });
    return null;
  });
}

/**
 * What a request changes is stored before it is answered.
 * @param {Pages} pages
 * @param {Request} request
 * @param {string} language
 */
async function askPython(pages, request, language) {
  const { method, url } = request;
  const body = new Uint8Array(method === "POST" ? await request.clone().arrayBuffer() : []);
  const asked = JSON.stringify({
    method,
    root: ROOT,
    url,
    headers: { ...Object.fromEntries(request.headers), "accept-language": language },
  });
  return inTurn(async () => {
    if (loadedAt !== syncedChanges) {
      pages.load(JSON.stringify([...records.keys()]), (key) => records.get(key), hasServer);
    }
    loadedAt = -1;
    /** @type {{ status: number, headers: [string, string][], changes: Changes }} */
    const answer = JSON.parse(pages.answer(asked, body));
    const proxy = pages.last_body();
    const content = proxy.toJs();
    proxy.destroy();
    try {
      await store(answer.changes);
      loadedAt = syncedChanges;
    } catch (error) {
      if (method === "POST") {
        return notAnswered(request, error instanceof StorageAway ? "phone_busy" : "phone_full");
      }
    }
    const headers = new Headers(answer.headers);
    const location = headers.get("Location");
    if (location) return Response.redirect(new URL(location, url), answer.status);
    return new Response(content.length ? content : null, { status: answer.status, headers });
  });
}

/** Python tidies what a sync has stored, and settles whatever needs nobody's choice. */
async function takeInNews() {
  const pages = await waking;
  if (!pages) return true;
  return inTurn(async () => {
    loadedAt = -1;
    const keys = JSON.stringify([...records.keys()]);
    /** @type {{ changes: Changes, hasNews: boolean }} */
    const { changes, hasNews } = JSON.parse(pages.catch_up(keys, (key) => records.get(key)));
    await store(changes);
    loadedAt = syncedChanges;
    return hasNews;
  }).catch(() => true);
}
afterEachSync(takeInNews);

/** @param {string} [id] */
const reachesServer = (id) => Promise.race([sync(id), after(SERVER_MS, false)]);

/**
 * @param {Pages} pages
 * @param {FetchEvent} event
 * @param {string} language
 */
async function answerWith(pages, event, language) {
  const { request } = event;
  const ask = () => askPython(pages, request, language);
  let response = await ask();
  if (response.headers.get("Scorekeeper-Needs") === "later") {
    if (await getLaterPart().then(() => true, () => false)) response = await ask();
  }
  const [needs, id] = response.headers.get("Scorekeeper-Needs")?.split(" ") ?? [];
  if (needs === "find") {
    const again = await reachesServer(id) && await ask();
    // Only the server knows where the link of an absorbed group leads.
    return again && !again.headers.has("Scorekeeper-Needs") ? again : fromNetwork(event);
  }
  if (needs === "network") return fromNetwork(event);
  if (needs === "server" && await reachesServer()) {
    const served = await fetch(request).catch(() => response);
    if (request.method === "POST") await reachesServer();
    return served;
  }
  // With no room for the change, the server may still take the entry itself.
  if (response.status === 507 && hasServer && await reachesServer()) {
    return fetch(request).catch(() => response);
  }
  return response;
}

/** @param {FetchEvent} event */
async function answerHere(event) {
  const { request } = event;
  let response;
  try {
    const [pages, language] = await Promise.all([wake(), languageFor(wake(), request)]);
    if (!pages) return fromNetwork(event);
    response = await answerWith(pages, event, language);
  } catch (error) {
    if (error instanceof TypeError) throw error; // the network's failure, not Python's
    if (error instanceof StorageAway) return notAnswered(request, "phone_busy");
    [waking, isAwake, loadedAt] = [null, false, -1];
    if (++failures >= TRIES_AFTER_FAILING) await announce({ state: "failed", why: `${error}` });
    return fromNetwork(event);
  }
  failures = 0;
  if (new URL(request.url).searchParams.has("lang")) event.waitUntil(dropBoards());
  if (request.mode === "navigate" && isBoard(request)) {
    event.waitUntil(keepBoard(pathOf(request), response.clone()).catch(() => {}));
  }
  if (request.mode === "navigate" || request.method === "POST") {
    event.waitUntil(announce({}, request.method === "POST").then(() => sync()));
  }
  return response;
}

/** @param {FetchEvent} event */
export async function respond(event) {
  const { request } = event;
  if (!await isReady() || (status.isFull && status.isInReach)) return fromNetwork(event);
  if (!isAwake && request.mode === "navigate" && request.method === "GET" && isBoard(request)) {
    // The scores show at once, marked as old. Their page then asks for the board as it is now.
    const kept = await keptBoard(pathOf(request));
    if (kept) return kept;
  }
  return answerHere(event);
}
