// The entry point `urigram/grammar`.

import {
  checkBoolean,
  checkInteger,
  checkOptions,
  checkText,
  checkTexts,
  createTypeError,
  type UriLike,
} from "./arguments.ts";
import { catchParseError, type Diagnostic, type ParseError } from "./errors.ts";
import { runRequest } from "./grammar-module.ts";
import type { RuleName } from "./names.ts";
import { decodeTree, type TreeNode } from "./tree.ts";

export { GrammarError, ParseError } from "./errors.ts";
export type { ErrorCode } from "./names.ts";
export type { Diagnostic, RuleName, TreeNode };

const MAX_EXAMPLE_COUNT = 100_000;

export interface GrammarOptions {
  /** The prefix of the rules' qualified names. The default is `"grammar"`. */
  name?: string;
  /** The built-in grammars, such as `"rfc3986"`, that supply the rules that the ABNF only names. */
  imports?: readonly string[];
  /** What `%xE9` stands for. By default it is a byte, unless the ABNF has a value above `%xFF`. */
  alphabet?: "bytes" | "unicode" | null;
}

/** All that is needed to load a grammar. */
export interface GrammarSource extends Required<GrammarOptions> {
  abnf: string;
}

/** A built-in or loaded ABNF rule. It is plain data, so it can be stored or sent to a worker. */
export interface Rule<Name extends string = string> {
  /** The qualified name, such as `"rfc3986:host"`. */
  name: Name;
  /** The name of its grammar, such as `"rfc3986"`. */
  grammar: string;
  /** Where a built-in rule is defined, such as `"RFC 3986 section 3.2.2"`. */
  section: string | null;
  /** What the rule is for. For a loaded rule, this is its comments. */
  description: string;
  abnf: string;
  /** Inputs that the grammar file of a built-in rule gives as matching. */
  validExamples: string[];
  /** Inputs that the grammar file of a built-in rule gives as not matching. */
  invalidExamples: string[];
  /** The grammar of a loaded rule. */
  source?: GrammarSource;
}

/** A URI scheme that the default validation knows. */
export interface Scheme {
  /** The name, in lower case. */
  name: string;
  /** The document that defines it, such as `"RFC 9110"`. */
  specification: string | null;
  /** The qualified name of its rule, or `null` if it has only the generic syntax. */
  rule: RuleName | null;
  defaultPort: number | null;
  /** The short names of the rules whose matches are its own parts, such as `"NID"`. */
  labelledRules: string[];
}

/** The range of a component, such as `"host"`, in a text. */
export interface ComponentRange {
  name: string;
  start: number;
  end: number;
}

export interface ExampleOptions {
  /** The number of inputs. The default is 10. */
  count?: number;
  /** Equal seeds give equal inputs. The default is 0. */
  seed?: number;
  /** `false` gives inputs that are one edit from a valid one. The default is `true`. */
  valid?: boolean;
  /**
   * `true` gives examples for people, with a typical value in each part. A rule can have fewer than
   * `count` of those. The default is `false`.
   */
  realistic?: boolean;
}

function createSource(abnf: string, options: GrammarOptions): GrammarSource {
  checkOptions(options, ["name", "imports", "alphabet"]);
  const { name = "grammar", imports = [], alphabet = null } = options;
  if (![null, "bytes", "unicode"].includes(alphabet)) {
    throw new RangeError('alphabet must be "bytes" or "unicode"');
  }
  return {
    abnf: checkText("abnf", abnf),
    name: checkText("name", name),
    imports: checkTexts("imports", imports),
    alphabet,
  };
}

function encodeRule(rule: Rule | string): Pick<Rule, "name" | "source"> {
  if (typeof rule === "string") return { name: checkText("rule", rule) };
  if (typeof rule?.name !== "string") throw createTypeError("rule", "a name or a Rule", rule);
  return { name: checkText("rule", rule.name), source: rule.source };
}

function runOnText<T>(operation: string, text: UriLike, rule: Rule | string): T {
  return runRequest(operation, [checkText("text", text), encodeRule(rule)]);
}

/** Returns every built-in rule, grammar by grammar and in each RFC's order. */
export function listRules(): Rule<RuleName>[] {
  return runRequest("listRules", null);
}

/** Returns every built-in scheme. */
export function listSchemes(): Scheme[] {
  return runRequest("listSchemes", null);
}

/**
 * Finds a built-in rule by a name in any case, such as `"rfc1738:httpurl"` or `"uri-reference"`.
 *
 * @throws {RangeError} If no rule has that name, or several do.
 */
export function findRule(name: string): Rule<RuleName> {
  return runRequest("findRule", checkText("name", name));
}

/**
 * Loads ABNF (RFC 5234), and returns the rules that it defines, in order.
 *
 * @throws {GrammarError} If the ABNF has an error. An undefined name is an error only when a rule
 * that reaches it is used.
 */
export function loadGrammar(abnf: string, options: GrammarOptions = {}): Rule[] {
  const source = createSource(abnf, options);
  return runRequest<Rule[]>("loadGrammar", source).map((rule) => ({ ...rule, source }));
}

/** Returns the errors and warnings of ABNF, in the order of their locations. */
export function checkGrammar(abnf: string, options: GrammarOptions = {}): Diagnostic[] {
  return runRequest("checkGrammar", createSource(abnf, options));
}

/** Returns why `rule` does not match all of `text`, or `null` if it does. */
export function findError(text: UriLike, rule: Rule | string): ParseError | null {
  return catchParseError(() => runOnText("validate", text, rule));
}

/**
 * Returns the parse tree of `text`.
 *
 * @throws {ParseError} If `rule` does not match, or with the code `"too-long"` above a limit.
 */
export function buildTree(text: UriLike, rule: Rule | string): TreeNode {
  return decodeTree(runOnText("buildTree", text, rule));
}

/**
 * Returns the URI components that `rule` finds in `text`. A loaded rule has none.
 *
 * @throws {ParseError} If `rule` does not match.
 */
export function findComponents(text: UriLike, rule: Rule | string): ComponentRange[] {
  return runOnText("findComponents", text, rule);
}

/**
 * Returns the length of the longest prefix of `text` that `rule` matches, or `null` if there is
 * none. It is also `null` for a loaded rule that is recursive or too large for an automaton.
 */
export function findValidPrefix(text: UriLike, rule: Rule | string): number | null {
  return runOnText("findValidPrefix", text, rule);
}

/**
 * Returns a shortest suffix that makes `text` match `rule`, or `null` if there is none. It is also
 * `null` for a rule that is recursive or too large for an automaton.
 */
export function completePrefix(text: UriLike, rule: Rule | string): string | null {
  return runOnText("completePrefix", text, rule);
}

/** Returns the railroad diagram of `rule` as SVG, which has no styles of its own. */
export function renderDiagram(rule: Rule | string): string {
  return runRequest("renderDiagram", encodeRule(rule));
}

/** Generates inputs for `rule`. By default, short ones that cover every alternative come first. */
export function generateExamples(rule: Rule | string, options: ExampleOptions = {}): string[] {
  checkOptions(options, ["count", "seed", "valid", "realistic"]);
  const { count = 10, seed = 0, valid = true, realistic = false } = options;
  return runRequest("generateExamples", [
    encodeRule(rule),
    checkInteger("count", count, MAX_EXAMPLE_COUNT),
    checkInteger("seed", seed, Number.MAX_SAFE_INTEGER),
    checkBoolean("valid", valid),
    checkBoolean("realistic", realistic),
  ]);
}
