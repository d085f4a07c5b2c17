// Reads what a request to the API asks for.
import type { Options } from "../options.js";
import { Refusal } from "./refusal.js";

const BODY_LIMIT = 1 << 20;

export function readOptions(query: URLSearchParams): Options {
  const options: Options = {};
  for (const [name, value] of query) {
    if (name === "targets") {
      options.targets = [...(options.targets ?? []), ...value.split(/[\s,]+/).filter(Boolean)];
    } else if (name === "azurerm") {
      if (options.azurerm !== undefined) throw new Refusal("bad-option", "The option azurerm is given twice.");
      options.azurerm = value;
    } else {
      // Anything longer than a word may be a key, which is not repeated.
      const shown = /^[\w-]{1,24}$/.test(name) ? ` "${name}"` : "";
      const message = `Unknown option${shown}. The options are azurerm and targets, and the key goes in the body.`;
      throw new Refusal("bad-option", message);
    }
  }
  return options;
}

/** The raw body. Reading stops at the limit, whatever length the request declares. */
export async function readBody(request: Request): Promise<Uint8Array> {
  const tooLarge = () => new Refusal("too-large", "The request body is over the limit of 1 MiB.");
  if (Number(request.headers.get("Content-Length")) > BODY_LIMIT) throw tooLarge();

  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      throw new Refusal("bad-body", "The request body broke off before its end.");
    });
    if (done) break;
    length += value.length;
    if (length > BODY_LIMIT) throw tooLarge();
    chunks.push(value);
  }

  const body = new Uint8Array(length);
  let offset = 0;
  for (const chunk of chunks) {
    body.set(chunk, offset);
    offset += chunk.length;
  }
  return body;
}

/** Whether `Accept` puts plain text above JSON. Many clients list both as equals and mean JSON. */
export function prefersText(request: Request): boolean {
  const ranges = (request.headers.get("Accept") ?? "").toLowerCase().split(",");
  const quality = (type: string) => {
    const range = ranges.find((candidate) => candidate.split(";")[0]?.trim() === type);
    return range ? Number(/;\s*q=([\d.]+)/.exec(range)?.[1] ?? 1) : 0;
  };
  return quality("text/plain") > quality("application/json");
}
