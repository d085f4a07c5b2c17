// Options, kinds of input, and limits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "keyfit";
import { quote, vm } from "../support/configs.js";
import { ed25519 } from "../support/keys.js";

const codes = (report) => report.findings.map(({ code }) => code);
const finding = (report, code) => report.findings.find((candidate) => candidate.code === code);
const fingerprints = (report) => report.keys.map(({ sha256 }) => sha256);

const key = ed25519();
const MIB = 1024 * 1024;

const BAD_OPTIONS = {
  azurerm: ["^2.0", "2.*", "latest", ">=", "1.2.3.x", "~> 2.0 < 3", ">= v2.0.0", 4, ["4.1.0"]],
  targets: [["nope"], ["VM"], "vm", [1], {}],
  terraform: ["no", 0],
  values: [[], { a: 1 }, "a=b"],
  key: ["hello", 1],
};

for (const [name, values] of Object.entries(BAD_OPTIONS)) {
  for (const value of values) {
    test(`${name}: ${JSON.stringify(value)} throws a TypeError that names it`, () => {
      assert.throws(() => inspect(key.line, { [name]: value }), { name: "TypeError", message: new RegExp(name) });
      assert.deepEqual(fingerprints(inspect(key.line)), [key.sha256], "the next call works");
    });
  }
}

test("only the targets asked for are judged", () => {
  const ids = (targets) => inspect(key.line, { targets }).keys[0].targets.map(({ id }) => id);
  assert.deepEqual(ids(["aks", "sap"]), ["aks", "sap"]);
  assert.deepEqual(ids([]), []);
});

test("a string, bytes and a list of files give the same key", () => {
  const bytes = new TextEncoder().encode(key.line);
  const inputs = [key.line, bytes, Buffer.from(key.line), [{ name: "a.pub", content: bytes }], `${key.line}\ud800`];
  for (const input of inputs) assert.deepEqual(fingerprints(inspect(input)), [key.sha256]);
  assert.equal(inspect([]).outcome, "no-key");
});

test("a call leaves nothing behind for the next", () => {
  const before = structuredClone(inspect(key.line));
  inspect(vm(quote(key.line)), { azurerm: "2.0.0", targets: ["aks"] });
  assert.deepEqual(inspect(key.line), before);
});

test("too many bytes are refused before they are copied in, in one text or over several files", () => {
  const half = { name: "a.txt", content: " ".repeat(8 * MIB + 1) };
  for (const [within, beyond] of [
    [" ".repeat(16 * MIB), " ".repeat(16 * MIB + 1)],
    [[half], [half, half]],
  ]) {
    assert.ok(!codes(inspect(within)).includes("too-large"));
    assert.match(finding(inspect(beyond), "too-large").message, /16 MiB/);
  }
});

test("values, key and terraform reach the core", () => {
  const config = `variable "key" {}\n${vm("var.key")}`;
  assert.deepEqual(fingerprints(inspect(config, { values: { key: key.line } })), [key.sha256]);
  assert.equal(inspect(config, { key: key.line }).uses[0].assumed, true);
  assert.equal(inspect(key.line, { terraform: false }).keys[0].targets[0].terraform, null);
});

test("a report is plain JSON data", () => {
  for (const input of [key.line, `"${key.line}"`, vm(quote(key.line)), vm("var.key"), "Error: Incorrect padding"]) {
    const report = inspect(input);
    assert.deepEqual(JSON.parse(JSON.stringify(report)), report);
  }
});

test("changing one report does not change the next", () => {
  const line = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFJHXKjked90WjDX/Fusm/pZ39+98/GWPVHyNOnES+TK";
  const wipe = (value) => {
    for (const [name, inner] of Object.entries(value ?? {})) {
      if (typeof inner === "object") wipe(inner);
      delete value[name];
    }
  };
  const first = inspect(`"${line}"`);
  const expected = structuredClone(first);
  wipe(first);
  assert.deepEqual(inspect(`"${line}"`), expected);
});
