import compiled from "./core.wasm";
import { Instance } from "./instance.ts";

/** The module of the entry point `urigram`. For `urigram/validate`, the build substitutes a subset. */
export const core = new Instance(compiled);
