// The entry point `urigram/formats`.

export { type FormatRegistry, registerFormats } from "./ajv.ts";
export { type FormatName, formats, type FormatValidator } from "./formats.ts";
