import loadBytes from "./grammar.wasm";
import { Instance } from "./instance.ts";

// A bundler omits this module from a program that never calls `runRequest`.
const instance = /* @__PURE__ */ new Instance(loadBytes);

/** Runs `name`, which is a variant of `Request` in wasm/src/bin/grammar/request.rs. */
export function runRequest<T>(name: string, operands: unknown): T {
  return instance.runOperation("run_request", [JSON.stringify({ [name]: operands })]);
}
