// The questions beside the box, and what they do to the answer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { requiring, vm } from "../support/configs.js";
import {
  fill,
  key,
  outcomeIs,
  paste,
  press,
  reportOf,
  textOf,
  textsOf,
  useBrowser,
  useTerraform,
  VERSION,
  valueIn,
  verdicts,
} from "./support.js";

const open = useBrowser("chrome");

test("an Ed25519 key for a VM in the portal gets a plain yes", async (t) => {
  const page = await open(t);
  await paste(page, key("ed25519"));
  await page.select("key-fit >>> select", "vm");
  await useTerraform(page, "false");
  assert.equal((await reportOf(page)).outcome, "accepted");
  assert.deepEqual(await verdicts(page, "Linux VM"), ["accepted"]);
  assert.doesNotMatch(await textOf(page, ".result"), /Terraform|azurerm|provider|AKS/);
  assert.equal(new URL(page.url()).hash, "#targets=vm&terraform=false");
});

test("the address sets the controls", async (t) => {
  const page = await open(t, "/#targets=aks,vm&terraform=true&azurerm=3.117.1");
  assert.equal(await textOf(page, "option:checked"), "AKS, Linux VM");
  assert.equal(await valueIn(page, "[type=radio]:checked"), "true");
  assert.equal(await valueIn(page, VERSION), "3.117.1");
});

test("with nothing chosen the headline is Azure's, and the provider speaks only where it differs", async (t) => {
  const page = await open(t, "/#targets=sftp");
  await paste(page, key("rsa_2048"));
  assert.doesNotMatch(await textOf(page, ".answer"), /Terraform|azurerm|provider/);
  assert.equal(await page.$("key-fit >>> summary .bar"), null);

  await paste(page, key("ecdsa_256"));
  assert.deepEqual(await textsOf(page, ".answer .badge"), ["accepted", "rejected"]);
  assert.match(await textOf(page, ".objection"), /With Terraform, for Blob SFTP/);
  await useTerraform(page, "true");
  assert.deepEqual(await textsOf(page, ".answer .badge"), ["rejected"]);
});

test("Bicep shows nothing of Terraform", async (t) => {
  const page = await open(t);
  await press(page, "Bicep");
  await outcomeIs(page, "rejected");
  assert.doesNotMatch(await textOf(page, ".result"), /Terraform|azurerm/);
});

test("a sample leaves nothing behind that judges the visitor's own key", async (t) => {
  const page = await open(t);
  await press(page, "PuTTYgen key");
  await outcomeIs(page, "rejected");
  assert.equal(new URL(page.url()).hash, "");
  await paste(page, key("putty_e37"));
  assert.equal((await reportOf(page)).outcome, "accepted");
});

test("Clear drops the version, even one that came back with a reload", async (t) => {
  const page = await open(t);
  await paste(page, key("ed25519"), "2.0.0");
  await page.reload();
  assert.equal(await valueIn(page, VERSION), "2.0.0");
  await press(page, "Clear");
  assert.equal(await valueIn(page, VERSION), "");
  assert.equal(await page.evaluate(() => location.hash), "");
});

test("a version that overrides the config's pin is stated beside the answer", async (t) => {
  const page = await open(t);
  await paste(page, requiring("~> 3.0") + vm(`"${key("ed25519")}"`), "4.1.0");
  await outcomeIs(page, "accepted");
  assert.match(await textOf(page, ".answer .caveat"), /4\.1\.0.*~> 3\.0/);
});

test("a version as people write it, or half of one, leaves an answer", async (t) => {
  const page = await open(t, "/#targets=vm");
  await paste(page, key("ed25519"));
  const outcomes = {
    "3.": "rejected",
    "3.x": "rejected",
    "~> 3.": "rejected",
    "4.1.*": "accepted",
    newest: "accepted",
  };
  for (const [version, outcome] of Object.entries(outcomes)) {
    await fill(page, VERSION, version);
    assert.equal((await reportOf(page)).outcome, outcome, version);
    assert.deepEqual(await textsOf(page, ".caveat"), [], version);
  }
  for (const version of ["~>", "^3.0"]) {
    await fill(page, VERSION, version);
    assert.match(await textOf(page, ".answer .caveat"), /leaves it out/, version);
  }
});

test("another key is tried in a pasted config, and the answer says so", async (t) => {
  const page = await open(t);
  await paste(page, vm(`"${key("rsa_1024")}"`));
  await outcomeIs(page, "rejected");
  await fill(page, ".another input", "ssh-rsa AAAA");
  assert.match(await textOf(page, ".caveat"), /not one public key/);
  await fill(page, ".another input", key("rsa_2048"));
  await outcomeIs(page, "accepted");
  assert.match(await textOf(page, ".caveat"), /key that you are trying/);
});
