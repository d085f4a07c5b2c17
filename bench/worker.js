// CPU time of the whole workerd process, so HTTP and JSON count too.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { sendMany } from "../tests/support/load.js";
import { Project } from "../tests/support/project.js";
import { dryRun, startWorkerd, WRANGLER_CONFIG } from "../tests/support/workerd.js";
import { rsaKeys } from "./inputs.js";
import { duration } from "./timing.js";

const REQUESTS = 5000;
const MS_PER_TICK = 10;

function cpuTime(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
  return (user + system) * MS_PER_TICK;
}

export default async function* () {
  const row = { name: "The worker's CPU for one key, full JSON report" };
  if (!existsSync("/proc/self/stat")) return yield { ...row, keyfit: "needs Linux" };

  const keys = rsaKeys(500);
  const request = (index) => {
    const { line, sha256 } = keys[index % keys.length];
    return { body: line, check: (_, reply) => assert.ok(reply.includes(sha256)) };
  };
  const project = new Project();
  const worker = await startWorkerd(project, await dryRun(project, ["--config", WRANGLER_CONFIG]));
  try {
    await sendMany(worker.url, keys.length, request);
    const before = cpuTime(worker.pid);
    await sendMany(worker.url, REQUESTS, request);
    const each = (cpuTime(worker.pid) - before) / REQUESTS;
    yield { ...row, keyfit: duration(each) };
  } finally {
    await worker.close();
  }
}
