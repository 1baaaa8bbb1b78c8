import {
  type CallbackIndex,
  checkBoolean,
  checkOptions,
  checkText,
  type IriOption,
  isOmitted,
  readIriOption,
  type UriLike,
} from "./arguments.ts";
import { core } from "./core.ts";
import type { RuleName } from "./names.ts";
import { maskSecrets, maskWhenLogged } from "./secrets.ts";
import { decodeTree, type TreeNode } from "./tree.ts";
import { getRuleIndex } from "./validation.ts";

export interface NormalizeOptions extends IriOption {
  /**
   * `"syntax"`, the default, normalises case, escapes and dot segments. `"scheme"` also applies the
   * scheme's own rules, such as its default port.
   */
  level?: "syntax" | "scheme";
}

/** A link in a text. `console.log` of Node.js masks its secrets. */
export interface Match {
  /** The link, without the white space of any line breaks inside angle brackets. */
  text: string;
  start: number;
  end: number;
  /** The result of `isValid` for the link. */
  valid: boolean;
}

/**
 * Resolves `reference` against `base`, by RFC 3986 section 5.2.
 *
 * @throws {ParseError} If either does not meet the generic syntax, or `base` has no scheme.
 */
export function resolveReference(
  base: UriLike,
  reference: UriLike,
  options?: IriOption | CallbackIndex,
): string {
  return core.runOperation("resolve_reference", [
    checkText("base", base),
    checkText("reference", reference),
    readIriOption(options),
  ]);
}

/**
 * Returns a short reference that resolves to `target` against `base`.
 *
 * @throws {ParseError} If either does not meet the generic syntax, or has no scheme.
 */
export function relativizeUri(
  base: UriLike,
  target: UriLike,
  options?: IriOption | CallbackIndex,
): string {
  return core.runOperation("relativize_uri", [
    checkText("base", base),
    checkText("target", target),
    readIriOption(options),
  ]);
}

/**
 * Returns the normal form of a URI or a relative reference, by RFC 3986 section 6.2.
 *
 * @throws {ParseError} If `text` does not meet the generic syntax.
 */
export function normalizeUri(text: UriLike, options?: NormalizeOptions | CallbackIndex): string {
  const { level = "syntax", iri = false } = isOmitted(options)
    ? {}
    : checkOptions(options, ["level", "iri"]);
  if (level !== "syntax" && level !== "scheme") {
    const actual = JSON.stringify(checkText("level", level));
    throw new RangeError(`level must be "syntax" or "scheme", not ${actual}`);
  }
  return core.runOperation("normalize_uri", [
    checkText("text", text),
    level === "scheme",
    checkBoolean("iri", iri),
  ]);
}

/**
 * Returns whether two references are equivalent by RFC 3986 section 6.2 and their scheme's rules.
 *
 * @throws {ParseError} If either does not meet the generic syntax.
 */
export function isEquivalent(
  first: UriLike,
  second: UriLike,
  options?: IriOption | CallbackIndex,
): boolean {
  return core.runOperation("is_equivalent", [
    checkText("first", first),
    checkText("second", second),
    readIriOption(options),
  ]);
}

/**
 * Returns a string that is equal for exactly the equivalent references, for a Set or a Map. It need
 * not be a URI, and may change between releases.
 *
 * @throws {ParseError} If `text` does not meet the generic syntax.
 */
export function computeEquivalenceKey(text: UriLike, options?: IriOption | CallbackIndex): string {
  return core.runOperation("compute_equivalence_key", [
    checkText("text", text),
    readIriOption(options),
  ]);
}

/**
 * Applies automatic fixes to `text` until it is valid. Valid text is returned unchanged.
 *
 * @throws {ParseError} If a fix would be a guess.
 */
export function repairUri(text: UriLike, options?: IriOption | CallbackIndex): string {
  return core.runOperation("repair_uri", [checkText("text", text), readIriOption(options)]);
}

function maskMatch(this: Match): Match {
  return { ...this, text: maskSecrets(this.text) };
}

/**
 * Returns the links in plain text, valid or not, in order.
 *
 * @throws {ParseError} If `text` has a lone surrogate.
 */
export function extractUris(text: UriLike): Match[] {
  const matches = core.runOperation<Match[]>("extract_uris", [checkText("text", text)]);
  return matches.map((match) => maskWhenLogged(match, maskMatch));
}

/**
 * Returns the parse tree of `text` for the ABNF rule named `rule`.
 *
 * @throws {ParseError} If the rule does not match, or `text` is longer than 1 MiB.
 */
export function buildTree(text: UriLike, rule: RuleName): TreeNode {
  const ruleIndex = getRuleIndex(checkText("rule", rule));
  return decodeTree(core.runOperation("build_tree", [checkText("text", text), ruleIndex]));
}
