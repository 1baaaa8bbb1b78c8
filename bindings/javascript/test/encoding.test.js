import assert from "node:assert/strict";
import { test } from "node:test";

import { convertUri, decodeComponent, decodePairs, encodeComponent, encodePairs } from "urigram";

const TEXT = `\ufeff${String.fromCharCode(...Array(256).keys())}語😀`;

test("encodes and decodes as the built-in functions do", () => {
  for (const [kind, encode, decode] of [
    [undefined, encodeURIComponent, decodeURIComponent],
    ["uri", encodeURI, decodeURI],
    ["escape", escape, unescape],
  ]) {
    assert.equal(encodeComponent(TEXT, kind), encode(TEXT));
    assert.equal(decodeComponent(encode(TEXT), kind), decode(encode(TEXT)));
  }
  assert.equal(encodeComponent("a/b c", "path"), "a/b%20c");
  assert.equal(decodeComponent("é"), "é");
});

test("encodes and decodes pairs as URLSearchParams does", () => {
  const pairs = [
    [TEXT, "a b"],
    ["", ""],
  ];
  const expected = new URLSearchParams(pairs).toString();
  assert.equal(encodePairs(pairs), expected);
  assert.deepEqual(decodePairs(expected), pairs);
  assert.equal(encodePairs({ a: Array(100_000).fill(1) }).length, 399_999);
});

test("rejects an invalid escape or kind", () => {
  assert.throws(() => decodeComponent("😀%4"), { code: "bad-escape", offset: 2 });
  assert.throws(() => encodeComponent("a", "url"), { name: "RangeError", message: /segment/ });
});

test("converts between URIs and IRIs", () => {
  const iri = "http://bücher.example/é";
  assert.equal(convertUri(iri, "uri"), "http://b%C3%BCcher.example/%C3%A9");
  assert.equal(convertUri(iri, "punycode"), "http://xn--bcher-kva.example/%C3%A9");
  assert.equal(convertUri(convertUri(iri, "uri"), "iri"), iri);
  assert.equal(convertUri(convertUri(iri, "punycode"), "unicode"), iri);
  assert.throws(() => convertUri(iri, "url"), RangeError);
});
