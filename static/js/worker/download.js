// @ts-check
// Fetches the runtime piece by piece, so that it goes on from where it was cut off.
import { after, asHex, NAME, parts, ROOT } from "./settings.js";

const RUNTIME = `${NAME} runtime`;
const PIECE_MS = 60_000;
const BUILD_TRIES = 90;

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
  try {
    const options = { signal: AbortSignal.timeout(PIECE_MS) };
    return await read(await fetch(addressOf(name), { cache: "no-store", ...options }));
  } catch {
    throw new CutOff();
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
  const kept = await keptPart(name);
  if (kept) return kept.blob();
  const content = await get(name, (response) => response.arrayBuffer());
  // A Wi-Fi login page may have answered.
  if (asHex(await crypto.subtle.digest("SHA-256", content)) !== digest) throw new CutOff();
  await keepPart(name, new Uint8Array(content));
  return new Blob([content]);
}

/** @param {(share: number) => void} onProgress */
export async function download(onProgress) {
  const listed = await listing();
  const count = Object.values(listed).flat().length;
  let done = 0;
  for (const [role, name] of Object.entries(parts ?? {})) {
    if (await keptPart(name)) {
      done += listed[role].length;
      continue;
    }
    // The server has been upgraded, and a newer worker is on its way.
    if (!listed[role][0][0].startsWith(name)) throw new CutOff();
    const pieces = [];
    for (const piece of listed[role]) {
      pieces.push(await fetchPiece(piece));
      onProgress(++done / count);
    }
    const unpacked = new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip"));
    await keepPart(name, await new Response(unpacked).blob());
    await keepOnly((kept) => !kept.startsWith(`${name}.`));
  }
}
