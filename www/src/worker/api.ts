// `POST /api/inspect`
import type { Reply } from "../engine/exports.js";
import { engine } from "../engine/linked.js";
import type { Options } from "../options.js";
import { reportJson } from "./json.js";
import { Refusal, UNCACHED } from "./refusal.js";
import { prefersText, readBody, readOptions } from "./request.js";

export async function serveInspection(request: Request, url: URL): Promise<Response> {
  const body = await readBody(request);
  const reply = inspect(body, readOptions(url.searchParams), prefersText(request));
  if ("limit" in reply) throw new Refusal("too-large", reply.limit);
  return "text" in reply
    ? respond(reply.text, "text/plain; charset=utf-8")
    : respond(reportJson(reply.report), "application/json");
}

function inspect(body: Uint8Array, options: Options, asText: boolean): Reply {
  try {
    return engine.run((core) => core.reply(body, options, asText));
  } catch (error) {
    throw error instanceof TypeError ? new Refusal("bad-option", error.message) : error;
  }
}

function respond(body: BodyInit, type: string): Response {
  return new Response(body, { headers: { ...UNCACHED, "Content-Type": type, Vary: "Accept" } });
}
