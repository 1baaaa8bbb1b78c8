// The URI formats of JSON Schema.

import { getText, type UriLike } from "./arguments.ts";
import { core } from "./core.ts";

export type FormatName = "uri" | "uri-reference" | "iri" | "iri-reference" | "uri-template";
export type FormatValidator = (text: UriLike) => boolean;

function createValidator(formatIndex: number): FormatValidator {
  return (text) => {
    const length = core.writeText(getText("text", text));
    return length >= 0 && core.exports.matches_format(length, formatIndex) !== 0;
  };
}

/**
 * The validator of each URI format of JSON Schema. As JSON Schema requires, they check the generic
 * syntax, and not the specification of a scheme.
 */
export const formats: Readonly<Record<FormatName, FormatValidator>> = Object.freeze({
  uri: createValidator(0),
  "uri-reference": createValidator(1),
  iri: createValidator(2),
  "iri-reference": createValidator(3),
  "uri-template": createValidator(4),
});
