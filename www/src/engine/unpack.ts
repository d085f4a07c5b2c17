import { decodeBase64 } from "./base64.js";

/**
 * Compiles an inlined binary without a request, which the page's policy would block.
 * It is inlined deflated, because gzip does poorly on the base64 of plain wasm.
 */
export async function unpack(packed: string): Promise<WebAssembly.Module> {
  const compressed = new Response(decodeBase64(packed)).body;
  const inflated = new Response(compressed?.pipeThrough(new DecompressionStream("deflate-raw")));
  return WebAssembly.compile(await inflated.arrayBuffer());
}
