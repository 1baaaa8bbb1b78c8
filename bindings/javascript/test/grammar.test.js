import assert from "node:assert/strict";
import { test } from "node:test";

import { isValid, ParseError } from "urigram";
import * as grammar from "urigram/grammar";

const { buildTree, checkGrammar, findError, findRule, generateExamples, loadGrammar } = grammar;

const LIST = `; Items in parentheses.
list = "(" [ item *( "," item ) ] ")"
item = 1*DIGIT / %x1F600 / list
`;

test("describes every built-in rule, with examples that agree with it", () => {
  const rules = grammar.listRules();
  assert.ok(rules.length > 250);
  for (const { name, validExamples, invalidExamples } of rules) {
    for (const text of validExamples) assert.equal(isValid(text, name), true, name);
    for (const text of invalidExamples)
      assert.ok(findError(text, name) instanceof ParseError, name);
  }
  const { name, section, abnf } = findRule("PORT");
  assert.deepEqual([name, section], ["rfc3986:port", "RFC 3986 section 3.2.3"]);
  assert.match(abnf, /^port += \*DIGIT/);
  assert.throws(() => findRule("no-such-rule"), RangeError);
});

test("finds components, a valid prefix and a completion", () => {
  assert.deepEqual(grammar.findComponents("😀@é", "iauthority"), [
    { name: "userinfo", start: 0, end: 2 },
    { name: "host", start: 3, end: 4 },
  ]);
  assert.equal(grammar.findValidPrefix("a:😀 b", "IRI"), 4);
  assert.equal(grammar.findValidPrefix("1:", "IRI"), null);
  assert.equal(grammar.completePrefix("http://[::", "URI"), "]");
  assert.equal(grammar.completePrefix("a: ", "URI"), null);
});

test("validates with a loaded rule, and builds its tree", () => {
  const [list, item] = structuredClone(loadGrammar(LIST, { name: "demo" }));
  assert.deepEqual([list.name, item.name], ["demo:list", "demo:item"]);
  assert.equal(findError("(1,(😀))", list), null);
  const { code, start, end, expected } = findError("(😀😀)", list);
  assert.deepEqual([code, start, end, expected.length > 0], ["unexpected", 3, 5, true]);
  assert.equal(findError("(1", list).code, "ends-early");
  assert.deepEqual(
    buildTree("(😀,2)", list).children.map((node) => [node.rule, node.start, node.end]),
    [
      ["demo:item", 1, 3],
      ["demo:item", 4, 5],
    ],
  );
});

test("builds a tree up to the depth limit, and rejects a deeper one", () => {
  const [list] = loadGrammar(LIST);
  const createNested = (depth) => "(".repeat(depth) + ")".repeat(depth);
  assert.equal(buildTree(createNested(499), list).end, 998);
  assert.throws(() => buildTree(createNested(5000), list), { code: "match-limit" });
});

test("imports built-in rules", () => {
  const abnf = 'server = host ":" port';
  assert.equal(findError("[::1]:80", loadGrammar(abnf, { imports: ["rfc3986"] })[0]), null);
  assert.throws(() => findError("a:80", loadGrammar(abnf)[0]), grammar.GrammarError);
});

test("reads values as bytes, unless the alphabet is Unicode", () => {
  const matches = (text, options) => !findError(text, loadGrammar("a = 2OCTET", options)[0]);
  assert.deepEqual([matches("é"), matches("éé")], [true, false]);
  assert.equal(matches("éé", { alphabet: "unicode" }), true);
  assert.throws(() => matches("é", { alphabet: "latin1" }), RangeError);
});

test("keeps each of many loaded grammars usable", () => {
  const rules = Array.from({ length: 50 }, (_, index) => loadGrammar(`a = "${index}"`)[0]);
  for (const [index, rule] of rules.entries()) assert.equal(findError(`${index}`, rule), null);
});

test("reports diagnostics with their locations", () => {
  const abnf = '; 😀\nscheme = "http" / "https"\nother = missing\n';
  const [warning, error] = checkGrammar(abnf);
  assert.deepEqual([warning.severity, warning.example], ["warning", "https"]);
  const { start, end, line } = error.location;
  assert.deepEqual([error.code, abnf.slice(start, end), line], ["undefined-rule", "missing", 3]);
  assert.throws(
    () => loadGrammar("a = ("),
    (thrown) => thrown.diagnostics[0].code === "abnf-syntax",
  );
});

test("generates valid and invalid examples", () => {
  for (const rule of ["URI", loadGrammar(LIST)[0]]) {
    for (const valid of [true, false]) {
      const examples = generateExamples(rule, { count: 30, seed: 7, valid });
      assert.equal(examples.length, 30);
      assert.deepEqual(generateExamples(rule, { count: 30, seed: 7, valid }), examples);
      for (const text of examples) assert.equal(findError(text, rule) === null, valid, text);
    }
  }
});

test("generates realistic examples", () => {
  assert.deepEqual(generateExamples("authority", { count: 1, realistic: true }), [
    "anna@www.example.com:8080",
  ]);
});

test("renders a diagram in which a literal stays text", () => {
  assert.match(grammar.renderDiagram("URI"), /^<svg.*hier-part/s);
  assert.match(grammar.renderDiagram(loadGrammar('a = "<script>"')[0]), /&lt;script&gt;/);
});
