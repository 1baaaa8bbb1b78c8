import { createTypeError } from "./arguments.ts";
import { getValidatorId, runValidator } from "./validation.ts";

const RULES_BY_FORMAT = {
  uri: "rfc3986:URI",
  "uri-reference": "rfc3986:URI-reference",
  iri: "rfc3987:IRI",
  "iri-reference": "rfc3987:IRI-reference",
  "uri-template": "rfc6570:URI-Template",
};

/** The part of an Ajv instance that is used, since Ajv is optional. */
export interface FormatRegistry {
  addFormat(name: string, validate: (text: string) => boolean): unknown;
}

/**
 * Makes `ajv` validate JSON Schema's formats `uri`, `uri-reference`, `iri`, `iri-reference` and
 * `uri-template`. As JSON Schema requires, they check the generic syntax, and not the specification
 * of a scheme. Call it after `addFormats` of ajv-formats, which would replace them.
 */
export function registerFormats(ajv: FormatRegistry): void {
  if (typeof ajv?.addFormat !== "function") throw createTypeError("ajv", "an Ajv instance", ajv);
  for (const [name, rule] of Object.entries(RULES_BY_FORMAT)) {
    const validatorId = getValidatorId(rule);
    ajv.addFormat(name, (text) => runValidator(text, validatorId));
  }
}
