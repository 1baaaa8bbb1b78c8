import {
  checkBoolean,
  checkPort,
  checkText,
  checkTexts,
  createOptionError,
  createTypeError,
  type IriOption,
  isPlainObject,
  type UriLike,
} from "./arguments.ts";
import { core } from "./core.ts";
import { appendList, type Operand } from "./instance.ts";
import { flattenPairs, formatScalar, type Pairs, type Scalar } from "./values.ts";

/**
 * The components of a URI. Values are data, so a `%` is encoded, except in the options that start
 * with `encoded`. `null` removes a component, and `undefined` keeps it.
 */
export interface UriOptions extends IriOption {
  scheme?: string | null;
  /** All of the userinfo, in which a `:` stays a delimiter. */
  userinfo?: string | null;
  /** `null` removes the password too. */
  user?: string | null;
  password?: string | null;
  /** A name, or an IP address with or without its brackets. */
  host?: string | null;
  port?: number | null;
  /** All of the path, in which `/`, `.` and `..` keep their meaning. */
  path?: string | null;
  /** All of the query, in which `&`, `=` and `+` keep their meaning. */
  query?: string | null;
  fragment?: string | null;
  encodedUserinfo?: string | null;
  encodedHost?: string | null;
  encodedPath?: string | null;
  encodedQuery?: string | null;
  encodedFragment?: string | null;
  /** Replaces the path. Each item stays one segment. */
  segments?: readonly NonNullable<Scalar>[];
  appendSegments?: readonly NonNullable<Scalar>[];
  /** Replaces the query. No pairs remove it. */
  queryPairs?: Pairs;
  /** Removes the pairs that have these names. */
  removePairs?: readonly string[];
  /** Removes the pairs whose names match these globs, such as `"utm_*"`. */
  removePairsMatching?: readonly string[];
  /** Replaces the pairs of each name, or else appends them. `null` removes them. */
  setPairs?: Pairs;
  appendPairs?: Pairs;
  /** Sorts the pairs by name, after all other edits. */
  sortQuery?: boolean;
}

type Encoder = (name: string, value: unknown) => Operand | Operand[];

const encodeText: Encoder = (name, value) => (value === null ? null : checkText(name, value));
const encodePort: Encoder = (name, value) => (value === null ? null : checkPort(name, value));

function encodeSegments(name: string, segments: unknown): string[] {
  if (!Array.isArray(segments)) throw createTypeError(name, "an array", segments);
  return [...segments].map((segment, index) => formatScalar(name, index, segment));
}

/** In the order of `read_options` in wasm/src/bin/core/edit.rs. */
const OPTION_ENCODERS: Record<keyof UriOptions, Encoder> = {
  scheme: encodeText,
  userinfo: encodeText,
  user: encodeText,
  password: encodeText,
  host: encodeText,
  port: encodePort,
  path: encodeText,
  query: encodeText,
  fragment: encodeText,
  encodedUserinfo: encodeText,
  encodedHost: encodeText,
  encodedPath: encodeText,
  encodedQuery: encodeText,
  encodedFragment: encodeText,
  segments: encodeSegments,
  appendSegments: encodeSegments,
  queryPairs: flattenPairs,
  removePairs: checkTexts,
  removePairsMatching: checkTexts,
  setPairs: flattenPairs,
  appendPairs: flattenPairs,
  sortQuery: checkBoolean,
  iri: checkBoolean,
};

const ENCODERS_BY_NAME = new Map(
  Object.entries(OPTION_ENCODERS).map(([name, encode], index) => [name, { encode, index }]),
);

function appendOptions(operands: Operand[], options: UriOptions): Operand[] {
  if (!isPlainObject(options)) throw createTypeError("options", "a plain object", options);
  for (const name in options) {
    const encoder = ENCODERS_BY_NAME.get(name);
    if (encoder === undefined) throw createOptionError(name, Object.keys(OPTION_ENCODERS));
    const value = options[name as keyof UriOptions];
    if (value === undefined) continue;
    const encoded = encoder.encode(name, value);
    operands.push(encoder.index);
    if (Array.isArray(encoded)) appendList(operands, encoded);
    else operands.push(encoded);
  }
  operands.push(null);
  return operands;
}

/**
 * Returns `text` with the given components changed. All else keeps its bytes.
 *
 * @throws {ParseError} If `text` does not meet the generic syntax, or with the code `"bad-edit"` if
 * an edit is impossible or the result does not meet its scheme's specification.
 */
export function editUri(text: UriLike, options: UriOptions): string {
  return core.runOperation("edit_uri", appendOptions([checkText("text", text)], options));
}

/**
 * Returns the URI that has the given components. With no scheme, it is a relative reference.
 *
 * @throws {ParseError} As {@link editUri} does.
 */
export function buildUri(options: UriOptions): string {
  return core.runOperation("build_uri", appendOptions([], options));
}
