import { checkText, createTypeError, getText, type UriLike } from "./arguments.ts";
import { core } from "./core.ts";
import {
  NORMAL_REFERENCE_SYNTAX_ID,
  parseComponents,
  sliceComponent,
  URI_REFERENCE_SYNTAX_ID,
} from "./uri.ts";

/** The encoded components of a reference. `undefined` is an absent one. */
export interface UriComponents {
  scheme?: string;
  userinfo?: string;
  /** An IP literal has its brackets. */
  host?: string;
  port?: number | string;
  path?: string;
  query?: string;
  fragment?: string;
}

/** The type of Ajv's option `uriResolver`. Each function throws `ParseError` for invalid text. */
export interface UriResolver {
  /** Returns the components of `text`, normalised. */
  parse(text: UriLike): UriComponents;
  /** Returns the normalised target of `reference`. It is relative if both arguments are. */
  resolve(base: UriLike, reference: UriLike): string;
  /** Returns the text of `components`, normalised, and without a default port. */
  serialize(components: UriComponents): string;
}

function readPort(digits: string): number | string {
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : digits;
}

function parseId(argument: UriLike): UriComponents {
  let text = getText("text", argument);
  let address = parseComponents(text, NORMAL_REFERENCE_SYNTAX_ID);
  if (address === 0) {
    text = core.runOperation("normalize_schema_id", [checkText("text", text)]);
    // Encoding can make the text exceed the limit on its length.
    address = parseComponents(checkText("text", text), URI_REFERENCE_SYNTAX_ID);
  }
  const { words } = core.getMemory();
  const index = address >>> 2;
  const port = sliceComponent(text, words, index + 6);
  return {
    scheme: sliceComponent(text, words, index) ?? undefined,
    userinfo: sliceComponent(text, words, index + 2) ?? undefined,
    host: sliceComponent(text, words, index + 4) ?? undefined,
    port: port ? readPort(port) : undefined,
    path: sliceComponent(text, words, index + 8) ?? undefined,
    query: sliceComponent(text, words, index + 10) ?? undefined,
    fragment: sliceComponent(text, words, index + 12) ?? undefined,
  };
}

function resolveId(base: UriLike, reference: UriLike): string {
  const operands = [checkText("base", base), checkText("reference", reference)];
  return core.runOperation("resolve_schema_id", operands);
}

function encodeOptional(name: string, text: unknown): string | null {
  return text === undefined || text === null ? null : checkText(name, text);
}

function serializeId(components: UriComponents): string {
  if (typeof components !== "object" || components === null) {
    throw createTypeError("components", "an object", components);
  }
  const { port } = components;
  const host = encodeOptional("host", components.host);
  const path = encodeOptional("path", components.path) ?? "";
  const needsRoot = host !== null && path !== "" && !path.startsWith("/");
  return core.runOperation("serialize_schema_id", [
    encodeOptional("scheme", components.scheme),
    encodeOptional("userinfo", components.userinfo),
    host,
    encodeOptional("port", typeof port === "number" ? String(port) : port),
    needsRoot ? `/${path}` : path,
    encodeOptional("query", components.query),
    encodeOptional("fragment", components.fragment),
  ]);
}

/**
 * Resolves the `$id` and `$ref` of JSON Schemas in place of fast-uri: `new Ajv({ uriResolver })`.
 *
 * Schemas need more than `resolveReference` accepts. So a base may be relative, and a character such
 * as the `<` of `#/$defs/List<T>` is percent-encoded. Do not use it to validate.
 */
export const uriResolver: UriResolver = {
  parse: parseId,
  resolve: resolveId,
  serialize: serializeId,
};
