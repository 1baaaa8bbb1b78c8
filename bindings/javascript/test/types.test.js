// Compares the published union types with the library.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as urigram from "urigram";
import * as grammar from "urigram/grammar";

function readUnion(file, name) {
  const source = readFileSync(new URL(file, import.meta.resolve("urigram")), "utf8");
  const [, members] = source.match(new RegExp(`type ${name} =([^;]+);`));
  return members.match(/"[^"]+"/g).map((member) => JSON.parse(member));
}

test("RuleName has every rule, and only rules", () => {
  const names = readUnion("names.d.ts", "RuleName");
  for (const { name } of grammar.listRules()) assert.ok(names.includes(name), name);
  for (const name of names) assert.doesNotThrow(() => urigram.isValid("", name), name);
});

test("ErrorCode has the code of each generated error", () => {
  const codes = new Set(readUnion("names.d.ts", "ErrorCode"));
  const inputs = grammar
    .listSchemes()
    .flatMap(({ rule }) => (rule ? grammar.generateExamples(rule, { count: 100 }) : []))
    .concat(urigram.generateInputs({ count: 3000, valid: false }));
  const actual = new Set(inputs.flatMap((text) => urigram.findError(text)?.code ?? []));
  assert.ok(actual.size > 25 && actual.has("bad-latitude"), String([...actual]));
  for (const code of ["match-limit", "prose-value", "bad-edit", "host-not-public"])
    actual.add(code);
  assert.deepEqual(actual.difference(codes), new Set());
});

for (const [name, call] of [
  ["ComponentKind", urigram.encodeComponent],
  ["Conversion", urigram.convertUri],
]) {
  test(`${name} has the values that the library lists`, () => {
    const message = new RegExp(`one of ${readUnion("encoding.d.ts", name).join(", ")}$`);
    assert.throws(() => call("a", "?"), { message });
  });
}
