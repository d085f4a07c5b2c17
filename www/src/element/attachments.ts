import type { Engine } from "../engine/engine.js";
import type { Entry } from "../engine/exports.js";
import { type Attachment, newAttachment, supply } from "./files.js";
import { make } from "./make.js";
import { WORDS } from "./words.js";

/** No file that is only a private key is longer. A longer one stays, and its key is an error in the answer. */
const LONGEST_PRIVATE_KEY = 64_000;

/** The files and folders beside the box, each with a button that removes it. Nothing is ever replaced. */
export class Attachments {
  readonly element = make("div", { class: "files" });
  #all: Attachment[] = [];
  #onRemove: () => void;

  constructor(onRemove: () => void) {
    this.#onRemove = onRemove;
  }

  get isEmpty(): boolean {
    return !this.#all.length;
  }

  get hasFolder(): boolean {
    return this.#all.some(({ isFolder }) => isFolder);
  }

  entries(): Entry[] {
    return this.#all.flatMap(({ files }) => files.map(({ name, content }) => ({ name, content })));
  }

  clear(): void {
    this.#set([]);
  }

  /** Adds what was given together, and says what became of any whose name was taken. */
  add(given: Attachment[]): string {
    const byName = new Map(this.#all.map((attachment) => [attachment.name, attachment]));
    const changed = given.filter((attachment) => !isSameFile(attachment, byName.get(attachment.name)));
    if (!changed.length) return given[0] ? WORDS.alreadyAdded(given[0].name) : "";

    // Files that come together belong together, so they all move to the first folder in which none has a namesake.
    const taken = changed.find(({ name }) => byName.has(name));
    const batch = taken ? given : changed;
    let copy = 1;
    while (batch.some(({ name }) => byName.has(copyFolder(copy) + name))) copy++;
    let notice = taken ? WORDS.nameTaken(taken.name, copyFolder(copy)) : "";
    for (const attachment of batch) {
      // One drop can itself hold two files of one name.
      let own = copy;
      while (byName.has(copyFolder(own) + attachment.name)) own++;
      if (own > copy) notice = WORDS.nameTaken(attachment.name, copyFolder(own));
      for (const item of [attachment, ...attachment.files, ...attachment.skipped])
        item.name = copyFolder(own) + item.name;
      byName.set(attachment.name, attachment);
    }
    this.#set([...byName.values()]);
    return notice;
  }

  /** Holds a paste that is too long for the box, and says so. */
  addPaste(content: string): string {
    const isTaken = (wanted: string) => this.#all.some(({ name }) => name === wanted);
    let name = WORDS.pasteName;
    for (let number = 2; isTaken(name); number++) name = `${WORDS.pasteName} ${number}`;
    const notice = this.isEmpty ? WORDS.longPaste(name) : `${WORDS.longPaste(name)} ${WORDS.besideOthers}`;
    this.#set([...this.#all, newAttachment(name, false, [{ name, content }])]);
    return notice;
  }

  /** Loads what the deployments want, and says whether any of it is new. */
  async loadWanted(paths: string[], engine: Engine): Promise<boolean> {
    const folders = this.#all.filter(({ isFolder }) => isFolder);
    return (await Promise.all(folders.map((folder) => supply(folder, paths, engine)))).includes(true);
  }

  /** Removes each file that is a private key, and gives their names. A config or a folder with one in it stays. */
  removePrivateKeys(engine: Engine): string[] {
    const isPrivateKey = ({ isFolder, name, files: [file] }: Attachment) => {
      const content = file?.content;
      if (isFolder || !content || content.length > LONGEST_PRIVATE_KEY) return false;
      return engine.run((core) => !core.isConfigName(name) && core.holdsPrivateKey(content));
    };
    const removed = this.#all.filter(isPrivateKey);
    if (removed.length) this.#set(this.#all.filter((attachment) => !removed.includes(attachment)));
    return removed.map(({ name }) => name);
  }

  #set(all: Attachment[]): void {
    this.#all = all;
    const chips = document.createDocumentFragment();
    for (const attachment of all) {
      const { name, isFolder, files } = attachment;
      const label = isFolder ? `${name}/ · ${WORDS.fileCount(files.length)}` : name;
      const chip = chips.appendChild(make("button", { type: "button", "aria-label": `Remove ${label}` }, label));
      chip.onclick = () => {
        this.#set(this.#all.filter((other) => other !== attachment));
        this.#onRemove();
      };
    }
    this.element.replaceChildren(chips);
  }
}

/** The folder that keeps the nth file of a name apart from the others. */
function copyFolder(copy: number): string {
  return copy > 1 ? `copy-${copy}/` : "";
}

function isSameFile(one: Attachment, other: Attachment | undefined): boolean {
  const [own, others] = [one.files[0]?.content, other?.files[0]?.content];
  if (one.isFolder || other?.isFolder || !(own instanceof Uint8Array) || own.length !== others?.length) return false;
  return own.every((byte, index) => byte === others[index]);
}
