// Reads files into memory.
import type { Engine } from "../engine/engine.js";
import type { Entry } from "../engine/exports.js";
import { WORDS } from "./words.js";

/** A file, which a folder leaves unloaded until a deployment wants it. */
export interface HeldFile extends Entry {
  open?: (() => Promise<File>) | undefined;
}

export type Progress = (done: number, count: number) => void;

/** Files are read together, as one read costs the page as much as many. Few are open at once. */
const FILES_IN_READ = 50;
const READS_AT_ONCE = 4;
/** All of a folder's configs are in memory at once, in several copies. */
const MOST_FOLDER_MEBIBYTES = 256;

/** Gives each file its content. A file is tried only once. */
export async function load(files: HeldFile[], engine: Engine, onProgress?: Progress): Promise<void> {
  // One byte past the core's limit is enough for it to refuse a file.
  const most = engine.run((core) => core.maxBytes()) + 1;
  let room = MOST_FOLDER_MEBIBYTES * 2 ** 20;

  async function read(batch: HeldFile[]): Promise<void> {
    const opened = batch.map(async (held) => {
      const { name, open } = held;
      held.open = undefined;
      const file = (await open?.().catch(() => undefined)) ?? fail(WORDS.unreadable(name));
      return { held, blob: file.size > most ? file.slice(0, most) : file };
    });
    const parts = await Promise.all(opened);
    const whole = new Blob(parts.map(({ blob }) => blob));
    room -= whole.size;
    if (room < 0) fail(WORDS.tooMuch(MOST_FOLDER_MEBIBYTES));
    const bytes = await whole.arrayBuffer().catch(async () => {
      for (const { held, blob } of parts) await blob.arrayBuffer().catch(() => fail(WORDS.unreadable(held.name)));
      return whole.arrayBuffer();
    });
    let start = 0;
    for (const { held, blob } of parts) {
      // A copy, so that a file that is removed is not kept by those that were read with it.
      held.content = new Uint8Array(bytes.slice(start, start + blob.size));
      start += blob.size;
    }
  }

  let [next, done] = [0, 0];
  async function readInTurn(): Promise<void> {
    while (next < files.length) {
      const batch = files.slice(next, next + FILES_IN_READ);
      next += batch.length;
      await read(batch).catch((error) => {
        next = files.length;
        throw error;
      });
      done += batch.length;
      if (next < files.length) onProgress?.(done, files.length);
    }
  }
  await Promise.all(Array.from({ length: READS_AT_ONCE }, readInTurn));
}

/** The message is for the visitor. */
export function fail(message: string): never {
  throw new Error(message);
}
