// Checks of arguments, for callers that have no type checker.

import { ParseError } from "./errors.ts";

/** The longest string argument, in UTF-16 code units. */
export const MAX_TEXT_LENGTH = 2 ** 26;

/** Returns the error for a `value` of the parameter `name` that is not of the `expected` type. */
export function createTypeError(name: string, expected: string, value: unknown): TypeError {
  const actual = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  return new TypeError(`${name} must be ${expected}, not ${actual}`);
}

function createTextError(name: string, code: string, message: string, offset: number): ParseError {
  const range = { offset, start: offset, end: offset + 1 };
  const absent = { rule: null, expected: [], section: null, fix: null };
  return new ParseError({ code, message, argument: name, ...range, ...absent });
}

/** Returns `value` if it is a string that has a UTF-8 form and is within the length limit. */
export function checkText(name: string, value: unknown): string {
  if (typeof value !== "string") throw createTypeError(name, "a string", value);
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

/** Returns whether the string `value` passes `checkText`. */
export function isText(name: string, value: unknown): boolean {
  if (typeof value !== "string") throw createTypeError(name, "a string", value);
  return value.length <= MAX_TEXT_LENGTH && value.isWellFormed();
}

/** Returns whether `value` is an object that is not built in, as an array, a Map or a Date is. */
export function isPlainObject(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** Returns `value` if it is an array of strings that pass `checkText`. */
export function checkTexts(name: string, value: unknown): string[] {
  if (!Array.isArray(value)) throw createTypeError(name, "an array of strings", value);
  return Array.from(value, (item, index) => checkText(`${name}[${index}]`, item));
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

/** Returns `options` if it is an object with no keys but `names`, so that a typo is an error. */
export function checkOptions<T extends object>(options: T, names: readonly (keyof T)[]): T {
  if (!isPlainObject(options)) throw createTypeError("options", "a plain object", options);
  const unknown = Object.keys(options).find((name) => !names.includes(name as keyof T));
  if (unknown !== undefined) {
    throw new TypeError(`unknown option "${unknown}": expected one of ${names.join(", ")}`);
  }
  return options;
}
