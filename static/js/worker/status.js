// @ts-check
// What the open pages are told.
/** @import { Status } from "../types.d.ts" */
/** @import { Own } from "./types.d.ts" */
import { keysOf, parsed, records } from "./records.js";
import { hasServer, isOwnPage, worker } from "./settings.js";

/** @type {Status} */
export const status = {
  state: "unknown",
  progress: 0,
  why: "",
  hasServer,
  isInReach: true,
  isFull: false,
  waiting: 0,
  needsChoice: false,
  isFetching: false,
  newsAt: 0,
};

/** @type {Map<string, { text: string, own: Own }>} A match can be large, so it is parsed once. */
let known = new Map();

/** The records that this phone has changed, and that the server has not taken. Oldest first. */
export function unsent() {
  known = new Map(
    keysOf("own").map((key) => {
      const [text, kept, [, group, name]] = [`${records.get(key)}`, known.get(key), key.split("/")];
      if (kept?.text === text) return [key, kept];
      return [key, { text, own: { group, name, size: text.length, record: JSON.parse(text) } }];
    }),
  );
  return [...known.values()].map(({ own }) => own).filter(({ group, name, record }) => {
    const fate = parsed(`fate/${group}/${name}`);
    return !(fate.state === "taken" && fate.mark === record.mark);
  }).sort((one, other) => (one.record.order ?? 0) - (other.record.order ?? 0));
}

/**
 * @param {Partial<Status>} news
 * @param {boolean} hasNews Whether what the pages show may have changed.
 */
export async function announce(news = {}, hasNews = false) {
  const waiting = unsent();
  const changes = waiting.reduce((sum, { record }) => sum + (record.changes ?? 0), 0);
  Object.assign(status, news, {
    waiting: Math.max(changes, Math.min(waiting.length, 1)),
    needsChoice: records.has("to-choose"),
    isFetching: records.has("unfinished"),
  });
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) {
    if (isOwnPage(page)) page.postMessage({ ...status, hasNews });
  }
}
