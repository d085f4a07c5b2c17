// Bundles a worker as wrangler would deploy it, and runs that bundle in workerd on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { parse } from "smol-toml";
import { ROOT } from "../../scripts/paths.js";
import { QUIET_WRANGLER } from "../../scripts/setup/cloudflare.js";
import { tool } from "./project.js";

// The binary itself, not npm's wrapper script, so that its process is the one measured and stopped.
const WORKERD = createRequire(import.meta.url)("workerd").default;

export const WRANGLER_CONFIG = join(ROOT, "wrangler.toml");
const COMPATIBILITY_DATE = parse(readFileSync(WRANGLER_CONFIG, "utf8")).compatibility_date;

/** Runs `wrangler deploy --dry-run` into the project's `bundle/`, and returns the wasm files' names there. */
export async function dryRun(project, args) {
  const env = { ...QUIET_WRANGLER, WRANGLER_LOG_PATH: project.path("logs") };
  await project.run(tool("wrangler"), ["deploy", "--dry-run", "--outdir", project.path("bundle"), ...args], env);
  const names = readdirSync(project.path("bundle")).filter((name) => name.endsWith(".wasm"));
  return names.map((name) => `bundle/${name}`);
}

export function bundleWorker(project, source) {
  project.write({ "worker.js": source });
  return dryRun(project, ["worker.js", "--name", "test", "--compatibility-date", COMPATIBILITY_DATE]);
}

/** Serves the project's `bundle/`. The worker can reach no network. */
export async function startWorkerd(project, binaries, v8Flags = []) {
  project.write({
    "workerd.capnp": `
      using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        v8Flags = ${JSON.stringify(v8Flags)},
        sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
        services = [
          (name = "internet", network = (allow = [])),
          (name = "main", worker = (
            compatibilityDate = "${COMPATIBILITY_DATE}",
            modules = [
              (name = "worker.js", esModule = embed "bundle/worker.js"),
              ${binaries.map((path) => `(name = "${basename(path)}", wasm = embed "${path}")`).join(",")}
            ],
          )),
        ],
      );`,
  });
  const child = spawn(WORKERD, ["serve", "workerd.capnp", "--control-fd=3"], {
    cwd: project.folder,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      log += text;
    });
  }

  const closed = once(child, "close");
  const [listening] = await Promise.race([once(child.stdio[3], "data"), closed]);
  if (!Buffer.isBuffer(listening)) throw new Error(`workerd did not start: ${log}`);
  return {
    url: `http://127.0.0.1:${JSON.parse(listening).port}`,
    pid: child.pid,
    log: () => log,
    async close() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}
