import type { Engine } from "../engine/engine.js";
import type { Report } from "../types.js";
import type { Question } from "./answerer.js";
import { Attachments } from "./attachments.js";
import { overwrite, PRIVATE_FIELD } from "./fields.js";
import { make } from "./make.js";
import { Settings } from "./settings.js";
import { WORDS } from "./words.js";

/** A text box lays out a longer paste too slowly, so that is held as a file. */
const MOST_SHOWN = 50_000;
/** More text than this at once was not typed. */
const MOST_TYPED = 16;
const PLACEHOLDER = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5… you@host";

export interface FormEvents {
  /** The visitor changed the question. `isNew` is for a paste, as against typing. */
  change(isNew: boolean): void;
  pick(files: File[]): void;
  clear(): void;
}

/** All that the visitor fills in, and the question that it comes to. It works before any wasm has arrived. */
export class Form {
  readonly element: HTMLElement;
  readonly box = make("textarea", { ...PRIVATE_FIELD, rows: "5", placeholder: PLACEHOLDER });
  readonly attachments: Attachments;
  readonly settings: Settings;

  #readsConfigs: boolean;
  #boxLabel = make("span");
  #key = make("input", { ...PRIVATE_FIELD, type: "text", placeholder: PLACEHOLDER });
  #keyField = make("label", { class: "another", hidden: "" }, WORDS.tryKey, this.#key);
  #notice = make("p", { class: "notice" });
  #clear = make("button", { type: "button", class: "clear", hidden: "" }, "Clear");
  /** The box's text when it was last heard from. */
  #text = "";

  constructor(host: HTMLElement, readsConfigs: boolean, events: FormEvents) {
    const change = (isNew: boolean, notice = "") => {
      this.notify(notice);
      events.change(isNew);
    };
    this.#readsConfigs = readsConfigs;
    this.settings = new Settings(host, () => change(false));
    this.attachments = new Attachments(() => {
      this.box.focus();
      change(false);
    });
    const picker = (label: string, attribute: string) => {
      const input = make("input", { type: "file", class: "spoken", [attribute]: "" });
      input.onchange = () => {
        events.pick([...(input.files ?? [])]);
        input.value = "";
      };
      return make("label", { class: "button" }, label, input);
    };
    const pickers = [picker("Add files", "multiple"), readsConfigs ? picker("Add a folder", "webkitdirectory") : ""];
    this.element = make(
      "div",
      { class: "card ask" },
      make("label", { class: "main" }, this.#boxLabel, this.box),
      this.attachments.element,
      make("div", { class: "actions" }, ...pickers, make("span", { class: "quiet" }, "or drop them here"), this.#clear),
      this.#notice,
      this.settings.element,
      this.#keyField,
      make("slot"),
    );
    this.refresh(null);

    this.box.oninput = ({ inputType }: Partial<InputEvent>) => {
      // Inserting several lines can fire an event for each, and a later one would wipe the private key notice.
      if (this.box.value === this.#text) return;
      change(inputType === "insertFromPaste" || this.box.value.length - this.#text.length > MOST_TYPED);
    };
    this.box.onpaste = (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.length <= MOST_SHOWN) return;
      event.preventDefault();
      this.box.setRangeText("");
      change(true, this.attachments.addPaste(text));
    };
    this.#key.oninput = () => change(false);
    this.#clear.onclick = () => {
      this.settings.resetVersion();
      events.clear();
      this.box.focus();
    };
  }

  get notice(): string {
    return this.#notice.textContent;
  }

  /** Says what became of something that the visitor gave, until the next change. */
  notify(notice: string, isAlarm = false): void {
    this.#notice.textContent = notice;
    this.#notice.classList.toggle("alarm", isAlarm);
  }

  /** Leaves nothing of the input but this text, not even for undo. */
  replace(text: string): void {
    overwrite(this.box, text);
    overwrite(this.#key);
    this.attachments.clear();
    this.notify("");
  }

  /** What there is to answer, if anything. */
  question(): Question | undefined {
    const text = this.box.value;
    if (!text && this.attachments.isEmpty) return undefined;
    const files = this.attachments.entries();
    const isFolder = this.attachments.hasFolder;
    // A folder is judged by its own files, so the box is free for a key to try in it.
    if (!isFolder && (text.trim() || !files.length)) files.unshift({ name: "", content: text });
    const key = (isFolder ? text : this.#key.value).trim() || undefined;
    return { files, isFolder, options: { ...this.settings.options(), key } };
  }

  /** Takes every private key out of the form, and says whether there was one. */
  removePrivateKeys(engine: Engine): boolean {
    const holdsOne = ({ value }: { value: string }) => value && engine.run((core) => core.holdsPrivateKey(value));
    const fields = [this.box, this.settings.version, this.#key].filter(holdsOne);
    for (const field of fields) overwrite(field);
    const notices = this.attachments.removePrivateKeys(engine).map(WORDS.privateFile);
    if (fields.length) notices.unshift(WORDS.privateText);
    if (notices.length) this.notify(notices.join(" "), true);
    return notices.length > 0;
  }

  /** Shows the controls that are of use beside this report. */
  refresh(report: Report | null): void {
    const { hasFolder, isEmpty } = this.attachments;
    const label = this.#readsConfigs ? WORDS.box : WORDS.boxForKeys;
    this.#text = this.box.value;
    this.#boxLabel.textContent = hasFolder ? WORDS.boxBesideFolder : label;
    this.#keyField.hidden = hasFolder || !(report?.uses.length || this.#key.value);
    this.#clear.hidden = !(report || this.#text || this.notice || this.settings.version.value) && isEmpty;
  }
}
