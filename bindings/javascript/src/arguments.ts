// Checks of arguments, for callers that have no type checker.

import { ParseError } from "./errors.ts";
import type { ErrorCode } from "./names.ts";
import type { Uri } from "./uri.ts";

/** A string, or a `Uri` in place of its text. */
export type UriLike = string | Uri;

/** The index that `map` or `filter` passes to a callback. It counts as an omitted argument. */
export type CallbackIndex = number;

export interface IriOption {
  /** Accept the characters beyond ASCII that RFC 3987 allows. The default is `false`. */
  iri?: boolean;
}

/** @internal Marks a `Uri`. The smaller entry points do not have the class. */
export const URI_BRAND = Symbol.for("urigram.Uri");

/** The longest string argument, in UTF-16 code units. */
export const MAX_TEXT_LENGTH = 2 ** 26;

const MAX_PORT = 2 ** 16 - 1;

/** Returns the error for a `value` of the parameter `name` that is not of the `expected` type. */
export function createTypeError(name: string, expected: string, value: unknown): TypeError {
  const actual = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  return new TypeError(`${name} must be ${expected}, not ${actual}`);
}

function createTextError(
  name: string,
  code: ErrorCode,
  message: string,
  offset: number,
): ParseError {
  const range = { offset, start: offset, end: offset + 1 };
  const absent = { rule: null, expected: [], section: null, fix: null };
  return new ParseError({ code, message, argument: name, ...range, ...absent });
}

export function isUri(value: unknown): value is Uri {
  return typeof value === "object" && value !== null && URI_BRAND in value;
}

/** Returns the text of `value`, if it is a string or a `Uri`. */
export function getText(name: string, value: unknown): string {
  if (typeof value === "string") return value;
  if (isUri(value)) return value.text;
  throw createTypeError(name, "a string", value);
}

/** Returns the text of `argument` if it has a UTF-8 form and is within the length limit. */
export function checkText(name: string, argument: unknown): string {
  const value = getText(name, argument);
  if (value.length > MAX_TEXT_LENGTH) {
    const message = `the input exceeds the limit of ${MAX_TEXT_LENGTH} characters`;
    throw createTextError(name, "too-long", message, MAX_TEXT_LENGTH);
  }
  if (!value.isWellFormed()) {
    const message = "a lone surrogate is not a Unicode character";
    throw createTextError(name, "not-utf8", message, value.search(/\p{Surrogate}/u));
  }
  return value;
}

/** Returns whether `text` passes `checkText`. */
export function isText(text: string): boolean {
  return text.length <= MAX_TEXT_LENGTH && text.isWellFormed();
}

/** Returns whether the optional argument `value` is absent, or is a callback's index. */
export function isOmitted(value: unknown): value is CallbackIndex | undefined {
  return value === undefined || typeof value === "number";
}

/** Returns whether `value` is an object that is neither a `Uri` nor built in, as a Map or a Date is. */
export function isPlainObject(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]" && !isUri(value);
}

/** Returns `value` if it is an array of strings that pass `checkText`. */
export function checkTexts(name: string, value: unknown): string[] {
  if (!Array.isArray(value)) throw createTypeError(name, "an array of strings", value);
  return [...value].map((item, index) => checkText(`${name}[${index}]`, item));
}

/** Returns `value` if it is a boolean. */
export function checkBoolean(name: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw createTypeError(name, "a boolean", value);
  return value;
}

/** Returns `value` if it is an integer from 0 to `max`. */
export function checkInteger(name: string, value: unknown, max: number): number {
  if (typeof value !== "number") throw createTypeError(name, "a number", value);
  if (!Number.isInteger(value) || value < 0 || value > max) {
    throw new RangeError(`${name} must be an integer from 0 to ${max}, not ${value}`);
  }
  return value;
}

/** Returns `value` if it is a port number. */
export function checkPort(name: string, value: unknown): number {
  return checkInteger(name, value, MAX_PORT);
}

/** Returns the error for the option `name`, which is not among `names`. */
export function createOptionError(name: string, names: readonly string[]): TypeError {
  return new TypeError(`unknown option "${name}": expected one of ${names.join(", ")}`);
}

/** Returns `options` if it is an object with no keys but `names`, so that a typo is an error. */
export function checkOptions<T extends object>(options: T, names: readonly string[]): T {
  if (!isPlainObject(options)) throw createTypeError("options", "a plain object", options);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) throw createOptionError(unknown, names);
  return options;
}

/** Returns the option `iri`, where `options` has no other. */
export function readIriOption(options: IriOption | CallbackIndex | undefined): boolean {
  return !isOmitted(options) && checkBoolean("iri", checkOptions(options, ["iri"]).iri ?? false);
}
