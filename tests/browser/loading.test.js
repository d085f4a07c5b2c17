// The page while it is still arriving.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { launch } from "../support/browser.js";
import { aks } from "../support/configs.js";
import { fill, key, outcomeIs, PAGE, privateKey, reportOf, textOf, valueIn, waitFor } from "./support.js";

const browser = await launch("chrome");
after(() => browser.close());

/** Opens the page, and holds it back a little way into each wasm block until `sendMore` is called. */
async function openSlowly(t) {
  const [core, reader] = ['id="core"', 'id="reader"'].map((block) => PAGE.indexOf(block) + 100);
  const pieces = [PAGE.slice(0, core), PAGE.slice(core, reader), PAGE.slice(reader)];
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  t.after(() => page.close().then(() => server.close().closeAllConnections()));

  const requested = once(server, "request");
  const navigated = new Promise((resolve) => page.once("framenavigated", resolve));
  page.goto(`http://127.0.0.1:${server.address().port}/`).catch(() => undefined);
  const [, response] = await requested;
  const sendMore = () => response[pieces.length > 1 ? "write" : "end"](pieces.shift());
  response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" });
  sendMore();
  await navigated;
  await page.waitForFunction(() => document.getElementById("core"), { polling: 20 });
  return { page, sendMore, cutShort: () => response.end() };
}

test("the box takes a key before any wasm, and it is answered before the config reader", async (t) => {
  const { page, sendMore } = await openSlowly(t);
  await fill(page, "textarea", key("rsa_2048"));
  await page.select("key-fit >>> select", "aks");
  assert.match(await textOf(page, ".busy"), /Loading/);
  sendMore();
  await outcomeIs(page, "accepted");
  assert.equal(await page.evaluate(() => document.readyState), "loading");
});

test("a config that is pasted early waits, and is then answered", async (t) => {
  const { page, sendMore } = await openSlowly(t);
  await fill(page, "textarea", aks(`"${key("ed25519")}"`));
  sendMore();
  await page.waitForFunction(() => /config reader/.test(document.querySelector("key-fit").shadowRoot.textContent));
  assert.equal(await reportOf(page), null);
  sendMore();
  await outcomeIs(page, "rejected");
});

test("a private key that is pasted early goes as soon as it can be told", async (t) => {
  const { page, sendMore } = await openSlowly(t);
  await fill(page, "textarea", privateKey());
  sendMore();
  await waitFor(page, ".alarm");
  assert.equal(await valueIn(page, "textarea"), "");
});

test("a page that is cut short says so, and does not wait for ever", async (t) => {
  const { page, cutShort } = await openSlowly(t);
  cutShort();
  await waitFor(page, ".failure");
  assert.match(await textOf(page, ".failure"), /did not arrive whole/);
});
