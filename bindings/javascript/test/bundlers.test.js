// Each bundler has its default settings, and each bundle runs apart from the installed package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import * as esbuild from "esbuild";
import puppeteer from "puppeteer-core";
import * as vite from "vite";

const PROGRAM = `
  import { decodeComponent, normalizeUri, ParseError, parseIri } from "urigram";
  import { formats } from "urigram/formats";
  import { findError } from "urigram/grammar";
  import { isValid } from "urigram/validate";
  const result = JSON.stringify([
    normalizeUri("HTTP://a/%7e"),
    parseIri("a:é/%F0%9F%98%80").segments,
    decodeComponent("%EF%BB%BFa"),
    formats.uri("a b"),
    isValid("a:b"),
    findError("x", "port") instanceof ParseError,
  ]);`;
const EXPECTED = JSON.stringify(["http://a/~", ["é", "😀"], "\ufeffa", false, true, true]);

const PAGE_FILES = { "main.js": `${PROGRAM} globalThis.result = result;` };
// The message precedes the worker's start, and would be lost if an import awaited.
const WORKER_FILES = {
  "worker.js": `${PROGRAM} onmessage = () => postMessage(result);`,
  "main.js": `
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (globalThis.result = data);
    worker.postMessage(null);`,
};

const executablePath = process.env.PATH.split(delimiter)
  .map((directory) => resolve(directory, "chromium"))
  .find(existsSync);
assert.ok(executablePath, "chromium is not on PATH");
// Chromium's sandbox does not start as root.
const args = ["--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
const browser = await puppeteer.launch({ executablePath, args, timeout: 120_000 });
after(() => browser.close());

/** Writes `files` to a temporary directory. */
function createDirectory(files) {
  const directory = mkdtempDisposableSync(join(tmpdir(), "urigram-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory.path, name), text);
  return directory;
}

async function bundleProgram(contents, options) {
  const stdin = { contents, resolveDir: import.meta.dirname };
  const result = await esbuild.build({ stdin, bundle: true, write: false, ...options });
  assert.deepEqual(result.warnings, []);
  return result.outputFiles[0].text;
}

async function readPageResult(url) {
  await using page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const { promise: failure, reject } = Promise.withResolvers();
  page.on("pageerror", reject);
  const result = page.goto(url).then(() => page.waitForFunction(() => globalThis.result));
  return await (await Promise.race([result, failure])).jsonValue();
}

for (const [name, options] of [
  ["main.cjs", { platform: "node" }],
  ["main.mjs", { platform: "node", format: "esm" }],
]) {
  test(`esbuild bundles for Node.js as ${name}`, async () => {
    const script = await bundleProgram(`${PROGRAM} process.stdout.write(result);`, options);
    using directory = createDirectory({ [name]: script });
    const output = execFileSync(process.execPath, [join(directory.path, name)]);
    assert.equal(String(output), EXPECTED);
  });
}

test("esbuild bundles for a browser", async () => {
  using directory = createDirectory({
    "index.html": '<!doctype html><meta charset="utf-8"><script src="main.js"></script>',
    "main.js": await bundleProgram(PAGE_FILES["main.js"]),
  });
  assert.equal(await readPageResult(`file://${directory.path}/index.html`), EXPECTED);
});

const VITE_SERVERS = {
  async "vite build"(config) {
    await vite.build(config);
    return vite.preview(config);
  },
  "vite dev": async (config) => (await vite.createServer(config)).listen(),
};

for (const [command, startServer] of Object.entries(VITE_SERVERS)) {
  for (const [scope, files] of Object.entries({ page: PAGE_FILES, worker: WORKER_FILES })) {
    test(`${command} serves a ${scope}`, async (context) => {
      const directory = createDirectory({
        "index.html": '<!doctype html><script type="module" src="/main.js"></script>',
        "package.json": "{}",
        ...files,
      });
      context.after(directory.remove);
      // Vite treats a linked package as source, so this is a copy.
      for (const name of ["package.json", "dist"]) {
        const source = new URL(name, import.meta.resolve("urigram/package.json"));
        cpSync(source, join(directory.path, "node_modules/urigram", name), { recursive: true });
      }
      const address = { host: "127.0.0.1", port: 0 };
      const config = { root: directory.path, logLevel: "error", server: address, preview: address };
      const server = await startServer(config);
      try {
        assert.equal(await readPageResult(server.resolvedUrls.local[0]), EXPECTED);
      } finally {
        await server.close();
      }
    });
  }
}

for (const [entryPoint, maxSize] of [
  ["urigram/formats", 50_000],
  ["urigram/validate", 200_000],
]) {
  test(`a bundle of ${entryPoint} is below ${maxSize} bytes gzipped`, async () => {
    const size = gzipSync(await bundleProgram(`export * from "${entryPoint}"`)).length;
    assert.ok(size < maxSize, `${size} bytes`);
  });
}

test("a bundle has the grammar module only if it calls generateInputs", async () => {
  const module = readFileSync(new URL("grammar.wasm", import.meta.resolve("urigram")), "hex");
  for (const name of ["generateInputs", "parseUri"]) {
    const script = await bundleProgram(`export { ${name} } from "urigram"`);
    assert.equal(script.includes(module), name === "generateInputs");
  }
});
