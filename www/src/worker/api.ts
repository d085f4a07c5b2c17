// `POST /api/inspect`
import { engine } from "../engine/linked.js";
import type { Options } from "../options.js";
import type { Report } from "../types.js";
import { reportJson } from "./json.js";
import { Refusal, UNCACHED } from "./refusal.js";
import { prefersText, readBody, readOptions } from "./request.js";

export async function serveInspection(request: Request, url: URL): Promise<Response> {
  const body = await readBody(request);
  const options = readOptions(url.searchParams);
  const report = inspect(body, options);

  const limit = report.findings.find(({ code }) => code === "too-large");
  if (limit) throw new Refusal("too-large", limit.message);

  return prefersText(request)
    ? reply(engine.run((core) => core.describe(body, options)).text, "text/plain; charset=utf-8")
    : reply(reportJson(report), "application/json");
}

function inspect(body: Uint8Array, options: Options): Report {
  try {
    return engine.run((core) => core.inspect(body, options));
  } catch (error) {
    throw error instanceof TypeError ? new Refusal("bad-option", error.message) : error;
  }
}

function reply(body: BodyInit, type: string): Response {
  return new Response(body, { headers: { ...UNCACHED, "Content-Type": type, Vary: "Accept" } });
}
