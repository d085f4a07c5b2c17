// The widget among other people's styles.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { schemeIs } from "../sites/widget.js";
import { key, useBrowser, waitFor } from "./support.js";

const WIDGET = `<key-fit value="${key("ed25519")}"></key-fit>`;
const host = (style, body = WIDGET) =>
  `<!doctype html><style>${style}</style><script type="module" src="/key-fit.js"></script>${body}`;

const DARK = "background: #111; color: #eee";
const COLOURS = {
  "dark, with no color-scheme": [`body { ${DARK} }`, "dark"],
  "light, under a dark color-scheme": [":root { color-scheme: dark } body { background: #fff; color: #222 }", "light"],
  "dark, in oklch": ["body { background: #111; color: oklch(0.9 0.02 250) }", "dark"],
  "dark, and with no text colour": ["body { background: #111 }", "light"],
};
const LAYOUTS = {
  "a flex row": host("body { display: flex }"),
  "a centred column": host("body { display: flex; flex-direction: column; align-items: center }"),
  "a centred grid": host("body { display: grid; place-items: center }"),
  "a dialog": host("", `<dialog open>${WIDGET}</dialog>`),
  "an inline block": host("key-fit { display: inline-block }"),
};

const pathOf = (name) => `/${encodeURIComponent(name)}`;
const open = useBrowser("chrome", {
  ...Object.fromEntries(Object.entries(COLOURS).map(([name, [style]]) => [pathOf(name), host(style)])),
  ...Object.fromEntries(Object.entries(LAYOUTS).map(([name, body]) => [pathOf(name), body])),
  "/toggle": host(`.dark { ${DARK} } dialog { color: inherit }`),
  "/rtl": host("", `<div dir="rtl">${WIDGET}</div>`),
});

async function openHost(t, path) {
  const page = await open(t, path);
  await waitFor(page, ".summary");
  return page;
}

for (const [name, [, scheme]] of Object.entries(COLOURS)) {
  test(`it is readable on a host that is ${name}`, async (t) => {
    const page = await openHost(t, pathOf(name));
    await schemeIs(page, scheme);
    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate(() => globalThis.axe.run({ runOnly: ["color-contrast"] }));
    assert.deepEqual(violations, []);
    assert.ok(passes[0].nodes.length > 20);
  });
}

test("it follows a theme toggle, even one that was used while it was hidden", async (t) => {
  const page = await openHost(t, "/toggle");
  const toggle = () => page.evaluate(() => document.body.classList.toggle("dark"));
  const hide = (hidden) =>
    page.$eval(
      "key-fit",
      (element, hidden) => {
        element.hidden = hidden;
        return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      },
      hidden,
    );
  await toggle();
  await schemeIs(page, "dark");
  await toggle();
  await schemeIs(page, "light");
  await hide(true);
  await toggle();
  await hide(false);
  await schemeIs(page, "dark");
});

for (const name of Object.keys(LAYOUTS)) {
  test(`in ${name} it is wide enough to use, and no wider than the screen`, async (t) => {
    const page = await openHost(t, pathOf(name));
    for (const [width, least] of [
      [1000, 500],
      [320, 200],
    ]) {
      await page.setViewport({ width, height: 800 });
      const box = await (await page.$("key-fit >>> textarea")).boundingBox();
      assert.ok(box.width > least && box.x >= 0 && box.x + box.width <= width, JSON.stringify(box));
    }
  });
}

test("a right-to-left host does not turn it round", async (t) => {
  const page = await openHost(t, "/rtl");
  const directions = await page.$$eval("key-fit >>> :is(textarea, .summary, dd)", (nodes) =>
    nodes.map((node) => getComputedStyle(node).direction),
  );
  assert.deepEqual(new Set(directions), new Set(["ltr"]));
});

for (const path of ["/toggle", "/"]) {
  test(`its text follows the root font size, at ${path}`, async (t) => {
    const page = await open(t, path);
    const size = () => page.$eval("key-fit >>> .main", (label) => Number.parseFloat(getComputedStyle(label).fontSize));
    const usual = await size();
    await page.$eval("html", ({ style }) => style.setProperty("font-size", "200%"));
    assert.equal(await size(), 2 * usual);
  });
}
