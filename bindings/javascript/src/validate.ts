// The entry point `urigram/validate`.

export { type FormatRegistry, registerFormats } from "./formats.ts";
export { isValid } from "./validation.ts";
