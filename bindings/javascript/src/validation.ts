import { checkText, createTypeError } from "./arguments.ts";
import { core } from "./core.ts";

// `decode_validator` reads this. A rule's ID is its index.
const URI_VALIDATOR_ID = -1;

const validatorIds = new Map<string, number>();

/** Returns the ID of `rule`, or of the default validation if there is no `rule`. */
export function getValidatorId(rule: string | null | undefined): number {
  if (rule === undefined || rule === null) return URI_VALIDATOR_ID;
  return validatorIds.get(rule) ?? findValidatorId(rule);
}

function findValidatorId(rule: string): number {
  const length = core.writeText(checkText("rule", rule));
  const id = core.readResponse<number>(core.exports.find_rule(length));
  validatorIds.set(rule, id);
  return id;
}

/** Returns whether `text` passes the validator with the ID `validatorId`. */
export function runValidator(text: string, validatorId: number): boolean {
  if (typeof text !== "string") throw createTypeError("text", "a string", text);
  const length = core.writeText(text);
  return length >= 0 && core.exports.is_valid(length, validatorId) !== 0;
}

/**
 * Returns whether `text` is a URI that also meets its scheme's specification. With a `rule`, such
 * as `"URI-reference"` or `"IPv6address"`, returns whether that ABNF rule matches all of `text`.
 *
 * @throws {RangeError} If no rule has that name, or several do.
 */
export function isValid(text: string, rule?: string | null): boolean {
  return runValidator(text, getValidatorId(rule));
}
