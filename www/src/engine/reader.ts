import readerGlue from "built:reader-glue";
import { MOST_MEMORY_KEPT, type Reader } from "./engine.js";
import type { Read } from "./exports.js";

/** A config reader that is compiled and started for the first config, so that a key never pays for it. */
export function createReader(compile: () => WebAssembly.Module): Reader {
  let module: WebAssembly.Module | undefined;
  let instance: { read: Read; memory: WebAssembly.Memory } | undefined;

  function start() {
    module ??= compile();
    const glue = readerGlue();
    return { read: glue.read, memory: glue.initSync({ module }).memory };
  }

  return {
    read(request) {
      instance ??= start();
      const reply = instance.read(request);
      if (instance.memory.buffer.byteLength > MOST_MEMORY_KEPT) instance = undefined;
      return reply;
    },
    reset() {
      instance = undefined;
    },
  };
}
