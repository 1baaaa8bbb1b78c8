// Writes the WebAssembly modules and the JavaScript for each platform to dist/, and src/names.ts.
// With --debug, the modules are not optimised, which builds faster.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { build } from "esbuild";

import { renderNames } from "./names.js";

const TARGET = "wasm32-unknown-unknown";
const MODULE_NAMES = ["core", "formats", "grammar", "validate"];

/** For each platform, the source of a module whose function returns the bytes of `file`. */
const LOADERS = {
  // Only Node.js itself selects this build, through the condition "node-addons".
  node: (file) => `
    import { readFileSync } from "node:fs";
    export default () => readFileSync(new URL("./${file}", import.meta.url));`,
  // Bundlers agree neither on copying a file nor on a top-level await, so the bytes are inline.
  // Gzipped, hexadecimal is 18% larger than the file, and Base64 is 45% larger.
  web: (file) =>
    `export default () => Uint8Array.fromHex("${fs.readFileSync(`dist/${file}`, "hex")}");`,
};

function runCommand(command, ...commandArguments) {
  const options = { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] };
  return execFileSync(command, commandArguments, options);
}

function buildModules(profile) {
  const libraryDirectory = runCommand("rustc", "--print", "target-libdir", "--target", TARGET);
  if (!fs.existsSync(libraryDirectory.trim())) runCommand("rustup", "target", "add", TARGET);
  const cargoFlags = ["--locked", "--package=urigram-wasm", `--target=${TARGET}`];
  const simd = `--config=target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`;
  runCommand("cargo", "build", ...cargoFlags, simd, `--profile=${profile}`);

  const metadata = JSON.parse(runCommand("cargo", "metadata", "--format-version=1", "--no-deps"));
  const directory = path.join(
    metadata.target_directory,
    TARGET,
    profile === "dev" ? "debug" : profile,
  );
  for (const name of MODULE_NAMES) {
    fs.copyFileSync(path.join(directory, `urigram-${name}.wasm`), `dist/${name}.wasm`);
  }
}

/** Bundles for `platform`. `substitute` is the file to load in place of any imported module. */
async function bundleScripts(platform, options, substitute) {
  const setup = (bundler) => {
    bundler.onResolve({ filter: /\.wasm$/ }, (request) => ({
      path: substitute ?? path.basename(request.path),
      namespace: "wasm",
    }));
    bundler.onLoad({ filter: /./, namespace: "wasm" }, (request) => ({
      contents: LOADERS[platform](request.path),
    }));
  };
  await build({
    bundle: true,
    format: "esm",
    outdir: "dist",
    entryNames: `[name].${platform}`,
    chunkNames: `shared.${platform}`,
    external: ["node:fs"],
    plugins: [{ name: "wasm", setup }],
    ...options,
  });
}

process.chdir(path.dirname(import.meta.dirname));
fs.rmSync("dist", { recursive: true, force: true });
fs.mkdirSync("dist");
buildModules(process.argv.includes("--debug") ? "dev" : "wasm");

for (const platform of ["node", "web"]) {
  // With splitting, both entry points export the same `ParseError`.
  await bundleScripts(platform, {
    entryPoints: ["src/index.ts", "src/grammar.ts"],
    splitting: true,
  });
  await bundleScripts(platform, { entryPoints: ["src/validate.ts"] }, "validate.wasm");
  await bundleScripts(platform, { entryPoints: { formats: "src/json-schema.ts" } }, "formats.wasm");
}
await bundleScripts("web", {
  entryPoints: ["src/standalone.ts"],
  entryNames: "[name]",
  // For this platform, esbuild lists the exports in the form that `import` of CommonJS detects.
  platform: "node",
  format: "cjs",
  banner: { js: '((module) => {\n"use strict";' },
  footer: {
    js: 'globalThis.urigram = module.exports;\n})(typeof module === "object" ? module : {});',
  },
});
// In this package only a `.cjs` file is CommonJS, but web servers know only `.js` as JavaScript.
fs.copyFileSync("dist/standalone.js", "dist/standalone.cjs");

fs.writeFileSync("src/names.ts", renderNames(await import("../dist/grammar.node.js")));
