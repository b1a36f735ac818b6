// @ts-check
// The language of this phone's pages. Each is a part of its own, so a phone fetches only one.
/** @import { Pages } from "./types.d.ts" */
import { download, keptPart } from "./download.js";
import { after, languages, NAME, parts, ROOT } from "./settings.js";

const CHOICES = `${NAME} language`;
const FETCH_MS = 6000;

/** @typedef {Promise<Pages | null>} Waking The language is looked up while Python wakes. */

/** @type {WeakMap<Waking, Set<string>>} */
const taught = new WeakMap();

/** @param {string | null | undefined} tag */
const codeFor = (tag) => Object.keys(languages).find((code) => code === tag?.split("-")[0]);
/** @param {string} code */
const roleOf = (code) => `language-${code}`;

/** @param {string} name `chosen` by the owner, or the last that was `spoken`. */
async function recalled(name) {
  return codeFor(await (await caches.match(ROOT + name, { cacheName: CHOICES }))?.text());
}

/**
 * @param {string} name
 * @param {string} code
 */
async function note(name, code) {
  if (await recalled(name) === code) return;
  await (await caches.open(CHOICES)).put(ROOT + name, new Response(code));
}

/** @param {string | null | undefined} tag */
export async function choose(tag) {
  const code = codeFor(tag);
  if (code) await note("chosen", code);
}

export async function wantedLanguage() {
  return await recalled("chosen") ?? navigator.languages.map(codeFor).find(Boolean) ?? "en";
}

/** @param {string} code */
export async function fetchLanguage(code) {
  if (code !== "en") await (await download([roleOf(code)]))[roleOf(code)];
}

/**
 * Whether Python has this language now. With no signal, it may not.
 * @param {Waking} waking
 * @param {string} code
 */
async function teach(waking, code) {
  const known = taught.get(waking) ?? new Set();
  if (known.has(code)) return true;
  await Promise.race([fetchLanguage(code).catch(() => {}), after(FETCH_MS)]);
  const content = await (await keptPart(parts?.[roleOf(code)] ?? ""))?.arrayBuffer();
  if (!content && code !== "en") return false;
  await note("spoken", code).catch(() => {});
  const catalogue = new Uint8Array(content ?? new ArrayBuffer(0));
  (await waking)?.learn(JSON.stringify(languages), code, catalogue);
  taught.set(waking, known.add(code));
  return true;
}

/** @type {{ waking: Waking, code: string } | null} */
let settled = null;

/**
 * The language to answer in. Python says so if the address asks for another.
 * @param {Waking} waking
 * @param {Request} request
 */
export async function languageFor(waking, request) {
  const asked = codeFor(new URL(request.url).searchParams.get("lang"));
  if (settled?.waking === waking && !asked) return settled.code;
  if (asked && await teach(waking, asked)) await note("chosen", asked).catch(() => {});
  for (const code of [await wantedLanguage(), await recalled("spoken"), "en"]) {
    if (code && await teach(waking, code)) return (settled = { waking, code }).code;
  }
  return "en";
}

/** For the few words that the worker says by itself. */
export const spokenNow = () =>
  settled?.code ?? navigator.languages.map(codeFor).find(Boolean) ?? "en";
