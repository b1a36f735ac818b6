// @ts-check
// What the open pages are told.
/** @import { Status } from "../types.d.ts" */
import { idsOf, records } from "./records.js";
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

/**
 * @param {Partial<Status>} changes
 * @param {boolean} hasNews Whether what the pages show may have changed.
 */
export async function announce(changes = {}, hasNews = false) {
  Object.assign(status, changes, {
    waiting: idsOf("command").filter((id) => !records.has(`done/${id}`)).length,
    needsChoice: records.has("to-choose"),
    isFetching: records.has("unfinished"),
  });
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) {
    if (isOwnPage(page)) page.postMessage({ ...status, hasNews });
  }
}
