// Generates test lines.
import { generateExamples, listSchemes } from "./urigram.js";
import { validateLine } from "./validate.js";

/** @import { Rule } from "urigram/standalone" */

const LINE_COUNT = 5;
/** More than `LINE_COUNT`, since some candidates are unusable. */
const CANDIDATE_COUNT = 15;
/** The first candidates hardly depend on the seed, so the input may have them already. */
const MAX_SKIPPED_COUNT = 200;
/** The scheme of the first line for the default validation. */
const FIRST_SCHEME = "https";

/** The rules of the schemes, in random order after that of `FIRST_SCHEME`. */
function shuffleSchemeRules() {
  const rules = listSchemes()
    .map(({ name, rule }) => ({ rule, key: name === FIRST_SCHEME ? -1 : Math.random() }))
    .sort((first, second) => first.key - second.key)
    .flatMap(({ rule }) => rule ?? []);
  return new Set(rules);
}

/**
 * Realistic lines that `input` does not have yet. A rule with a small language may give none.
 * @param {Rule | null} rule `null` for the default validation, which gives one line for a scheme.
 * @param {boolean} valid
 * @param {string} input
 * @param {boolean} hasBase
 */
export function generateLines(rule, valid, input, hasBase) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const existingLines = new Set(input.split("\n"));
  const count = CANDIDATE_COUNT + Math.min(existingLines.size, MAX_SKIPPED_COUNT);
  /** @param {Rule | string} source */
  const iterateLines = (source) =>
    generateExamples(source, { count, seed, valid, realistic: true })
      .values()
      .filter((text) => text.trim() !== "" && !/\p{Cc}/u.test(text) && !existingLines.has(text))
      .filter((text) => (validateLine(text, rule, hasBase).error === null) === valid);
  const lines = rule
    ? iterateLines(rule)
    : shuffleSchemeRules()
        .values()
        .flatMap((source) => iterateLines(source).take(1));
  return lines.take(LINE_COUNT).toArray();
}
