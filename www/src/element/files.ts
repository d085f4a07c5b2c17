// Lists and reads the files and folders that are dropped or picked.
import type { Engine } from "../engine/engine.js";
import type { Entry } from "../engine/exports.js";
import { WORDS } from "./words.js";

/** A file, which a folder leaves unloaded until a deployment wants it. */
export interface HeldFile extends Entry {
  open?: (() => Promise<File>) | undefined;
}

/** One file, or one folder. The paths of its files start with its name. */
export interface Attachment {
  name: string;
  isFolder: boolean;
  files: HeldFile[];
}

/** Enough to keep the disk busy, and few enough that the browser does not run out of file handles. */
const READS_AT_ONCE = 32;
/** All of a folder's configs are in memory at once, in several copies. */
const MOST_FOLDER_MEBIBYTES = 256;

/** What a drop holds. It can be asked only during its event. */
export function droppedItems({ items }: DataTransfer): (File | FileSystemDirectoryEntry)[] {
  return [...items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return (entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : item.getAsFile()) ?? [];
  });
}

/** Loads each file, and of each folder the configs. The message of what it throws is for the visitor. */
export async function gather(items: (File | FileSystemDirectoryEntry)[], engine: Engine): Promise<Attachment[]> {
  const isSkipped = (folder: string) => engine.run((core) => core.isSkippedFolder(folder));
  const attachments: Attachment[] = [];
  const picked = new Map<string, HeldFile[]>();
  for (const item of items) {
    if (!(item instanceof File)) {
      const files: HeldFile[] = [];
      await walk(item, item.name, files, isSkipped).catch(() => fail(WORDS.unreadable(item.name)));
      attachments.push({ name: item.name, isFolder: true, files });
    } else if (item.webkitRelativePath) {
      // A folder picker gives every file under the folder, each with its path.
      const [name = "", ...rest] = item.webkitRelativePath.split("/");
      const files = picked.get(name) ?? [];
      picked.set(name, files);
      if (!rest.slice(0, -1).some(isSkipped)) files.push(unloaded(item.webkitRelativePath, async () => item));
    } else {
      attachments.push({ name: item.name, isFolder: false, files: [unloaded(item.name, async () => item)] });
    }
  }
  for (const [name, files] of picked) attachments.push({ name, isFolder: true, files });

  // Public keys are small, and loading them now saves most projects a second round.
  const isNeeded = ({ name }: HeldFile) => name.endsWith(".pub") || engine.run((core) => core.isConfigName(name));
  await load(
    attachments.flatMap(({ isFolder, files }) => (isFolder ? files.filter(isNeeded) : files)),
    engine,
  );
  return attachments;
}

function unloaded(name: string, open: () => Promise<File>): HeldFile {
  return { name, content: undefined, open };
}

async function walk(
  folder: FileSystemDirectoryEntry,
  path: string,
  files: HeldFile[],
  isSkipped: (folder: string) => boolean,
): Promise<void> {
  const reader = folder.createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  const folders: FileSystemDirectoryEntry[] = [];
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
    for (const entry of batch) {
      if (entry.isFile) {
        const open = () => new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
        files.push(unloaded(`${path}/${entry.name}`, open));
      } else if (!isSkipped(entry.name)) {
        folders.push(entry as FileSystemDirectoryEntry);
      }
    }
  }
  await Promise.all(folders.map((inner) => walk(inner, `${path}/${inner.name}`, files, isSkipped)));
}

/** Gives each file its content. A file is tried only once. */
export async function load(files: HeldFile[], engine: Engine): Promise<void> {
  // One byte past the core's limit is enough for it to refuse a file.
  const most = engine.run((core) => core.maxBytes()) + 1;
  const queue = files.values();
  let total = 0;
  async function readInTurn(): Promise<void> {
    for (const held of queue) {
      const { open } = held;
      held.open = undefined;
      const read = open?.().then((file) => (file.size > most ? file.slice(0, most) : file).arrayBuffer());
      const bytes = await read?.catch(() => fail(WORDS.unreadable(held.name)));
      if (bytes) held.content = new Uint8Array(bytes);
      total += bytes?.byteLength ?? 0;
      if (total > MOST_FOLDER_MEBIBYTES * 2 ** 20) fail(WORDS.tooMuch(MOST_FOLDER_MEBIBYTES));
    }
  }
  await Promise.all(Array.from({ length: READS_AT_ONCE }, readInTurn));
}

function fail(message: string): never {
  throw new Error(message);
}
