import {
  type CallbackIndex,
  checkText,
  getText,
  type IriOption,
  readIriOption,
  URI_BRAND,
  type UriLike,
} from "./arguments.ts";
import { core } from "./core.ts";
import { catchParseError, type ParseError } from "./errors.ts";
import type { RuleName } from "./names.ts";
import { maskSecrets, maskWhenLogged } from "./secrets.ts";
import { getRuleIndex } from "./validation.ts";
import { groupPairs } from "./values.ts";

// wasm/src/bin/core/components.rs reads these.
const URI_SYNTAX_ID = 0;
const IRI_SYNTAX_ID = 1;
/** @internal */
export const URI_REFERENCE_SYNTAX_ID = 2;
const IRI_REFERENCE_SYNTAX_ID = 3;
/** @internal A URI reference that is in normal form. */
export const NORMAL_REFERENCE_SYNTAX_ID = 4;

/** One decoded part of a URI. `null` means that the URI does not have it. */
export type Detail = string | number | boolean | null | readonly Detail[];

/** @internal Returns the component whose start and end are at `words[index]`. */
export function sliceComponent(text: string, words: Int32Array, index: number): string | null {
  const start = words[index];
  return start < 0 ? null : text.slice(start, words[index + 1]);
}

function computeDetails(text: string): Record<string, Detail> {
  return core.runOperation("compute_details", [text]);
}

/**
 * A valid URI, IRI or reference, which is immutable.
 *
 * Components are the text as written: nothing is decoded or normalised. `null` is an absent
 * component, and `""` is an empty one. The decoded parts are computed on each read, and throw
 * `ParseError` if a part has no decoded form, as `%FF` and the port 65536 have none.
 */
export class Uri {
  readonly scheme: string | null;
  readonly userinfo: string | null;
  /** The host, with the brackets of an IP literal. */
  readonly host: string | null;
  /** The digits of the port. */
  readonly port: string | null;
  readonly path: string;
  readonly query: string | null;
  readonly fragment: string | null;
  readonly #text: string;
  readonly #isChecked: boolean;

  /** @internal `words[index]` is the first of each component's start and end. */
  constructor(text: string, words: Int32Array, index: number, isChecked: boolean) {
    this.scheme = sliceComponent(text, words, index);
    this.userinfo = sliceComponent(text, words, index + 2);
    this.host = sliceComponent(text, words, index + 4);
    this.port = sliceComponent(text, words, index + 6);
    this.path = text.slice(words[index + 8], words[index + 9]);
    this.query = sliceComponent(text, words, index + 10);
    this.fragment = sliceComponent(text, words, index + 12);
    this.#text = text;
    this.#isChecked = isChecked;
    Object.freeze(this);
  }

  /** The text that was parsed. */
  get text(): string {
    return this.#text;
  }

  /** The decoded user name. */
  get user(): string | null {
    return this.userinfo === null ? null : core.runOperation("decode_user", [this.#text]);
  }

  /** The decoded password. */
  get password(): string | null {
    return this.userinfo === null ? null : core.runOperation("decode_password", [this.#text]);
  }

  /** The port, or `null` if it is absent or empty. */
  get portNumber(): number | null {
    return this.port === null ? null : core.runOperation("parse_port_number", [this.#text]);
  }

  /** The host as a policy compares it: an ASCII name in lower case, or an address. */
  get canonicalHost(): string | null {
    return core.runOperation("compute_canonical_host", [this.#text]);
  }

  /** The decoded segments of the path. */
  get segments(): readonly string[] {
    return core.runOperation("decode_segments", [this.#text]);
  }

  /** The decoded pairs of the query, in order. `new URLSearchParams` and `new Map` take them. */
  get queryPairs(): [name: string, value: string][] {
    if (this.query === null) return [];
    return groupPairs(core.runOperation("decode_query_pairs", [this.#text]));
  }

  /**
   * The decoded parts that the scheme defines, such as the recipients of a `mailto` URI. It is empty
   * for other schemes. Each read computes a new object.
   */
  get details(): Readonly<Record<string, Detail>> {
    const details = computeDetails(this.#text);
    return Object.freeze(maskWhenLogged(details, () => computeDetails(maskSecrets(this.#text))));
  }

  /** The specification that was checked, such as `"RFC 9110"`, or `null` for only the generic syntax. */
  get specification(): string | null {
    return this.#isChecked ? core.runOperation("find_specification", [this.#text]) : null;
  }

  /** Returns the text that was parsed. */
  toString(): string {
    return this.#text;
  }

  /** @internal */
  get [URI_BRAND](): true {
    return true;
  }

  /** @internal Masks secrets in `console.log` of Node.js. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Uri(${JSON.stringify(maskSecrets(this.#text))})`;
  }
}

/** @internal Returns the address of the components' ranges, or 0 if `text` is invalid. */
export function parseComponents(text: string, syntaxId: number): number {
  const length = core.writeText(text);
  return length < 0 ? 0 : core.exports.parse_components(length, text.length, syntaxId);
}

function parseText(argument: UriLike, syntaxId: number, isChecked: boolean): Uri {
  const text = getText("text", argument);
  const address = parseComponents(text, syntaxId);
  if (address === 0)
    return core.runOperation<never>("explain_syntax", [checkText("text", text), syntaxId]);
  return new Uri(text, core.getMemory().words, address >>> 2, isChecked);
}

/** @internal Returns the `Uri` of a `text` that has passed a policy's validation. */
export function parseAllowed(text: string): Uri {
  return parseText(text, IRI_REFERENCE_SYNTAX_ID, true);
}

/**
 * Parses a URI that also meets its scheme's specification.
 *
 * @throws {ParseError} If `text` is invalid.
 */
export function parseUri(text: UriLike): Uri {
  return parseText(text, URI_SYNTAX_ID, true);
}

/**
 * Parses an IRI that also meets its scheme's specification.
 *
 * @throws {ParseError} If `text` is invalid.
 */
export function parseIri(text: UriLike): Uri {
  return parseText(text, IRI_SYNTAX_ID, true);
}

/**
 * Parses a URI or a relative reference by the generic syntax alone.
 *
 * @throws {ParseError} If `text` is invalid.
 */
export function parseReference(text: UriLike, options?: IriOption | CallbackIndex): Uri {
  const isIri = readIriOption(options);
  return parseText(text, isIri ? IRI_REFERENCE_SYNTAX_ID : URI_REFERENCE_SYNTAX_ID, false);
}

/** Returns whether `text` is an IRI that also meets its scheme's specification. */
export function isValidIri(text: UriLike): boolean {
  return parseComponents(getText("text", text), IRI_SYNTAX_ID) !== 0;
}

/** Returns why `isValid(text, rule)` is false, or `null` if it is true. */
export function findError(
  text: UriLike,
  rule?: RuleName | null | CallbackIndex,
): ParseError | null {
  const ruleIndex = getRuleIndex(rule);
  return catchParseError(() =>
    core.runOperation("validate_text", [checkText("text", text), ruleIndex]),
  );
}
