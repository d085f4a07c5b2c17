import { Engine, type Reader } from "../engine/engine.js";
import { unpack } from "../engine/unpack.js";
import type { Desk } from "./answerer.js";

/** Where a bundle keeps its wasm. */
export interface Payload {
  core(): string | Promise<string>;
  /** Left out where only keys are checked. */
  configs?(): Promise<Configs>;
}

/** What reading configs takes. */
export interface Configs {
  reader: Reader;
  /** Gives nothing where the host's policy forbids a worker. */
  startBackground(core: WebAssembly.Module): Promise<Desk | undefined>;
}

/** Loads the wasm that all the elements of a page share: the core first, and then the config reader. */
export class Runtime {
  readonly readsConfigs: boolean;
  /** There once the core has arrived. */
  engine: Engine | undefined;
  /** Why the core or the reader will never arrive. */
  failure: unknown;

  readonly #core: Promise<WebAssembly.Module>;
  readonly #configs: Promise<Configs | undefined>;
  /** Each settles when more can be answered than before. Neither is rejected. */
  readonly stages: [core: Promise<void>, reader: Promise<void>];

  constructor(payload: Payload) {
    const fail = (error: unknown) => {
      this.failure = error;
    };
    this.readsConfigs = payload.configs !== undefined;
    this.#core = Promise.resolve(payload.core()).then(unpack);
    const started = this.#core.then((module) => {
      this.engine = new Engine(() => module);
    });
    this.#configs = started.then(() => payload.configs?.());
    const completed = this.#configs.then((configs) => {
      if (this.engine) this.engine.reader = configs?.reader;
    });
    this.stages = [started.catch(fail), completed.catch(fail)];
  }

  get awaitsReader(): boolean {
    return this.readsConfigs && !this.engine?.reader;
  }

  async startBackground(): Promise<Desk | undefined> {
    return (await this.#configs)?.startBackground(await this.#core);
  }
}
