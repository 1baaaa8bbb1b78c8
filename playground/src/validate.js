// Validates one line of the input.
import { findError, isValid, ParseError, resolveReference } from "./urigram.js";

/** @import * as urigram from "urigram/standalone" */

/**
 * @typedef {object} Validation
 * @property {string} text
 * @property {urigram.Rule | string} rule The rule that gives the components and the tree.
 * @property {string | null} scheme The scheme in lower case, if its own rules were applied.
 * @property {"valid" | "rejected-by-scheme" | "invalid" | "undecided"} outcome
 * @property {urigram.ParseError | null} error
 */

/** @param {urigram.ParseError} error */
export function isLimitError({ code }) {
  return code === "too-long" || code === "match-limit";
}

/** @param {string} text */
function findScheme(text) {
  const scheme = text.slice(0, Math.max(text.indexOf(":"), 0));
  return isValid(scheme, "rfc3986:scheme") ? scheme.toLowerCase() : null;
}

/**
 * @param {string} text
 * @param {urigram.Rule | null} selectedRule `null` for the default validation.
 * @param {boolean} hasBase Whether the default validation accepts a relative reference.
 * @returns {Validation}
 */
export function validateLine(text, selectedRule, hasBase) {
  const scheme = findScheme(text);
  const rule = selectedRule ?? (hasBase && scheme === null ? "rfc3986:URI-reference" : null);
  if (rule !== null) {
    const error = findError(text, rule);
    // A custom rule can exceed a limit, which does not make the text invalid.
    if (error && isLimitError(error)) throw error;
    const failure = error?.code === "prose-value" ? "undecided" : "invalid";
    return { text, rule, scheme: null, outcome: error ? failure : "valid", error };
  }
  const error = findError(text);
  const rejection = isValid(text, "rfc3986:URI") ? "rejected-by-scheme" : "invalid";
  return { text, rule: "rfc3986:URI", scheme, outcome: error ? rejection : "valid", error };
}

/** Why no reference resolves against `base`, or `null`. @param {string} base Empty for none. */
export function findBaseError(base) {
  try {
    if (base !== "") resolveReference(base, "", { iri: true });
    return null;
  } catch (error) {
    if (error instanceof ParseError) return error;
    throw error;
  }
}
