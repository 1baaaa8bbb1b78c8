import { checkText, createTypeError, isPlainObject } from "./arguments.ts";
import { core } from "./core.ts";

/** `null` and `undefined` are undefined variables, which expand to nothing. */
export type TemplateScalar = string | number | bigint | boolean | null | undefined;

/** Names and values, in order. */
export type TemplateMap<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

export type TemplateValue =
  TemplateScalar | readonly TemplateScalar[] | TemplateMap<TemplateScalar>;

function isDefined(value: unknown): boolean {
  return value !== null && value !== undefined;
}

function encodeScalar(label: string, scalar: unknown): string {
  if (typeof scalar === "number" && !(Math.abs(scalar) <= Number.MAX_SAFE_INTEGER)) {
    throw new RangeError(`${label} has no exact decimal form; pass a string or a bigint`);
  }
  if (!["string", "number", "bigint", "boolean"].includes(typeof scalar)) {
    throw createTypeError(label, "a scalar, or an array, object or Map of scalars", scalar);
  }
  return checkText("variables", String(scalar));
}

/** Returns the entries of `map` that are defined, or `null` if it is not a `TemplateMap`. */
function readEntries(map: unknown): [string, unknown][] | null {
  const entries = map instanceof Map ? [...map] : isPlainObject(map) ? Object.entries(map) : null;
  if (entries === null) return null;
  const defined = entries.filter(([, value]) => isDefined(value));
  return defined.map(([name, value]) => [checkText("variables", name), value]);
}

/** Returns the JSON form of `Value` in wasm/src/bin/core/template.rs. */
function encodeValue(name: string, value: unknown): object {
  const encodeMember = (member: unknown): string =>
    encodeScalar(`variables[${JSON.stringify(name)}]`, member);
  if (Array.isArray(value)) return { List: value.filter(isDefined).map(encodeMember) };
  const entries = readEntries(value);
  if (entries === null) return { String: encodeMember(value) };
  return { Map: entries.map(([key, member]) => [key, encodeMember(member)]) };
}

/**
 * Expands a URI template (RFC 6570).
 *
 * @throws {ParseError} If `template` is invalid, or has a prefix modifier on a list or a map.
 */
export function expandTemplate(template: string, variables: TemplateMap<TemplateValue>): string {
  const entries = readEntries(variables);
  if (entries === null) throw createTypeError("variables", "a plain object or a Map", variables);
  const encoded = entries.map(([name, value]) => [name, encodeValue(name, value)]);
  return core.runRequest("expandTemplate", [checkText("template", template), encoded]);
}
