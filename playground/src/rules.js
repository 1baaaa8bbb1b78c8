// Loads the user's ABNF, and finds a rule among those and the built-in rules.
import { checkGrammar, findRule, GrammarError, loadGrammar } from "./urigram.js";

/** @import { Diagnostic, Rule } from "urigram/standalone" */
/** @typedef {{ rules: Rule[], diagnostics: Diagnostic[] }} CustomGrammar */

const OPTIONS = { name: "custom", imports: ["rfc3986"] };

/** @param {string} name A qualified name. That of an RFC's rule can have a section: `custom.A:b`. */
export function isCustomRule(name) {
  return name.split(/[.:]/)[0] === OPTIONS.name;
}

/** @param {string} name A qualified name. */
export function getShortName(name) {
  return name.slice(name.indexOf(":") + 1);
}

/**
 * The result has no rules if an error prevents loading.
 * @param {string} abnf
 * @returns {CustomGrammar}
 */
export function loadCustomGrammar(abnf) {
  try {
    return { rules: loadGrammar(abnf, OPTIONS), diagnostics: checkGrammar(abnf, OPTIONS) };
  } catch (error) {
    if (!(error instanceof GrammarError)) throw error;
    return { rules: [], diagnostics: [...error.diagnostics] };
  }
}

/** The rule field does not identify a usable rule. The message is for the user. */
class RuleSelectionError extends Error {}

/** The message for the user about an exception from selecting or using a rule. @param {unknown} error */
export function describeFailure(error) {
  if (error instanceof RuleSelectionError) return error.message;
  if (error instanceof GrammarError) {
    const [{ message, location }] = error.diagnostics;
    return `Your ABNF has a problem${location ? ` in line ${location.line}` : ""}: ${message}`;
  }
  if (error instanceof Error) return `There is no result: ${error.message}`;
  throw error;
}

/**
 * The rule that `name` selects. An empty `name` selects the first custom rule, or, without a custom
 * grammar, the default validation, which is `null`.
 * @param {string} name
 * @param {CustomGrammar | null} grammar
 * @throws {RuleSelectionError}
 */
export function selectRule(name, grammar) {
  if (name === "" && grammar === null) return null;
  const customRule = grammar?.rules.find((rule) =>
    ["", rule.name, getShortName(rule.name)].some(
      (each) => each.toLowerCase() === name.toLowerCase(),
    ),
  );
  if (customRule) return customRule;
  if (grammar?.rules.length === 0 && (name === "" || isCustomRule(name))) {
    throw new RuleSelectionError("Your ABNF has no usable rule yet.");
  }
  try {
    return findRule(name);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new RuleSelectionError(`“${name}” does not name a rule. Choose one in the Rule field.`);
  }
}
