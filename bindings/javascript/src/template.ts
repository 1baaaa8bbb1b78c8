import { checkText, createTypeError, isPlainObject, type UriLike } from "./arguments.ts";
import { core } from "./core.ts";
import { appendList, type Operand } from "./instance.ts";
import { flattenPairs, formatScalar, isDefined, type Scalar } from "./values.ts";

/** `null` and `undefined` are undefined variables, which expand to nothing. */
export type TemplateScalar = Scalar;

/** Names and values, in order. */
export type TemplateMap<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

/** An array of pairs is a map in which a name can repeat. */
export type TemplateValue =
  | TemplateScalar
  | readonly TemplateScalar[]
  | TemplateMap<TemplateScalar>
  | readonly (readonly [name: string, value: TemplateScalar])[];

type MatchedPairs = [name: string, value: string][];

/** The decoded value of a variable. A map is an array of pairs if an object would lose or reorder any. */
export type MatchedValue = string | string[] | Record<string, string> | MatchedPairs;

// `read_variable` reads these.
const STRING_TYPE_ID = 0;
const LIST_TYPE_ID = 1;
const MAP_TYPE_ID = 2;

/** Returns the entries of `map` that are defined, or `null` if it is not a `TemplateMap`. */
function readEntries(map: unknown): [string, unknown][] | null {
  const entries = map instanceof Map ? [...map] : isPlainObject(map) ? Object.entries(map) : null;
  return entries?.filter(([, value]) => isDefined(value)) ?? null;
}

function appendValue(operands: Operand[], name: string, value: unknown): void {
  const formatMember = (member: unknown) => formatScalar("variables", name, member);
  const entries = typeof value === "object" ? readEntries(value) : null;
  if (Array.isArray(value) && Array.isArray(value[0])) {
    operands.push(MAP_TYPE_ID);
    appendList(operands, flattenPairs("variables", value));
  } else if (Array.isArray(value)) {
    operands.push(LIST_TYPE_ID);
    appendList(operands, value.filter(isDefined).map(formatMember));
  } else if (entries !== null) {
    const formatEntry = ([key, member]: unknown[]) => [
      checkText("variables", key),
      formatMember(member),
    ];
    operands.push(MAP_TYPE_ID);
    appendList(operands, entries.flatMap(formatEntry));
  } else {
    operands.push(STRING_TYPE_ID, formatMember(value));
  }
}

/**
 * Expands a URI template (RFC 6570).
 *
 * @throws {ParseError} If `template` is invalid, or has a prefix modifier on a list or a map.
 */
export function expandTemplate(template: UriLike, variables: TemplateMap<TemplateValue>): string {
  const entries = readEntries(variables);
  if (entries === null) throw createTypeError("variables", "a plain object or a Map", variables);
  const operands: Operand[] = [checkText("template", template), entries.length];
  for (const [name, value] of entries) {
    operands.push(checkText("variables", name));
    appendValue(operands, name, value);
  }
  return core.runOperation("expand_template", operands);
}

/**
 * Returns the decoded variables for which `template` expands to `text`, or `null` if there are none.
 *
 * @throws {ParseError} If `template` is invalid.
 */
export function matchTemplate(
  template: UriLike,
  text: UriLike,
): Record<string, MatchedValue> | null {
  const operands = [checkText("template", template), checkText("text", text)];
  const entries = core.runOperation<[string, MatchedValue][] | null>("match_template", operands);
  return entries && Object.fromEntries(entries);
}
