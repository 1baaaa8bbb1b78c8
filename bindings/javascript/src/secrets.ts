import { checkText, type UriLike } from "./arguments.ts";
import { core } from "./core.ts";

/** Returns `text`, which need not be valid, with `***` for its userinfo and its credentials. */
export function maskSecrets(text: UriLike): string {
  return core.runOperation("mask_secrets", [checkText("text", text)]);
}

/**
 * Makes `console.log` of Node.js show the result of `createMasked` in place of `value`. The
 * property is not enumerable, so `value` still compares, copies and serialises as plain data.
 */
export function maskWhenLogged<T extends object>(value: T, createMasked: (this: T) => object): T {
  const inspect = Symbol.for("nodejs.util.inspect.custom");
  return Object.defineProperty(value, inspect, { value: createMasked });
}
