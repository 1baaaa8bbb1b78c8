import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const locateFile = (name) => new URL(name, import.meta.resolve("urigram"));

test("CommonJS can require the package", () => {
  assert.equal(createRequire(import.meta.url)("urigram").isValid("a:b"), true);
});

test("the standalone script needs no module system and no fetch", () => {
  const context = { TextEncoder, TextDecoder };
  const script = readFileSync(new URL(import.meta.resolve("urigram/standalone")), "utf8");
  assert.ok(script === readFileSync(locateFile("standalone.js"), "utf8"));
  runInNewContext(script, context);
  const { findError, loadGrammar, parseUri } = context.urigram;
  assert.equal(parseUri("a:b").path, "b");
  assert.equal(findError("http:///").code, "empty-host");
  assert.equal(findError("b", loadGrammar('a = "b"')[0]), null);
});

test("importing urigram/standalone gives every export, and defines the global", async () => {
  const standalone = await import("urigram/standalone");
  const expected = { ...(await import("urigram")), ...(await import("urigram/grammar")) };
  for (const [name, value] of Object.entries(expected)) {
    assert.equal(typeof standalone[name], typeof value, name);
    assert.equal(globalThis.urigram[name], standalone[name], name);
  }
  assert.equal(standalone.parseUri("a:b").path, "b");
  assert.equal(createRequire(import.meta.url)("urigram/standalone").isValid("a:b"), true);
});
