// Synchronous, so that the package needs no init call, and no top-level await that a bundler might refuse.
import * as plain from "built:plain";
import { decodeBase64 } from "./base64.js";

export const core = () => new WebAssembly.Module(decodeBase64(plain.core));
export const reader = () => new WebAssembly.Module(decodeBase64(plain.reader));
