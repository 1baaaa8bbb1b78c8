import { type CallbackIndex, checkText, getText, isOmitted, type UriLike } from "./arguments.ts";
import { core } from "./core.ts";
import type { RuleName } from "./names.ts";

const DEFAULT_VALIDATION_INDEX = -1;

const ruleIndexes = new Map<string, number>();

/** Returns the index of `rule`, or -1 for the default validation if there is no `rule`. */
export function getRuleIndex(rule: string | null | undefined | CallbackIndex): number {
  if (isOmitted(rule) || rule === null) return DEFAULT_VALIDATION_INDEX;
  return ruleIndexes.get(rule) ?? findRuleIndex(rule);
}

function findRuleIndex(rule: string): number {
  const index = core.runOperation<number>("find_rule", [checkText("rule", rule)]);
  ruleIndexes.set(rule, index);
  return index;
}

/**
 * Returns whether `text` is a URI that also meets its scheme's specification. With a `rule`, such
 * as `"URI-reference"` or `"IPv6address"`, returns whether that ABNF rule matches all of `text`.
 *
 * @throws {RangeError} If no rule has that name, or several do.
 */
export function isValid(text: UriLike, rule?: RuleName | null | CallbackIndex): boolean {
  const ruleIndex = getRuleIndex(rule);
  const length = core.writeText(getText("text", text));
  return length >= 0 && core.exports.is_valid(length, ruleIndex) !== 0;
}
