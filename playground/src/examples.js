// Generates test lines.
import { generateExamples } from "./urigram.js";
import { validateLine } from "./validate.js";

/** @import { Rule } from "urigram/standalone" */

const LINE_COUNT = 5;
/** More than `LINE_COUNT`, since some candidates are unusable. */
const CANDIDATE_COUNT = 40;
/** The first candidates do not depend on the seed, so the input may have them already. */
const MAX_SKIPPED_COUNT = 500;

/**
 * Random lines that `input` does not have yet. A rule with a small language may give none.
 * @param {Rule | null} rule `null` for the default validation.
 * @param {boolean} valid
 * @param {string} input
 * @param {boolean} hasBase
 */
export function generateLines(rule, valid, input, hasBase) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const existingLines = new Set(input.split("\n"));
  const count = CANDIDATE_COUNT + Math.min(existingLines.size, MAX_SKIPPED_COUNT);
  return generateExamples(rule ?? "rfc3986:URI", { count, seed, valid })
    .filter((text) => text.trim() !== "" && !/\p{Cc}/u.test(text) && !existingLines.has(text))
    .filter((text) => (validateLine(text, rule, hasBase).error === null) === valid)
    .slice(0, LINE_COUNT);
}
