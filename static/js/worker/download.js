// @ts-check
// Fetches the runtime piece by piece, so that it goes on from where it was cut off.
import { after, asHex, NAME, parts, ROOT, worker } from "./settings.js";

const RUNTIME = `${NAME} runtime`;
const PIECE_MS = 120_000;
const PIECES_AT_ONCE = 4;
/** Pieces that begin together end together, and leave the line idle while the next are asked for. */
const STAGGER_MS = 100;
const BUILD_TRIES = 300;

/** The server has no runtime to give. */
export class Missing extends Error {}
/** The connection failed. */
export class CutOff extends Error {}

/** @param {string} name */
const addressOf = (name) => `${ROOT}runtime/${name}`;

/** @param {string} name */
export const keptPart = (name) => caches.match(addressOf(name), { cacheName: RUNTIME });

/**
 * @param {string} name
 * @param {Blob | Uint8Array<ArrayBuffer> | string} content
 */
export async function keepPart(name, content) {
  const headers = { "Content-Type": "application/wasm" }; // only the one that is wasm minds
  await (await caches.open(RUNTIME)).put(addressOf(name), new Response(content, { headers }));
}

/** @param {(name: string) => boolean} isWanted */
export async function keepOnly(isWanted) {
  const cache = await caches.open(RUNTIME);
  for (const request of await cache.keys()) {
    if (!isWanted(request.url.slice(addressOf("").length))) await cache.delete(request);
  }
}

export async function hasAnySnapshot() {
  const kept = await (await caches.open(RUNTIME)).keys();
  return kept.some(({ url }) => url.startsWith(addressOf("snapshot")));
}

/**
 * @template T
 * @param {string} name
 * @param {(response: Response) => Promise<T>} read
 */
async function get(name, read) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PIECE_MS);
  try {
    return await read(await fetch(addressOf(name), { cache: "no-store", signal: patience.signal }));
  } catch {
    throw new CutOff();
  } finally {
    clearTimeout(timer);
  }
}

/** @returns {Promise<Record<string, [name: string, digest: string][]>>} */
async function listing() {
  for (let tries = 0; tries < BUILD_TRIES; tries += 1) {
    const answer = await get("parts.json", (response) => response.json());
    if (answer.parts) return answer.parts;
    if (answer.state === "missing") throw new Missing();
    await after(1000);
  }
  throw new CutOff();
}

/** @param {[name: string, digest: string]} piece */
async function fetchPiece([name, digest]) {
  const isWhole = async (/** @type {ArrayBuffer} */ content) =>
    asHex(await crypto.subtle.digest("SHA-256", content)) === digest;
  const kept = await (await keptPart(name))?.arrayBuffer();
  if (kept && await isWhole(kept)) return kept;
  const content = await get(name, (response) => response.arrayBuffer());
  if (!await isWhole(content)) throw new CutOff(); // a Wi-Fi login page may have answered
  await keepPart(name, new Uint8Array(content));
  return content;
}

/**
 * @param {string} name
 * @param {Promise<ArrayBuffer>[]} pieces
 */
async function joinPieces(name, pieces) {
  await Promise.allSettled(pieces); // so that no progress is announced after a failure
  const whole = new Blob(await Promise.all(pieces));
  const unpacked = whole.stream().pipeThrough(new DecompressionStream("gzip"));
  await keepPart(name, await new Response(unpacked).blob());
  await keepOnly((kept) => !kept.startsWith(`${name}.`));
}

/**
 * Begins to fetch those of the parts that are not kept yet, in their order, a few pieces at a time.
 * @param {string[]} roles
 * @param {(share: number) => void} [onProgress]
 * @returns {Promise<Record<string, Promise<void>>>} By role: settled once that part is kept.
 */
export async function download(roles, onProgress) {
  const names = parts ?? {};
  const kept = await Promise.all(roles.map((role) => keptPart(names[role])));
  const lacking = roles.filter((_, index) => !kept[index]);
  if (!lacking.length) return {};
  const listed = await listing();
  if (!lacking.every((role) => listed[role]?.[0][0].startsWith(names[role]))) {
    // These are a newer release's parts. An open page would not look for its worker.
    worker.registration.update().catch(() => {});
    throw new CutOff();
  }
  const count = roles.flatMap((role) => listed[role]).length;
  let done = count - lacking.flatMap((role) => listed[role]).length;
  /** @type {Promise<ArrayBuffer>[]} */
  const queue = [];
  /** @param {[name: string, digest: string]} piece */
  const enqueue = (piece) => {
    const fetched = (queue.at(-PIECES_AT_ONCE) ?? after(queue.length * STAGGER_MS)).then(
      async () => {
        const content = await fetchPiece(piece);
        onProgress?.(++done / count);
        return content;
      },
    );
    queue.push(fetched);
    return fetched;
  };
  return Object.fromEntries(
    lacking.map((role) => [role, joinPieces(names[role], listed[role].map(enqueue))]),
  );
}
