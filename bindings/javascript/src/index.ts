// The entry point `urigram`.

export type { IriOption } from "./arguments.ts";
export { buildUri, editUri, type UriOptions } from "./edit.ts";
export {
  convertUri,
  decodeComponent,
  decodePairs,
  encodeComponent,
  encodePairs,
} from "./encoding.ts";
export type { ComponentKind, Conversion } from "./encoding.ts";
export { ParseError } from "./errors.ts";
export { generateInputs, type GenerateOptions } from "./generate.ts";
export type { ErrorCode } from "./names.ts";
export {
  buildTree,
  computeEquivalenceKey,
  extractUris,
  isEquivalent,
  normalizeUri,
  relativizeUri,
  repairUri,
  resolveReference,
} from "./operations.ts";
export type { Match, NormalizeOptions } from "./operations.ts";
export { Policy, type PolicyOptions } from "./policy.ts";
export { type UriComponents, type UriResolver, uriResolver } from "./resolver.ts";
export { maskSecrets } from "./secrets.ts";
export { expandTemplate, matchTemplate } from "./template.ts";
export type { MatchedValue, TemplateMap, TemplateScalar, TemplateValue } from "./template.ts";
export type { TreeNode } from "./tree.ts";
export { findError, isValidIri, parseIri, parseReference, parseUri, Uri } from "./uri.ts";
export type { Detail } from "./uri.ts";
export * from "./validate.ts";
export type { Pairs, Scalar } from "./values.ts";
