import type { Engine } from "../engine/engine.js";
import type { Desk } from "./answerer.js";
import { make } from "./make.js";
import { patch } from "./patch.js";
import { WORDS } from "./words.js";

const PAUSE_BEFORE_SPEAKING = 700;
const COPIED_FOR = 1500;

/** An answer that is on the screen, and where more of it comes from. */
export interface Shown {
  engine: Engine;
  drawing: Uint8Array;
  /** None if the input was let go of. */
  desk: Desk | undefined;
}

/** The side that answers: it shows what Rust draws, and works its rows and buttons. */
export class Result {
  readonly element: HTMLElement;

  #drawn = make("div", { class: "result" });
  #state = make("div");
  #hints = make("p", { class: "hints" });
  #copySummary = make("button", { type: "button", class: "ticket", hidden: "" }, "Copy summary");
  #announcer = make("p", { class: "spoken", role: "status" });
  #announcement: ReturnType<typeof setTimeout> | undefined;
  #shown: Shown | undefined;
  /** The rows that the visitor opened or closed, which stay so while the answer's sentence is the same. */
  #toggled = new Map<string, boolean>();

  constructor(readsConfigs: boolean, onLine: (line: number) => void) {
    const inputs = Object.entries({ ...WORDS.keyInputs, ...(readsConfigs && WORDS.configInputs) });
    this.#hints.append(...inputs.flatMap(([kind, examples]) => [make("b", {}, kind), make("span", {}, examples)]));
    this.element = make("div", { class: "reply" }, this.#state, this.#copySummary, this.#drawn, this.#announcer);
    this.#setState(WORDS.idle, "idle");
    this.#copySummary.onclick = async () => this.#copy(this.#copySummary, await this.#shown?.desk?.ticket());
    this.#drawn.addEventListener("toggle", () => this.#fillOpenRows(), true);
    this.#drawn.onclick = (event) => {
      const target = event.target as HTMLElement;
      const { copy, line } = target.dataset;
      const row = target.closest("summary")?.parentElement as HTMLDetailsElement | undefined;
      if (line) {
        event.preventDefault();
        onLine(Number(line));
      } else if (row) this.#toggled.set(row.dataset.part ?? "", !row.open);
      else this.#copy(target, copy);
    };
  }

  /** The answer's sentence, or what stands in its place. */
  get sentence(): string {
    return sentenceIn(this.#drawn) ?? (this.#state.classList.contains("failure") ? this.#state.textContent : "");
  }

  show(shown: Shown): void {
    const fresh = make("div");
    shown.engine.run((core) => core.mount(fresh, shown.drawing));
    if (sentenceIn(fresh) !== sentenceIn(this.#drawn)) this.#toggled.clear();
    this.#restore(fresh);
    patch(this.#drawn, fresh);
    this.#shown = shown;
    this.#setState("");
    this.#fillOpenRows();
  }

  /** Puts a line in place of the answer. */
  showInstead(line: string, kind: "idle" | "busy" | "failure"): void {
    this.#shown = undefined;
    this.#drawn.replaceChildren();
    this.#setState(line, kind);
  }

  /** Says that the answer on the screen, if any, is about to be replaced. */
  showBusy(line: string): void {
    this.#shown = undefined;
    this.#setState(line, "busy");
  }

  /** Scrolls no further than it takes to show the answer. */
  reveal(): void {
    // After a paste the browser scrolls to the caret, so this comes later.
    requestAnimationFrame(() => this.#drawn.firstElementChild?.scrollIntoView({ block: "nearest" }));
  }

  /** Tells a screen reader, once the visitor has paused. */
  announce(sentence: string): void {
    clearTimeout(this.#announcement);
    this.#announcement = setTimeout(() => {
      this.#announcer.textContent = sentence;
    }, PAUSE_BEFORE_SPEAKING);
  }

  #setState(line: string, kind = ""): void {
    this.#state.replaceChildren(line, kind === "idle" ? this.#hints : "");
    this.#state.hidden = !line;
    this.#state.className = `card state ${kind}`;
    this.#drawn.inert = kind === "busy";
    this.#copySummary.hidden = !this.#shown?.desk;
  }

  #restore(parent: HTMLElement): void {
    for (const row of parent.querySelectorAll("details")) {
      row.open = this.#toggled.get(row.dataset.part ?? "") ?? row.open;
    }
  }

  /** Draws the inside of each open row that was left empty. */
  #fillOpenRows(): void {
    const shown = this.#shown;
    for (const inside of this.#drawn.querySelectorAll<HTMLElement>("[open] > .inside:empty")) {
      const fill = (drawing: Uint8Array | undefined) => {
        if (!drawing || !shown || shown !== this.#shown || inside.hasChildNodes()) return;
        shown.engine.run((core) => core.mount(inside, drawing));
        this.#restore(inside);
      };
      // A worker that has been stopped has nothing more to draw.
      Promise.resolve(shown?.desk?.draw(inside.parentElement?.dataset.part ?? "")).then(fill, () => undefined);
    }
  }

  async #copy(button: HTMLElement, text: string | undefined): Promise<void> {
    if (text === undefined) return;
    button.dataset.label ??= button.textContent;
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = WORDS.copied;
    } catch {
      button.textContent = WORDS.copyBlocked;
    }
    this.announce(button.textContent);
    setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), COPIED_FOR);
  }
}

function sentenceIn(drawn: HTMLElement): string | undefined {
  return drawn.querySelector(".summary")?.textContent;
}
