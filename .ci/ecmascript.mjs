// Compares `encode` and `decode` with Node's own functions: node .ci/ecmascript.mjs URIGRAM
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

const characters = Array.from({ length: 0x180 }, (_, code) => String.fromCodePoint(code));
const escapes = Array.from({ length: 256 }, (_, byte) => `%${byte.toString(16).padStart(2, "0")}`);
const pieces = ["%", "%2", "%2F", "%25", "%C3", "%a9", "%E2%82", "%ED%A0", "%F0%9F%98", "%80", "%u", "%u00E9", "%uD83D", "%uDE00", "é", "😀", "+", "a".repeat(61)];
const inputs = [...characters, ...escapes, ...pieces.flatMap((a) => pieces.flatMap((b) => pieces.map((c) => a + b + c)))];
const form = (text) => new URLSearchParams([["", text]]).toString().slice(1);

/** Null where the function throws, or gives a lone surrogate, which no Rust string holds. */
function expected(operation, input) {
  try {
    const output = operation(input);
    return output.isWellFormed() ? output : null;
  } catch {
    return null;
  }
}

for (const [command, style, operation] of [
  ["encode", "uri", encodeURI],
  ["encode", "component", encodeURIComponent],
  ["encode", "escape", escape],
  ["encode", "form", form],
  ["decode", "uri", decodeURI],
  ["decode", "component", decodeURIComponent],
  ["decode", "escape", unescape],
]) {
  const input = inputs.map((text) => JSON.stringify(text)).join("\n");
  const flags = [command, "--as", style, "--input", "json", "--format", "json"];
  const lines = spawnSync(process.argv[2], flags, { input, encoding: "utf8", maxBuffer: Infinity }).stdout.split("\n");
  inputs.forEach((text, index) => assert.equal(JSON.parse(lines[index]).output ?? null, expected(operation, text), `${command} ${style} ${text}`));
}
console.log(`${inputs.length} inputs agree with Node in each of 7 functions`);
