// @ts-check
// The service worker's events.
import { getReady, getRuntime, isReady, respond, wake } from "./device.js";
import { hasAnySnapshot, Missing } from "./download.js";
import { dropOlderFiles, keepFiles, keptPage } from "./pages.js";
import { dropOlderParts } from "./python.js";
import { keysOf, readAfresh } from "./records.js";
import { files, parts, pathOf, ROOT, worker } from "./settings.js";
import { announce, status } from "./status.js";
import { sync } from "./sync.js";

const SERVER_ONLY = /^(api\/|static\/|runtime\/|healthz$|sync$|licences\.txt$)/;

/** A phone that works offline goes on with its old worker until the new one can too. */
async function install() {
  await keepFiles();
  if (parts && await hasAnySnapshot()) {
    await getRuntime().catch((error) => {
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

/** @param {{ mayDownload?: boolean, wantsSync?: boolean }} message */
async function hear({ mayDownload, wantsSync }) {
  const ready = await isReady();
  await announce();
  const tasks = [];
  if (ready) tasks.push(wake());
  else if (mayDownload) tasks.push(getReady());
  // What waits is sent even if Python cannot start.
  if (wantsSync && (ready || keysOf("command").length)) tasks.push(sync());
  await Promise.all(tasks);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(hear(event.data)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request);
  if (!request.url.startsWith(ROOT)) return;
  if (files.includes(path)) {
    event.respondWith(keptPage(path).then((kept) => kept ?? fetch(request)));
  } else if (path === "index.html") event.respondWith(Response.redirect(ROOT));
  else if (!SERVER_ONLY.test(path)) event.respondWith(respond(event));
});
