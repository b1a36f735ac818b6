// Opens the last scoreboards, the pad and the rules with no connection.
// The server puts RELEASE and FILES above this, so a new release is a new worker.

const CACHE = `scorekeeper-${RELEASE}`;
const ALWAYS = ["/rules", "/offline"];
const BOARD = /^\/[mw]\/[\w-]+$/;
const LEADS_TO_BOARD = /^\/(scores|g\/[\w-]+(\/now)?)?$/;
const BOARDS_KEPT = 5;
const PATIENCE_MS = 3000;

const pathOf = (request) => new URL(request.url).pathname;
/** Oldest first. */
const boardsIn = async (cache) =>
  (await cache.keys()).map(pathOf).filter((path) => BOARD.test(path));

async function keepPage(path, response) {
  const cache = await caches.open(CACHE);
  if (response.status === 404) return cache.delete(path); // the link has ended
  if (!response.ok || response.redirected) return;
  await cache.put(path, response);
  for (const old of (await boardsIn(cache)).slice(0, -BOARDS_KEPT)) await cache.delete(old);
}

async function install() {
  await (await caches.open(CACHE)).addAll([...FILES, ...ALWAYS]);
  // Pages kept by an older release point at its files, so fetch them again, and those open now.
  const older = await Promise.all(
    (await caches.keys()).map(async (name) => boardsIn(await caches.open(name))),
  );
  const open = (await clients.matchAll({ includeUncontrolled: true })).map(pathOf);
  for (const path of new Set([...older.flat(), ...open.filter((each) => BOARD.test(each))])) {
    await keepPage(path, await fetch(path));
  }
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function withoutServer(path) {
  const cache = await caches.open(CACHE);
  const last = LEADS_TO_BOARD.test(path) && (await boardsIn(cache)).at(-1);
  return last ? Response.redirect(last) : cache.match("/offline");
}

async function openPage(event) {
  const { pathname, search } = new URL(event.request.url);
  const kept = await caches.match(pathname, { cacheName: CACHE, ignoreVary: true });
  const fresh = fetch(event.request).then((response) => {
    if (BOARD.test(pathname) && !search) event.waitUntil(keepPage(pathname, response.clone()));
    return kept && response.status >= 500 ? kept : response;
  });
  if (!kept) return fresh.catch(() => withoutServer(pathname));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || pathOf(request).startsWith("/api/")) return;
  if (request.mode === "navigate") event.respondWith(openPage(event));
  else if (FILES.includes(pathOf(request))) {
    event.respondWith(
      caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)),
    );
  }
});
