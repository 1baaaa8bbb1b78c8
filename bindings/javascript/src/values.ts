// Converts the values of templates and queries to text.

import { checkText, createTypeError, isPlainObject, isUri, type UriLike } from "./arguments.ts";
import { core } from "./core.ts";

/** A value that has one text. `null` and `undefined` are omitted. */
export type Scalar = UriLike | number | bigint | boolean | null | undefined;

/** Names and values, in order. An array repeats its name. A Map and URLSearchParams are iterables. */
export type Pairs =
  | Readonly<Record<string, Scalar | readonly Scalar[]>>
  | Iterable<readonly [name: string, value: Scalar | readonly Scalar[]]>;

export function isDefined(value: unknown): boolean {
  return value !== null && value !== undefined;
}

function formatNumber(label: string, number: number): string {
  if (Number.isSafeInteger(number)) return String(number);
  const halves = new Int32Array(Float64Array.of(number).buffer);
  const text = core.runOperation<string | null>("format_number", [...halves]);
  if (text !== null) return text;
  throw new RangeError(`${label} has no exact decimal form; pass a string or a bigint`);
}

/** Returns the text of `scalar`, which is part of the argument `name` and has the given `key`. */
export function formatScalar(name: string, key: string | number, scalar: unknown): string {
  if (typeof scalar === "string" || isUri(scalar)) return checkText(name, scalar);
  if (typeof scalar === "bigint" || typeof scalar === "boolean") return String(scalar);
  const label = `${name}[${JSON.stringify(key)}]`;
  if (typeof scalar === "number") return formatNumber(label, scalar);
  throw createTypeError(label, "a string, a number, a bigint or a boolean", scalar);
}

function getEntries(name: string, pairs: unknown): Iterable<unknown> {
  const isObject = typeof pairs === "object" && pairs !== null;
  if (isObject && Symbol.iterator in pairs) return pairs as Iterable<unknown>;
  if (isPlainObject(pairs)) return Object.entries(pairs);
  throw createTypeError(name, "a plain object or an iterable of pairs", pairs);
}

/**
 * Returns the texts of `pairs`, the argument `name`, with names and values alternating. The value is
 * `null` for a `null`, or an array with no defined item. A name whose value is `undefined` is omitted.
 */
export function flattenPairs(name: string, pairs: unknown): (string | null)[] {
  const texts: (string | null)[] = [];
  for (const pair of getEntries(name, pairs)) {
    if (!Array.isArray(pair) || pair.length !== 2) {
      throw createTypeError(`each item of ${name}`, "an array of a name and a value", pair);
    }
    const key = checkText(name, pair[0]);
    const previousLength = texts.length;
    for (const value of Array.isArray(pair[1]) ? pair[1] : [pair[1]]) {
      if (isDefined(value)) texts.push(key, formatScalar(name, key, value));
    }
    if (texts.length === previousLength && pair[1] !== undefined) texts.push(key, null);
  }
  return texts;
}

/** Returns the pairs of `texts`, in which names and values alternate. */
export function groupPairs(texts: readonly string[]): [name: string, value: string][] {
  const pairs: [string, string][] = [];
  for (let index = 0; index < texts.length; index += 2)
    pairs.push([texts[index], texts[index + 1]]);
  return pairs;
}
