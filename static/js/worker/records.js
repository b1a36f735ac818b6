// @ts-check
// What the phone stores: text by key, in IndexedDB, and all of it in memory too.
/** @import { Changes } from "./types.d.ts" */
import { after, NAME } from "./settings.js";

const STORE = "records";
const PAUSES_MS = [50, 250, 1000];

/** The database did not answer. That passes, unlike a full one. */
export class StorageAway extends Error {}

/** @type {Map<string, string>} */
export const records = new Map();
/** @type {Promise<void> | null} */
let reading = null;
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

/**
 * Runs one task after another, so that each sees what the last has stored.
 * @template T
 * @param {() => Promise<T>} task
 */
export function inTurn(task) {
  const turn = lastTurn.then(readRecords).then(task);
  lastTurn = turn.catch(() => {});
  return turn;
}

/**
 * Opens the database each time: Safari drops a connection that has been in the background.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => void} work
 * @returns {Promise<void>}
 */
function transactOnce(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      let transaction;
      try {
        const begun = transaction = opening.result.transaction(STORE, mode, {
          durability: "strict",
        });
        begun.oncomplete = () => resolve();
        begun.onabort = () => reject(begun.error);
        work(begun.objectStore(STORE));
      } catch (error) {
        transaction?.abort();
        reject(error);
      } finally {
        opening.result.close(); // once the transaction has ended
      }
    };
  });
}

/**
 * Tries again, since Safari may fail to open the database on returning from the background.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => void} work
 */
async function transact(mode, work) {
  for (let tries = 0;; tries += 1) {
    try {
      return await transactOnce(mode, work);
    } catch (error) {
      if (/** @type {Error | null} */ (error)?.name === "QuotaExceededError") throw error;
      if (tries === PAUSES_MS.length) throw new StorageAway(`${error}`);
      await after(PAUSES_MS[tries]);
    }
  }
}

export function readRecords() {
  reading ??= transact("readonly", (store) => {
    const [keys, values] = [store.getAllKeys(), store.getAll()];
    values.onsuccess = () =>
      keys.result.forEach((key, at) => records.set(`${key}`, values.result[at]));
  }).catch((error) => {
    reading = null;
    throw error;
  });
  return reading;
}

/** An older worker may have written since this one was installed. */
export function readAfresh() {
  reading = null;
  records.clear();
}

/**
 * Stores all of them or none, and gives the keys that it changed.
 * @param {Changes} changes
 */
export async function store(changes) {
  const real = Object.entries(changes).filter(([key, text]) => (records.get(key) ?? null) !== text);
  if (!real.length) return [];
  await transact("readwrite", (kept) => {
    for (const [key, text] of real) {
      if (text === null) kept.delete(key);
      else kept.put(text, key);
    }
  });
  for (const [key, text] of real) {
    if (text === null) records.delete(key);
    else records.set(key, text);
  }
  return real.map(([key]) => key);
}

/** @param {string} kind */
export const keysOf = (kind) => [...records.keys()].filter((key) => key.startsWith(`${kind}/`));

/** @param {string} key */
export const parsed = (key) => JSON.parse(records.get(key) ?? "{}");
