// @ts-check
// What the worker's modules share. They are served as one script, so their names must all differ.

export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
export const { release, files, parts, format, hasServer } = GIVEN;
export const ROOT = worker.registration.scope;
/** Several static sites may share an origin, and so its storage. */
export const NAME = `scorekeeper ${new URL(ROOT).pathname}`;

/**
 * An address without its query, as seen from Home.
 * @param {{ url: string }} request
 */
export const pathOf = ({ url }) => url.slice(ROOT.length).replace(/[?#].*/, "");

/**
 * @template T
 * @param {number} milliseconds
 * @param {T} [value]
 * @returns {Promise<T>}
 */
export const after = (milliseconds, value) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds, value));

/** @param {ArrayBuffer | Uint8Array} bytes */
export const asHex = (bytes) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
