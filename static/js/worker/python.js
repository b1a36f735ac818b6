// @ts-check
// Starts Python. A worker is stopped whenever it is idle, so it wakes from a snapshot of memory.
/** @import { Loader, Pages, Pyodide } from "./types.d.ts" */
import { download, keepOnly, keptPart } from "./download.js";
import { after, parts, ROOT } from "./settings.js";
import { keepSnapshot, readSnapshot, SNAPSHOT } from "./snapshot.js";

const PART_NAMES = parts ?? {};
const START_MS = 120_000;
const ENTRY = "scorekeeper.device.worker";
// The parts' roles: see `scorekeeper/runtime/parts.py`.
const TO_BOOT = ["wasm", "script", "library"];
const TO_START = [...TO_BOOT, "packages", "app"];

/** @type {Pyodide | null} */
let python = null;
/** Whether `python` is the one that made the snapshot, and has not been put to work yet. */
let isFresh = false;
/** @type {Promise<void> | null} */
let fetchingLater = null;

export const dropOlderParts = () =>
  keepOnly((name) => [SNAPSHOT, ...Object.values(PART_NAMES)].some((own) => name.startsWith(own)));

/** @param {string} name */
async function part(name) {
  const kept = await keptPart(name);
  if (!kept) throw new Error(`${name} is no longer stored`);
  return kept;
}

/**
 * Stands in for `WebAssembly`. Pyodide would begin to compile only once its script has been run.
 * @param {ArrayBuffer} wasm
 */
function compilingAlready(wasm) {
  const compiling = WebAssembly.compile(wasm);
  compiling.catch(() => {}); // until Pyodide waits for it
  /** @type {(source: unknown, imports: WebAssembly.Imports) => Promise<object>} */
  const instantiateStreaming = async (_, imports) => {
    const module = await compiling;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  return Object.create(WebAssembly, { instantiateStreaming: { value: instantiateStreaming } });
}

/**
 * @param {object} options
 * @param {boolean} [isWaking]
 */
async function startPyodide(options, isWaking) {
  // These are read first, or they would wait behind the snapshot.
  const [script, wasm] = await Promise.all([
    part(PART_NAMES.script).then((kept) => kept.text()),
    part(PART_NAMES.wasm).then((kept) => kept.arrayBuffer()),
  ]);
  const ownWasm = compilingAlready(wasm);
  const snapshot = isWaking ? await readSnapshot() : null;
  /** A snapshot has imported all of the library already. @param {URL} address */
  const fromCache = (address) =>
    snapshot || `${address}`.endsWith("wasm")
      ? Promise.resolve(new Response(""))
      : part(PART_NAMES.library);
  // Wasm GC crashes iOS from 18.3 (WebKit bug 293113; Pyodide issues 5428 and 5670). Inside a
  // worker an iPad looks like a Mac, so all of WebKit does without. Chromium says AppleWebKit/537.
  Reflect.set(self, "avoidsGc", /AppleWebKit\/6/.test(navigator.userAgent));
  // Pyodide refuses a worker that has this, though it needs only its module, which it is given.
  Reflect.set(self, "importScripts", undefined);
  /** @type {Loader} */
  const { loadPyodide, createPyodideModule } = new Function("fetch", "WebAssembly", script)(
    fromCache,
    ownWasm,
  );
  const loading = loadPyodide({
    ...options,
    indexURL: ROOT,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    _loadSnapshot: snapshot?.header,
    /** @param {object} settings */
    async createPyodideModule(settings) {
      const module = await createPyodideModule(settings);
      await snapshot?.restore(module);
      return module;
    },
  });
  // Where WebAssembly is switched off, Pyodide only warns, and never answers.
  const started = await Promise.race([loading, after(START_MS, null)]);
  if (!started) throw new Error("Python did not start");
  return started;
}

/**
 * @param {Pyodide} pyodide
 * @param {string} role
 * @param {string} path
 */
async function mount(pyodide, role, path) {
  const content = new Uint8Array(await (await part(PART_NAMES[role])).arrayBuffer());
  pyodide.FS.writeFile(path, content, { canOwn: true });
}

/**
 * Each step begins as soon as its own parts are here, while the rest are still on their way.
 * @param {object} options
 * @param {Record<string, Promise<void>>} arriving
 */
async function startCold(options, arriving = {}) {
  await Promise.all(TO_BOOT.map((role) => arriving[role]));
  const pyodide = await startPyodide(options);
  await arriving.packages;
  await mount(pyodide, "packages", "/packages.xz");
  pyodide.runPython("import unpacking; unpacking.import_packages()");
  await arriving.app;
  await mount(pyodide, "app", "/app.xz");
  pyodide.runPython(`unpacking.unpack_app(); import ${ENTRY}; ${ENTRY}.warm_up("/app/templates")`);
  return pyodide;
}

/**
 * @param {(share: number) => void} onProgress
 * @param {() => Promise<void>} [fetchRest] Gets the line while Python is busy.
 */
export async function makeSnapshot(onProgress, fetchRest) {
  const arriving = await download(TO_START, onProgress);
  const rest = Promise.resolve(arriving.packages).then(fetchRest);
  const allEnded = Promise.allSettled([...Object.values(arriving), rest]);
  const pyodide = await startCold({ _makeSnapshot: true }, arriving).finally(() => allEnded);
  await rest;
  let snapshot;
  try {
    snapshot = pyodide.makeMemorySnapshot();
  } catch {
    snapshot = null;
  }
  await keepSnapshot(snapshot);
  [python, isFresh] = [pyodide, true];
}

/** @returns {Promise<Pages>} */
export async function startPython() {
  if (!python || !isFresh) {
    python = await startPyodide({}, true).catch(() => startCold({}));
  }
  isFresh = false;
  // Most pages need none of this part, and one that does asks for it.
  mount(python, "later", "/later.zip").catch(() => {});
  return python.pyimport(ENTRY);
}

/** Fetches the part that reads and writes files, unless it is here already. */
export function getLaterPart() {
  return fetchingLater ??= download(["later"]).then(async ({ later }) => {
    await later;
    if (python && !isFresh) await mount(python, "later", "/later.zip");
  }).catch((error) => {
    fetchingLater = null;
    throw error;
  });
}
