// The pages that are weighed and timed: keyfit's, and sshpk's in one file like it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { DIST, ROOT } from "../scripts/paths.js";

const FOLDER = join(ROOT, "bench", "sshpk");

export const gzip = (html) => gzipSync(html, { level: 9 });

function sshpkPage(alias) {
  const { outputFiles } = buildSync({
    stdin: { contents: 'import { facts } from "./facts.js"; window.facts = facts;', resolveDir: FOLDER },
    absWorkingDir: FOLDER,
    alias,
    bundle: true,
    define: { global: "globalThis" },
    format: "esm",
    inject: ["./globals.js"],
    minify: true,
    write: false,
  });
  return gzip(
    `<!doctype html><meta charset="utf-8"><output></output><script type="module">${outputFiles[0].text}</script>`,
  );
}

export const keyfit = gzip(readFileSync(join(DIST, "site", "index.html")));
export const sshpk = sshpkPage({ crypto: "crypto-browserify", stream: "stream-browserify" });
export const trimmed = sshpkPage({ crypto: "./crypto.cjs", stream: "./stream.cjs", "readable-stream": "./stream.cjs" });
