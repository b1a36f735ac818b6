// @ts-check
// The service worker's events.
import { isKeptAnswer, keptAnswer, withOwnAddress } from "./answers.js";
import { getReady, getRuntime, isReady, respond, wake } from "./device.js";
import { hasAnySnapshot, Missing } from "./download.js";
import { choose } from "./language.js";
import { addressBehind, dropOlderFiles, earlyPage, keepFiles, keptPage } from "./pages.js";
import { dropOlderParts, getLaterPart } from "./python.js";
import { keysOf, readAfresh } from "./records.js";
import {
  earlyFileOf,
  files,
  hasServer,
  isOwnPage,
  parts,
  pathOf,
  ROOT,
  worker,
} from "./settings.js";
import { announce, status } from "./status.js";
import { sync } from "./sync.js";

const SERVER_ONLY = /^(api\/|static\/|runtime\/|healthz$|favicon\.ico$|sync$|licences\.txt$)/;

/** A phone that works offline goes on with its old worker until the new one can too. */
async function install() {
  const isUpgrade = parts && await hasAnySnapshot();
  // A static site needs its files only once it is ready, so at first they do not hold that up.
  if (hasServer || isUpgrade) await keepFiles();
  if (isUpgrade) {
    await getRuntime().then(getLaterPart).catch((error) => {
      if (!(error instanceof Missing)) throw error;
    });
  }
  await worker.skipWaiting();
}

async function activate() {
  readAfresh();
  status.state = "unknown";
  await dropOlderFiles();
  await dropOlderParts();
  await worker.clients.claim();
}

/** @param {{ mayDownload?: boolean, wantsSync?: boolean, isUnclaimed?: boolean, language?: string }} message */
async function hear({ mayDownload, wantsSync, isUnclaimed, language }) {
  // A page that was on its way in while this worker started has missed the first claim.
  if (isUnclaimed) await worker.clients.claim();
  const ready = await isReady();
  // Once it is ready, the worker sees every choice of language itself.
  if (!ready) await choose(language);
  await announce();
  const tasks = [];
  if (ready) tasks.push(wake());
  if (mayDownload) tasks.push(ready ? getLaterPart().catch(() => {}) : getReady());
  // What waits is sent even if Python cannot start.
  if (wantsSync && (ready || keysOf("own").length)) tasks.push(sync());
  await Promise.all(tasks);
}

/** @param {FetchEvent} event */
async function answer(event) {
  const { request } = event;
  if (isKeptAnswer(request)) return keptAnswer(request);
  if (pathOf(request) === "index.html") {
    return Response.redirect(ROOT + new URL(request.url).search);
  }
  if (earlyFileOf(request)) {
    return await isReady() ? Response.redirect(addressBehind(request)) : earlyPage(request);
  }
  return withOwnAddress(request, await respond(event));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(hear(event.data)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request);
  // On iOS, a form that a worker only passes on can lose its file.
  if (!request.url.startsWith(ROOT) || (!parts && request.method !== "GET")) return;
  if (files.includes(path)) {
    event.respondWith(keptPage(path).then((kept) => kept ?? fetch(request)));
  } else if (isOwnPage(request) && !SERVER_ONLY.test(path)) event.respondWith(answer(event));
});
