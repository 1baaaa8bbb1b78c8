// The entry point `urigram/validate`.

export type { CallbackIndex, UriLike } from "./arguments.ts";
export * from "./json-schema.ts";
export type { RuleName } from "./names.ts";
export { isValid } from "./validation.ts";
