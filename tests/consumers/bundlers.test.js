import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, serve } from "../support/browser.js";
import { vm } from "../support/configs.js";
import { ed25519 } from "../support/keys.js";
import { Project, tool } from "../support/project.js";
import { snippets } from "../support/snippets.js";
import { bundleWorker, startWorkerd } from "../support/workerd.js";

const key = ed25519();
const project = await Project.fromTarball();
const browser = await launch("chrome");
after(() => browser.close());

async function open(t, routes) {
  const server = await serve(routes);
  t.after(() => server.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  return page;
}

test("a browser module, as documented", async (t) => {
  const [html] = snippets("package.md", "In a browser without a bundler");
  const page = await open(t, { ...project.routes("."), "/": html });
  assert.equal(await page.evaluate(() => document.body.textContent), "file-path");
});

test("a Vite build with no settings", async (t) => {
  project.write({
    "index.html": `<key-fit value="${key.line}"></key-fit><script type="module" src="/main.js"></script>`,
    "main.js": `
      import { inspect } from "keyfit";
      import "keyfit/element";
      document.title = inspect("${key.line}").keys[0].sha256;
    `,
  });
  await project.run(tool("vite"), ["build"]);
  const page = await open(t, project.routes("dist"));
  assert.equal(await page.title(), key.sha256);
  const shown = await page.waitForFunction(() => document.querySelector("key-fit").report?.keys[0]?.sha256);
  assert.equal(await shown.jsonValue(), key.sha256);
});

test("a worker of the user's own, bundled by wrangler", async (t) => {
  const source = `
    import { inspect } from "keyfit";
    export default { fetch: async (request) => new Response(inspect(await request.text()).keys[0].sha256) };
  `;
  const worker = await startWorkerd(project, await bundleWorker(project, source));
  t.after(() => worker.close());
  assert.equal(await (await fetch(worker.url, { method: "POST", body: key.line })).text(), key.sha256);
  assert.equal(await (await fetch(worker.url, { method: "POST", body: vm(`"${key.line}"`) })).text(), key.sha256);
});
