// Lists the files and folders that are dropped or picked.
import type { Engine } from "../engine/engine.js";
import { fail, type HeldFile, load, type Progress } from "./load.js";
import { WORDS } from "./words.js";

/** One file, or one folder. The paths of its files start with its name. */
export interface Attachment {
  name: string;
  isFolder: boolean;
  files: HeldFile[];
  /** Folders such as `.git`, which are entered only for a path that a deployment names, as in `.terraform/modules`. */
  skipped: SkippedFolder[];
}

interface SkippedFolder {
  name: string;
  /** Its files, named by their paths inside it. */
  list(): Promise<HeldFile[]>;
}

/** What is dropped or picked. */
export type Item = File | FileSystemDirectoryEntry;

type IsSkipped = (folder: string) => boolean;

/** What a drop holds. It can be asked only during its event. */
export function droppedItems({ items }: DataTransfer): Item[] {
  return [...items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return (entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : item.getAsFile()) ?? [];
  });
}

/** Loads each file, and of each folder the configs. The message of what it throws is for the visitor. */
export async function gather(items: Item[], engine: Engine, onProgress: Progress): Promise<Attachment[]> {
  const isSkipped = (folder: string) => engine.run((core) => core.isSkippedFolder(folder));
  const attachments: Attachment[] = [];
  const picked = new Map<string, File[]>();
  for (const item of items) {
    if (!(item instanceof File)) {
      const folder = newAttachment(item.name, true);
      await walk(item, `${item.name}/`, folder, isSkipped).catch(() => fail(WORDS.unreadable(item.name)));
      attachments.push(folder);
    } else if (item.webkitRelativePath) {
      group(picked, item.webkitRelativePath.split("/", 1).join(), item);
    } else {
      attachments.push(newAttachment(item.name, false, [unloaded(item.name, async () => item)]));
    }
  }
  for (const [name, files] of picked) attachments.push(pickedFolder(name, files, isSkipped));

  // Public keys are small, and loading them now saves most projects a second round.
  const isNeeded = ({ name }: HeldFile) => name.endsWith(".pub") || engine.run((core) => core.isConfigName(name));
  await load(
    attachments.flatMap(({ isFolder, files }) => (isFolder ? files.filter(isNeeded) : files)),
    engine,
    onProgress,
  );
  return attachments;
}

/** Loads what deployments want of a folder, and says whether anything is new. A path that ends in `/` is a folder. */
export async function supply(folder: Attachment, wanted: string[], engine: Engine): Promise<boolean> {
  const paths = new Set(wanted);
  const folders = wanted.filter((path) => path.endsWith("/"));
  const isWanted = (name: string) => paths.has(name) || folders.some((path) => name.startsWith(path));
  const count = folder.files.length;
  for (const skipped of folder.skipped.filter(({ name }) => wanted.some((path) => path.startsWith(name)))) {
    const known = new Set(folder.files.map(({ name }) => name));
    const files = (await skipped.list().catch(() => [])).map((file) => ({ ...file, name: skipped.name + file.name }));
    folder.files = folder.files.concat(files.filter(({ name }) => isWanted(name) && !known.has(name)));
  }
  const isNeeded = ({ name, open }: HeldFile) =>
    open && isWanted(name) && (paths.has(name) || engine.run((core) => core.isConfigName(name)));
  const needed = folder.files.filter(isNeeded);
  // A file that cannot be read stays unloaded, and what depends on it is unknown.
  await load(needed, engine).catch(() => undefined);
  return needed.length > 0 || folder.files.length > count;
}

export function newAttachment(name: string, isFolder: boolean, files: HeldFile[] = []): Attachment {
  return { name, isFolder, files, skipped: [] };
}

function unloaded(name: string, open: () => Promise<File>): HeldFile {
  return { name, content: undefined, open };
}

function group<Member>(groups: Map<string, Member[]>, name: string, member: Member): void {
  const members = groups.get(name) ?? [];
  members.push(member);
  groups.set(name, members);
}

/** A folder picker gives every file under the folder, each with its path. */
function pickedFolder(name: string, files: File[], isSkipped: IsSkipped): Attachment {
  const folder = newAttachment(name, true);
  const skipped = new Map<string, HeldFile[]>();
  for (const file of files) {
    const path = file.webkitRelativePath;
    const folders = path.split("/").slice(0, -1);
    const depth = folders.findIndex((inner, index) => index > 0 && isSkipped(inner));
    const prefix = depth < 0 ? "" : `${folders.slice(0, depth + 1).join("/")}/`;
    const held = unloaded(path.slice(prefix.length), async () => file);
    if (prefix) group(skipped, prefix, held);
    else folder.files.push(held);
  }
  for (const [prefix, held] of skipped) folder.skipped.push({ name: prefix, list: async () => held });
  return folder;
}

/** Adds what is under a dropped folder to `found`, with `prefix` before each name. */
async function walk(
  folder: FileSystemDirectoryEntry,
  prefix: string,
  found: Attachment,
  isSkipped: IsSkipped,
): Promise<Attachment> {
  const reader = folder.createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  const folders: FileSystemDirectoryEntry[] = [];
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
    for (const entry of batch) {
      const open = () => new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      if (entry.isFile) found.files.push(unloaded(prefix + entry.name, open));
      else folders.push(entry as FileSystemDirectoryEntry);
    }
  }
  const enter = (inner: FileSystemDirectoryEntry) => {
    const name = `${prefix}${inner.name}/`;
    const list = async () => (await walk(inner, "", newAttachment(name, true), isSkipped)).files;
    return isSkipped(inner.name) ? found.skipped.push({ name, list }) : walk(inner, name, found, isSkipped);
  };
  await Promise.all(folders.map(enter));
  return found;
}
