import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import Ajv from "ajv";
import addFormats from "ajv-formats";
import { expandTemplate, generateInputs, ParseError } from "urigram";
import { registerFormats } from "urigram/formats";
import { isValid } from "urigram/validate";

const suites = process.env.URIGRAM_SUITES;
const skip = !suites && "URIGRAM_SUITES is not set";

const ajv = addFormats(new Ajv());
registerFormats(ajv);
const checkFormat = (format, data) => ajv.validate({ type: "string", format }, data);

for (const [format, valid, invalid] of [
  ["uri", "http://user@a/", "http://a:b/"],
  ["uri-reference", "../a", "1:a"],
  ["iri", "http://é/", "/é"],
  ["iri-reference", "/é", "/é\ud800"],
  ["uri-template", "/{a.b}", "/{a"],
]) {
  test(`Ajv validates the format ${format}`, () => {
    assert.equal(checkFormat(format, valid), true);
    assert.equal(checkFormat(format, invalid), false);
  });
}

test("the format uri-template accepts the operators that expandTemplate does", () => {
  assert.equal(checkFormat("uri-template", "{=a}"), false);
  for (let code = 0; code < 128; code++) {
    const template = `/={a,b}{${String.fromCharCode(code)}c}`;
    const expand = () => expandTemplate(template, {});
    if (checkFormat("uri-template", template)) assert.doesNotThrow(expand, template);
    else assert.throws(expand, ParseError, template);
  }
});

test("each format agrees with its rule", () => {
  const inputs = [true, false].flatMap((valid) =>
    generateInputs("IRI-reference", { count: 1000, valid }),
  );
  for (const rule of ["URI", "URI-reference", "IRI", "IRI-reference"]) {
    for (const text of inputs)
      assert.equal(checkFormat(rule.toLowerCase(), text), isValid(text, rule), text);
  }
});

test("a format ignores a value that is not a string", () => {
  assert.equal(ajv.validate({ type: "number", format: "uri" }, 1), true);
});

test("Ajv passes the cases of the JSON Schema test suite", { skip }, () => {
  const lines = readFileSync(`${suites}/json-schema.jsonl`, "utf8").trim().split("\n");
  let formatCaseCount = 0;
  for (const { rule, input, expect } of lines.map((line) => JSON.parse(line))) {
    assert.equal(isValid(input, rule), expect, input);
    const format = rule.split(":")[1].toLowerCase();
    if (format.endsWith("address")) continue;
    assert.equal(checkFormat(format, input), expect, input);
    formatCaseCount++;
  }
  assert.ok(formatCaseCount > 0);
});

for (const name of ["spec-examples", "spec-examples-by-section", "negative-tests"]) {
  test(`templates pass the cases of ${name}`, { skip }, () => {
    const groups = JSON.parse(readFileSync(`${suites}/uritemplate/${name}.json`, "utf8"));
    for (const { variables, testcases } of Object.values(groups)) {
      for (const [template, expected] of testcases) {
        if (expected === false) {
          assert.throws(() => expandTemplate(template, variables), ParseError, template);
        } else {
          assert.ok([expected].flat().includes(expandTemplate(template, variables)), template);
          assert.equal(checkFormat("uri-template", template), true, template);
        }
      }
    }
  });
}
