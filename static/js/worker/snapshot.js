// @ts-check
// Python's memory, as it is kept between wakings. A third of it is unused, and is left out.
import { keepPart, keptPart } from "./download.js";
import { parts } from "./settings.js";

export const SNAPSHOT = `snapshot-${Object.values(parts ?? {}).join("-")}`;
/** Pyodide's own header, and then a byte for each block of memory: whether it is kept. */
const SNAPSHOT_HEAD = `${SNAPSHOT}-head`;
const BLOCK_BYTES = 2 ** 20;

export const hasSnapshot = async () => Boolean(parts && await keptPart(SNAPSHOT));

/** @param {Uint8Array} snapshot */
const headerBytes = ({ buffer }) => new Uint32Array(buffer, 0, 2)[1];

/** @param {Uint8Array<ArrayBuffer> | null} snapshot With none, each waking is a cold start. */
export async function keepSnapshot(snapshot) {
  if (!snapshot) return keepPart(SNAPSHOT, "");
  const blocks = [];
  for (let at = headerBytes(snapshot); at < snapshot.length; at += BLOCK_BYTES) {
    blocks.push(snapshot.subarray(at, at + BLOCK_BYTES));
  }
  const isUsed = blocks.map(({ buffer, byteOffset, length }) =>
    new Uint32Array(buffer, byteOffset, length / 4).some(Boolean)
  );
  const header = snapshot.subarray(0, headerBytes(snapshot));
  await keepPart(SNAPSHOT_HEAD, new Blob([header, Uint8Array.from(isUsed, Number)]));
  await keepPart(SNAPSHOT, new Blob(blocks.filter((_, index) => isUsed[index])));
}

/**
 * Pyodide would hold all of the memory, and then copy it. So it gets only the header, and `restore`
 * puts each piece of the memory in its place as it is read.
 */
export async function readSnapshot() {
  const [head, blocks] = await Promise.all([SNAPSHOT_HEAD, SNAPSHOT].map(keptPart));
  if (!head || !blocks?.body) throw new Error("there is no snapshot");
  const reader = blocks.body.getReader();
  const start = new Uint8Array(await head.arrayBuffer());
  const isUsed = start.subarray(headerBytes(start));

  async function nextPiece() {
    const { value } = await reader.read();
    if (!value) throw new Error("the snapshot is cut short");
    return value;
  }

  /** @param {import("./types.d.ts").Wasm} module */
  async function restore(module) {
    module.growMemory(isUsed.length * BLOCK_BYTES);
    let unplaced = new Uint8Array(0);
    for (const [index, is] of isUsed.entries()) {
      if (!is) continue;
      const end = (index + 1) * BLOCK_BYTES;
      for (let at = index * BLOCK_BYTES; at < end;) {
        if (!unplaced.length) unplaced = await nextPiece();
        const piece = unplaced.subarray(0, end - at);
        module.HEAPU8.set(piece, at);
        at += piece.length;
        unplaced = unplaced.subarray(piece.length);
      }
    }
  }
  return { header: start.subarray(0, headerBytes(start)), restore };
}
