// `urigram/standalone`: one file that holds both modules, for a page that has no bundler and no server.
// It defines the global `urigram`, and also exports its members if it is loaded as a module.

import { type CallbackIndex, isOmitted, type UriLike } from "./arguments.ts";
import { findError as findRuleError, type Rule } from "./grammar.ts";
import { findError as findDefaultError, type ParseError } from "./index.ts";

export * from "./grammar.ts";
export * from "./index.ts";
export { buildTree } from "./grammar.ts";

/** Returns why `text` fails `rule` or, without one, the default validation. `null` means valid. */
export function findError(
  text: UriLike,
  rule?: Rule | string | null | CallbackIndex,
): ParseError | null {
  return isOmitted(rule) || rule === null ? findDefaultError(text) : findRuleError(text, rule);
}
