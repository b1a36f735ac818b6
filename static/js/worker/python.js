// @ts-check
// Starts Python. A worker is stopped whenever it is idle, so it wakes from a snapshot of memory.
/** @import { Loader, Pages, Pyodide } from "./types.d.ts" */
import { keepOnly, keepPart, keptPart } from "./download.js";
import { after, parts, ROOT } from "./settings.js";

const PART_NAMES = parts ?? {};
const SNAPSHOT = `snapshot-${Object.values(PART_NAMES).join("-")}`;
const START_MS = 120_000;
const ENTRY = "scorekeeper.device.worker";

export const hasSnapshot = async () => Boolean(parts && await keptPart(SNAPSHOT));
export const dropOlderParts = () =>
  keepOnly((name) => [SNAPSHOT, ...Object.values(PART_NAMES)].some((own) => name.startsWith(own)));

/** @param {string} name */
async function part(name) {
  const kept = await keptPart(name);
  if (!kept) throw new Error(`${name} is no longer stored`);
  return kept;
}

/**
 * @param {object} options
 * @param {Promise<ArrayBuffer>} [snapshot]
 */
async function startPyodide(options, snapshot) {
  /** @param {URL} address */
  const fromCache = (address) =>
    part(PART_NAMES[`${address}`.endsWith("wasm") ? "wasm" : "library"]);
  // Pyodide refuses a worker that has this, though it needs only its module, which it is given.
  Reflect.set(self, "importScripts", undefined);
  const script = await (await part(PART_NAMES.script)).text();
  /** @type {Loader} */
  const { loadPyodide, createPyodideModule } = new Function("fetch", script)(fromCache);
  const loading = loadPyodide({
    ...options,
    indexURL: ROOT,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    _loadSnapshot: snapshot,
    /** @param {object} settings */
    async createPyodideModule(settings) {
      const module = await createPyodideModule(settings);
      const size = (await snapshot)?.byteLength ?? 0;
      if (size > module.HEAP8.length) module.growMemory(size);
      return module;
    },
  });
  // Where WebAssembly is switched off, Pyodide only warns, and never answers.
  const started = await Promise.race([loading, after(START_MS, null)]);
  if (!started) throw new Error("Python did not start");
  return started;
}

/** @param {object} options */
async function startCold(options) {
  const pyodide = await startPyodide(options);
  const app = await (await part(PART_NAMES.app)).arrayBuffer();
  pyodide.unpackArchive(app, "zip", { extractDir: "/app" });
  pyodide.runPython(`import sys; sys.path.append("/app"); import ${ENTRY}; ${ENTRY}.warm_up()`);
  return pyodide;
}

export async function makeSnapshot() {
  const pyodide = await startCold({ _makeSnapshot: true });
  let snapshot;
  try {
    snapshot = pyodide.makeMemorySnapshot();
  } catch {
    snapshot = ""; // so each waking will be a cold start
  }
  await keepPart(SNAPSHOT, snapshot);
}

/** @returns {Promise<Pages>} */
export async function startPython() {
  /** @type {Pyodide} */
  const pyodide = await startPyodide({}, (await part(SNAPSHOT)).arrayBuffer())
    .catch(() => startCold({}));
  return pyodide.pyimport(ENTRY);
}
