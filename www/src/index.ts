import { engine } from "./engine/linked.js";
import type { Input, Options } from "./options.js";
import type { Catalog, Report } from "./types.js";

export type * from "./options.js";
export type * from "./types.js";

/**
 * Reads SSH public keys, or the configs, commands and errors that hold them, and says where Azure and the azurerm
 * provider accept each one. Bad input gives findings and never throws.
 *
 * @throws {TypeError} for a bad option, which the message names.
 */
export function inspect(input: Input, options?: Options): Report {
  return engine.run((core) => core.inspect(input, options));
}

/** The targets, rules, provider releases and sources that `inspect` judges by. */
export function catalog(): Catalog {
  return engine.run((core) => core.catalog());
}
