import loadBytes from "./core.wasm";
import { Instance } from "./instance.ts";

/** The module of the entry point `urigram`. For a smaller entry point, the build substitutes a subset. */
export const core = /* @__PURE__ */ new Instance(loadBytes);
