import assert from "node:assert/strict";
import { test } from "node:test";
import { rsa } from "../support/keys.js";
import { Project } from "../support/project.js";
import { dryRun, startWorkerd, WRANGLER_CONFIG } from "../support/workerd.js";

const MEMORY_SECTION = 5;

/** The same binary with a memory that can grow by only a few pages, so that a large body makes it really trap. */
function withLittleMemory(wasm, sparePages) {
  let at = 8;
  const readNumber = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (wasm[at] & 0x7f) << shift;
      if (wasm[at++] < 0x80) return value;
    }
  };
  while (wasm[at++] !== MEMORY_SECTION) {
    const length = readNumber();
    at += length;
  }
  // The section is its length, one memory, no maximum, and the initial pages.
  assert.deepEqual([...wasm.subarray(at, at + 3)], [3, 1, 0]);
  const pages = wasm[at + 3];
  return Buffer.concat([wasm.subarray(0, at), Buffer.of(4, 1, 1, pages, pages + sparePages), wasm.subarray(at + 4)]);
}

test("deployed by the repository's config, a trap costs one request and not the worker", async (t) => {
  const project = new Project();
  const binaries = await dryRun(project, ["--config", WRANGLER_CONFIG]);
  const wasm = binaries.find((name) => name.endsWith("keyfit.wasm"));
  project.write({ [wasm]: withLittleMemory(project.read(wasm), 8) });
  const worker = await startWorkerd(project, binaries);
  t.after(() => worker.close());

  const key = rsa();
  const post = (body) => fetch(`${worker.url}/api/inspect`, { method: "POST", body });
  // Each trap strands the memory that the call held, so an instance that was kept would soon have none.
  for (let round = 0; round < 20; round++) {
    const trapped = await post(`${key.line}\n`.repeat(1000));
    assert.equal(trapped.status, 500);
    assert.equal((await trapped.json()).code, "internal");
    assert.equal((await (await post(key.line.padEnd(20_000))).json()).keys[0].sha256, key.sha256);
  }
  assert.ok(!worker.log().includes(key.data.slice(-40)));
});
