// From the start of navigation to a painted answer, for a reader who pastes as soon as the page lets them.
import assert from "node:assert/strict";
import { startBrowser } from "./browser.js";
import { rsaKeys } from "./inputs.js";
import { duration, median, medianOf, times } from "./timing.js";

const SLOW_NETWORK = { download: 1_600_000 / 8, upload: 750_000 / 8, latency: 150 };

/** Runs in the page. keyfit's box is there before its page has loaded, and sshpk is not. */
function pasteWhenReady(line) {
  const box = () => document.querySelector("key-fit")?.shadowRoot?.querySelector("textarea");
  window.answer = (async () => {
    while (!box() && !window.facts) await new Promise(requestAnimationFrame);
    if (window.facts) {
      const { sha256 } = window.facts(line);
      document.querySelector("output").textContent = sha256;
      return { sha256, time: await nextPaint() };
    }
    const answered = nextReport((report) => report?.keys.length === 1);
    box().focus();
    document.execCommand("insertText", false, line);
    const pastedAt = performance.now();
    const { sha256 } = (await answered).keys[0];
    const time = await nextPaint();
    return { sha256, time, pastedAt, paintedAt: performance.getEntriesByName("first-contentful-paint")[0].startTime };
  })();
}

export default async function* () {
  const [key] = rsaKeys(1);
  const browser = await startBrowser();
  async function firstAnswer(name) {
    const result = await browser.visit(
      name,
      (page) => page.evaluate(() => window.answer),
      (page) =>
        Promise.all([
          page.emulateNetworkConditions(SLOW_NETWORK),
          page.evaluateOnNewDocument(pasteWhenReady, key.line),
        ]),
    );
    assert.equal(result.sha256, key.sha256);
    return result;
  }

  try {
    const runs = [];
    while (runs.length < 5) runs.push(await firstAnswer("keyfit"));
    const [ours, pastedAt, paintedAt] = ["time", "pastedAt", "paintedAt"].map((field) =>
      median(runs.map((run) => run[field])),
    );
    const usual = await medianOf(5, async () => (await firstAnswer("sshpk")).time);
    const trimmed = await medianOf(5, async () => (await firstAnswer("trimmed")).time);
    yield {
      name: "First answer at 1.6 Mbit/s and 150 ms",
      keyfit: `${duration(ours)}, ${times(usual / ours)} as fast`,
      peer: `sshpk ${duration(usual)}, trimmed ${duration(trimmed)}`,
    };
    yield {
      name: "The box takes a paste, on that network",
      keyfit: `${duration(pastedAt)}; first paint at ${duration(paintedAt)}`,
    };
  } finally {
    await browser.close();
  }
}
