import assert from "node:assert/strict";
import { test } from "node:test";

import {
  buildTree,
  computeEquivalenceKey,
  expandTemplate,
  extractUris,
  generateInputs,
  isEquivalent,
  isValid,
  maskSecrets,
  matchTemplate,
  normalizeUri,
  relativizeUri,
  repairUri,
  resolveReference,
} from "urigram";

test("resolves a reference, and names the argument that is invalid", () => {
  assert.equal(resolveReference("http://a/b/c/d;p?q", "../g"), "http://a/b/g");
  assert.equal(resolveReference("http://a/é/", "ü", { iri: true }), "http://a/é/ü");
  assert.throws(() => resolveReference("/a", "b"), { name: "ParseError", argument: "base" });
  assert.throws(() => resolveReference("http://a/", "b c"), {
    argument: "reference",
    fix: "b%20c",
  });
});

test("normalises at each level", () => {
  assert.equal(normalizeUri("HTTP://A:80/%7e/./b"), "http://a:80/~/b");
  assert.equal(normalizeUri("HTTP://A:80", { level: "scheme" }), "http://a/");
  assert.equal(normalizeUri("HTTP://a/é", { iri: true }), "http://a/é");
  assert.throws(() => normalizeUri("a:", { level: "full" }), RangeError);
});

test("repairs only text that has one reading", () => {
  assert.equal(repairUri(" http://a/é b "), "http://a/%C3%A9%20b");
  assert.equal(repairUri("http://a/é b", { iri: true }), "http://a/é%20b");
  assert.throws(() => repairUri("http://good.example\\@evil.example/"), { fix: null });
});

test("extracts links with ranges that index the text", () => {
  const text = "😀 See https://a.example/x, é and https://b.example/?a[]=1.";
  const links = extractUris(text);
  assert.deepEqual(
    links.map((link) => [link.text, text.slice(link.start, link.end), link.valid]),
    [
      ["https://a.example/x", "https://a.example/x", true],
      ["https://b.example/?a[]=1", "https://b.example/?a[]=1", false],
    ],
  );
});

test("builds a tree with ranges that index the text", () => {
  const text = "😀@é:80";
  const { rule, children } = buildTree(text, "iauthority");
  assert.equal(rule, "rfc3987:iauthority");
  assert.deepEqual(
    children.map(({ start, end }) => text.slice(start, end)),
    ["😀", "é", "80"],
  );
  assert.throws(() => buildTree("a".repeat(2 ** 20 + 1), "path"), { code: "too-long" });
});

test("masks secrets in invalid text", () => {
  assert.equal(maskSecrets("https://a/b c?token=1"), "https://a/b c?token=***");
});

test("expands a template with each type of value", () => {
  const variables = { a: "é /", b: 1.5, c: 2n ** 64n, d: true, e: null, list: ["x", null, 2] };
  assert.equal(
    expandTemplate("{a,b,c,d,e}{/list*}", variables),
    "%C3%A9%20%2F,1.5,18446744073709551616,true/x/2",
  );
  const pairs = new Map().set("2", "b").set("1", "a");
  assert.equal(expandTemplate("{?pairs*}", new Map([["pairs", pairs]])), "?2=b&1=a");
  assert.equal(expandTemplate("{?pairs*}{toString}", { pairs: { k: "v", u: undefined } }), "?k=v");
});

test("rejects an invalid template or value", () => {
  assert.throws(() => expandTemplate("/😀{a-b}", {}), { argument: "template", offset: 5 });
  assert.throws(() => expandTemplate("{a:1}", { a: ["x"] }), { name: "ParseError" });
  for (const a of [[[1]], { b: {} }, new Date(), new Set(), () => 1, Symbol()]) {
    assert.throws(() => expandTemplate("{a}", { a }), TypeError);
  }
  for (const a of [NaN, Infinity, 2 ** 53]) {
    assert.throws(() => expandTemplate("{a}", { a }), RangeError);
  }
});

test("expands a number in decimal form", () => {
  assert.equal(expandTemplate("{a}", { a: [1e-7, -2.5e-10, -0] }), "0.0000001,-0.00000000025,0");
});

test("matches a template", () => {
  const template = "/users/{id}{/path*}{?filter*}";
  const variables = { id: "é /", path: ["a", "😀"], filter: { page: "2", sort: "a b" } };
  assert.deepEqual(matchTemplate(template, expandTemplate(template, variables)), variables);
  assert.equal(matchTemplate(template, "/groups/1"), null);
  assert.deepEqual(Object.entries(matchTemplate("{__proto__}", "a")), [["__proto__", "a"]]);
  assert.throws(() => matchTemplate("{", ""), { argument: "template" });
});

test("keeps every matched pair, in order", () => {
  for (const text of ["?k=x&k=y", "?2=x&1=y", "?k=x&4294967294=y"]) {
    const variables = matchTemplate("{?a*}", text);
    assert.deepEqual(variables, { a: [...new URLSearchParams(text)] });
    assert.equal(expandTemplate("{?a*}", variables), text);
  }
  for (const text of ["?1=x&2=y&k=z", "?k=x&01=y&4294967295=z&-1=z"]) {
    const { a } = matchTemplate("{?a*}", text);
    assert.deepEqual(Object.entries(a), [...new URLSearchParams(text)]);
  }
});

test("relativises a target", () => {
  assert.equal(relativizeUri("http://a/b/c/d", "http://a/b/c/e?f"), "e?f");
  assert.equal(relativizeUri("http://a/😀/b", "http://a/😀/é", { iri: true }), "é");
  assert.throws(() => relativizeUri("http://a/", "b"), { argument: "target" });
});

test("compares by equivalence, directly and through keys", () => {
  for (const [first, second, expected] of [
    ["HTTP://A:80", "http://a/", true],
    ["tel:+1-201-555", "tel:+1201555", true],
    ["http://a/b", "http://a/B", false],
  ]) {
    assert.equal(isEquivalent(first, second), expected);
    assert.equal(computeEquivalenceKey(first) === computeEquivalenceKey(second), expected);
  }
  assert.throws(() => isEquivalent("a:", "a: "), { argument: "second" });
});

test("generates inputs for a rule and for the default validation", () => {
  for (const rule of [null, "IPv6address"]) {
    for (const valid of [true, false]) {
      const inputs = generateInputs(rule, { count: 30, seed: 7, valid });
      assert.deepEqual(
        inputs.map((text) => isValid(text, rule)),
        Array(30).fill(valid),
      );
      assert.deepEqual(generateInputs({ rule, count: 30, seed: 7, valid }), inputs);
    }
  }
  assert.equal(generateInputs().length, 20);
  assert.throws(() => generateInputs("no-such-rule"), RangeError);
});

test("a large tree is plain data, like a small one", () => {
  const {
    children: [character],
  } = buildTree("a", "segment");
  const shiftNode = (node, offset) => ({
    ...node,
    start: offset,
    end: offset + 1,
    children: node.children.map((child) => shiftNode(child, offset)),
  });
  const children = Array.from({ length: 5000 }, (_, offset) => shiftNode(character, offset));
  const expected = { rule: "rfc3986:segment", start: 0, end: 5000, isCharacter: false, children };
  const tree = buildTree("a".repeat(5000), "segment");
  buildTree("b/".repeat(5000), "path");
  for (const actual of [tree, structuredClone(tree), JSON.parse(JSON.stringify(tree))]) {
    assert.deepEqual(actual, expected);
  }
  assert.equal(tree.children, tree.children);
});
