// Writes dist/playground.js, the one script that `urigram reference --playground` takes.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

/** `urigram reference` recognises the file by this line. */
const HEADER = "// urigram playground";
// A classic script that defines a global, so it precedes the bundle and is not imported.
const standalone = readFileSync(new URL(import.meta.resolve("urigram/standalone")), "utf8");

await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ["src/main.js"],
  outfile: "dist/playground.js",
  bundle: true,
  banner: { js: `${HEADER}\n${standalone}` },
});
