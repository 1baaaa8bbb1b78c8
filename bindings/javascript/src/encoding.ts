import { type CallbackIndex, checkText, isOmitted, type UriLike } from "./arguments.ts";
import { core } from "./core.ts";
import { flattenPairs, groupPairs, type Pairs } from "./values.ts";

/**
 * What a text is encoded for. `"component"`, `"uri"` and `"escape"` are `encodeURIComponent`,
 * `encodeURI` and `escape`, and `"form"` writes a space as `+`. The others are parts of a URI.
 */
export type ComponentKind =
  | "uri"
  | "component"
  | "form"
  | "escape"
  | "userinfo"
  | "user"
  | "password"
  | "host"
  | "path"
  | "segment"
  | "query"
  | "query-value"
  | "fragment";

/** `"punycode"` and `"unicode"` are `"uri"` and `"iri"` with the host converted by IDNA. */
export type Conversion = "uri" | "punycode" | "iri" | "unicode";

function runCodec(name: string, text: UriLike, kind?: ComponentKind | CallbackIndex): string {
  const kindName = isOmitted(kind) ? "component" : checkText("kind", kind);
  return core.runOperation(name, [checkText("text", text), kindName]);
}

/** Percent-encodes `text` as data. The default `kind` is `"component"`, which suits any part. */
export function encodeComponent(text: UriLike, kind?: ComponentKind | CallbackIndex): string {
  return runCodec("encode_component", text, kind);
}

/**
 * Decodes the escapes of `text`. The default `kind` is `"component"`, which decodes all of them.
 *
 * @throws {ParseError} If an escape is malformed, or the result is not Unicode text.
 */
export function decodeComponent(text: UriLike, kind?: ComponentKind | CallbackIndex): string {
  return runCodec("decode_component", text, kind);
}

/** Encodes `pairs` as `application/x-www-form-urlencoded`. */
export function encodePairs(pairs: Pairs): string {
  const texts = flattenPairs("pairs", pairs);
  return core.runOperation("encode_pairs", [texts.length, ...texts]);
}

/**
 * Decodes a form's body, or a query without its `?`.
 *
 * @throws {ParseError} As {@link decodeComponent} does.
 */
export function decodePairs(text: UriLike): [name: string, value: string][] {
  return groupPairs(core.runOperation("decode_pairs", [checkText("text", text)]));
}

/**
 * Converts between a URI and an IRI (RFC 3987 section 3).
 *
 * @throws {ParseError} If `text` is not an IRI reference, or its host has no such form.
 */
export function convertUri(text: UriLike, to: Conversion): string {
  return core.runOperation("convert_uri", [checkText("text", text), checkText("to", to)]);
}
