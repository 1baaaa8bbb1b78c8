import assert from "node:assert/strict";
import { test } from "node:test";

import * as urigram from "urigram";
import { formats } from "urigram/formats";
import * as grammar from "urigram/grammar";
import * as validate from "urigram/validate";

const policy = new urigram.Policy();

const PREDICATES = [
  (text) => urigram.isValid(text),
  (text) => urigram.isValid(text, "IRI"),
  (text) => urigram.isValidIri(text),
  (text) => policy.allowsUri(text),
  (text) => urigram.formats.iri(text),
];

const OPERATIONS = [
  (text) => urigram.parseUri(text),
  (text) => urigram.parseIri(text),
  (text) => urigram.parseReference(text, { iri: true }),
  (text) => urigram.resolveReference(text, "a", { iri: true }),
  (text) => urigram.resolveReference("a:b", text, { iri: true }),
  (text) => urigram.normalizeUri(text, { iri: true, level: "scheme" }),
  (text) => urigram.repairUri(text),
  (text) => urigram.extractUris(text),
  (text) => urigram.maskSecrets(text),
  (text) => urigram.buildTree(text, "IRI"),
  (text) => urigram.expandTemplate(text, { a: "b" }),
  (text) => urigram.matchTemplate("{+a}", text),
  (text) => urigram.editUri(text, { appendSegments: ["é"], iri: true }),
  (text) => urigram.encodeComponent(text),
  (text) => urigram.decodeComponent(text),
  (text) => urigram.decodePairs(text),
  (text) => urigram.convertUri(text, "punycode"),
  (text) => urigram.relativizeUri("a:b", text, { iri: true }),
  (text) => urigram.isEquivalent("a:é", text, { iri: true }),
  (text) => urigram.computeEquivalenceKey(text),
  (text) => urigram.uriResolver.parse(text),
  (text) => urigram.uriResolver.resolve("a/b", text),
  (text) => policy.parseUri(text),
  (text) => grammar.findComponents(text, "IRI-reference"),
  (text) => grammar.completePrefix(text, "URI"),
];

test("a value that is not a string is a TypeError", () => {
  for (const call of [...PREDICATES, ...OPERATIONS]) {
    for (const value of [undefined, null, 1, ["a:"], new URL("a:"), Buffer.from("a:")]) {
      assert.throws(() => call(value), TypeError, String(call));
    }
  }
  assert.throws(() => urigram.isValid("a:", true), TypeError);
  assert.throws(() => urigram.buildTree("a:"), TypeError);
  assert.throws(() => urigram.repairUri("a:", { iri: 1 }), TypeError);
  assert.throws(() => urigram.parseReference("a:", true), TypeError);
  assert.throws(() => urigram.registerFormats({}), TypeError);
  assert.throws(() => grammar.renderDiagram(1), TypeError);
  assert.throws(() => grammar.checkGrammar(null), TypeError);
});

test("a Uri stands for its text", () => {
  const uri = urigram.parseUri("http://a.example/%7e?b");
  const calls = [validate.isValid, formats.uri, (a) => urigram.expandTemplate("{a}", { a })];
  for (const call of [...PREDICATES, ...OPERATIONS, ...calls]) {
    assert.deepEqual(call(uri), call(uri.text), String(call));
  }
});

test("a function of one text is a callback of map and filter", () => {
  const texts = ["HTTP://a/%7e", "a:b", "a:c"];
  assert.deepEqual(["a b", ...texts].filter(urigram.isValid), texts);
  for (const name of [
    "isValid",
    "isValidIri",
    "findError",
    "parseUri",
    "parseIri",
    "parseReference",
    "normalizeUri",
    "repairUri",
    "computeEquivalenceKey",
    "encodeComponent",
    "decodeComponent",
    "maskSecrets",
  ]) {
    const call = urigram[name];
    const expected = texts.map((text) => call(text));
    assert.deepEqual(texts.map(call), expected, name);
    assert.deepEqual(texts.values().map(call).toArray(), expected, name);
  }
  assert.deepEqual(["b", "c"].map(urigram.resolveReference.bind(null, "a:")), texts.slice(1));
});

test("a lone surrogate is invalid", () => {
  for (const text of ["a:😀\ud83d", "a:😀\ude00b"]) {
    for (const call of PREDICATES) assert.equal(call(text), false);
    for (const call of [...OPERATIONS, (a) => urigram.expandTemplate("{a}", { a })]) {
      assert.throws(() => call(text), { code: "not-utf8", offset: 4, fix: null }, String(call));
    }
  }
});

test("text above the length limit is invalid, and text at the limit is valid", () => {
  const text = "a:".padEnd(2 ** 26, "b");
  assert.equal(urigram.parseUri(text).path.length, 2 ** 26 - 2);
  for (const call of PREDICATES) assert.equal(call(`${text}b`), false);
  for (const call of OPERATIONS) assert.throws(() => call(`${text}b`), { code: "too-long" });
});

test("random text gives a result, or a ParseError with offsets inside it", () => {
  const pieces =
    "http://,mailto:,data:,tel:+,urn:,file:///,{a},:,/,?,#,@,[,],%,%41,a,1,é,😀, ,\0,=";
  const alphabet = pieces.split(",");
  let state = 1;
  const pickPiece = () => alphabet[(state = (state * 48271) % 0x7fffffff) % alphabet.length];
  for (let index = 0; index < 1500; index++) {
    const text = Array.from({ length: index % 9 }, pickPiece).join("");
    assert.equal(urigram.isValid(text), urigram.findError(text) === null, text);
    for (const call of OPERATIONS) {
      try {
        call(text);
      } catch (error) {
        assert.ok(error instanceof urigram.ParseError, `${call} on ${text}: ${error.cause}`);
        assert.ok(error.start <= error.end && error.end <= text.length, text);
        assert.ok(text.slice(0, error.offset).isWellFormed(), text);
      }
    }
  }
});
