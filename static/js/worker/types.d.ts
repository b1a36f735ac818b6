// What the worker is given, what it tells pages, and as much of Pyodide as it uses.

export interface Settings {
  release: string;
  files: string[];
  /** Each part's name, by its role. Null where offline play is switched off. */
  parts: Record<string, string> | null;
  format: number;
  hasServer: boolean;
  /** On a static site, a pattern for the paths of our pages. */
  ownPages: string | null;
  /** The address that each of a static site's early pages stands for. */
  earlyPages: Record<string, string>;
  /** Each language's own name, by its code. */
  languages: Record<string, string>;
  /** By language: what the worker says when Python cannot answer. */
  words: Record<string, Record<string, string>>;
}

export type Changes = Record<string, string | null>;

/** A record that this phone has changed: a match's, or its group's own. */
export interface Own {
  group: string;
  name: string;
  size: number;
  record: {
    mark: string;
    order?: number;
    changes?: number;
    session?: { origin: string; watch_id: string };
  };
}

/** `Answer` in `scorekeeper/web/copies/sync_route.py` */
export interface SyncAnswer {
  nonce: string;
  format: number;
  records?: Changes;
  more?: boolean;
}

export interface Proxy {
  toJs(): Uint8Array<ArrayBuffer>;
  destroy(): void;
}

/** `scorekeeper.device.worker` */
export interface Pages {
  load(keys: string, read: (key: string) => string | undefined, hasServer: boolean): void;
  catch_up(keys: string, read: (key: string) => string | undefined): string;
  answer(asked: string, body: Uint8Array): string;
  learn(languages: string, code: string, catalogue: Uint8Array): void;
  last_body(): Proxy;
}

export interface Pyodide {
  runPython(code: string): unknown;
  pyimport(name: string): Pages;
  FS: { writeFile(path: string, content: Uint8Array, options: { canOwn: boolean }): void };
  makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
}

export interface Wasm {
  growMemory(size: number): void;
  HEAPU8: Uint8Array;
}

export interface Loader {
  loadPyodide(options: object): Promise<Pyodide>;
  createPyodideModule(settings: object): Promise<Wasm>;
}

declare global {
  const GIVEN: Settings;
}
