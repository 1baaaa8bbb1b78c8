import { checkBoolean, checkInteger, checkOptions, checkText, isPlainObject } from "./arguments.ts";
import { runRequest } from "./grammar-module.ts";
import type { RuleName } from "./names.ts";

const MAX_INPUT_COUNT = 1_000_000;

export interface GenerateOptions {
  /** The number of inputs. The default is 20. */
  count?: number;
  /** Equal seeds give equal inputs, in Python and in the command too. The default is 0. */
  seed?: number;
  /** `false` gives invalid inputs that are close to valid ones. The default is `true`. */
  valid?: boolean;
}

/**
 * Generates test inputs for `rule` or, without one, for the default validation.
 *
 * It adds the WebAssembly of `urigram/grammar` to a bundle that calls it.
 */
export function generateInputs(rule?: RuleName | null, options?: GenerateOptions): string[];
export function generateInputs(options: GenerateOptions & { rule?: RuleName | null }): string[];
export function generateInputs(first?: unknown, second: GenerateOptions = {}): string[] {
  const options: GenerateOptions & { rule?: unknown } = isPlainObject(first)
    ? checkOptions(first, ["rule", "count", "seed", "valid"])
    : { ...checkOptions(second, ["count", "seed", "valid"]), rule: first };
  const { rule = null, count = 20, seed = 0, valid = true } = options;
  return runRequest("generateInputs", [
    rule === null ? null : checkText("rule", rule),
    checkInteger("count", count, MAX_INPUT_COUNT),
    checkInteger("seed", seed, Number.MAX_SAFE_INTEGER),
    checkBoolean("valid", valid),
  ]);
}
