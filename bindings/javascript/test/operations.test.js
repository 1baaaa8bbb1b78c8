import assert from "node:assert/strict";
import { test } from "node:test";

import {
  buildTree,
  expandTemplate,
  extractUris,
  maskSecrets,
  normalizeUri,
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
