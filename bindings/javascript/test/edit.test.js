import assert from "node:assert/strict";
import { test } from "node:test";

import { buildUri, editUri, parseIri, parseReference, parseUri } from "urigram";

const TEXT = "s://u:p@h:1/a/b?x=1&a=2#f";

for (const [options, expected] of [
  [{ scheme: "t" }, "t://u:p@h:1/a/b?x=1&a=2#f"],
  [{ userinfo: "%:/" }, "s://%25:%2F@h:1/a/b?x=1&a=2#f"],
  [{ user: "a:b" }, "s://a%3Ab:p@h:1/a/b?x=1&a=2#f"],
  [{ password: "@" }, "s://u:%40@h:1/a/b?x=1&a=2#f"],
  [{ host: "::1" }, "s://u:p@[::1]:1/a/b?x=1&a=2#f"],
  [{ port: 0 }, "s://u:p@h:0/a/b?x=1&a=2#f"],
  [{ path: "/%/?" }, "s://u:p@h:1/%25/%3F?x=1&a=2#f"],
  [{ query: "%=#" }, "s://u:p@h:1/a/b?%25=%23#f"],
  [{ fragment: "%" }, "s://u:p@h:1/a/b?x=1&a=2#%25"],
  [{ encodedUserinfo: "%41" }, "s://%41@h:1/a/b?x=1&a=2#f"],
  [{ encodedHost: "%41" }, "s://u:p@%41:1/a/b?x=1&a=2#f"],
  [{ encodedPath: "/%41" }, "s://u:p@h:1/%41?x=1&a=2#f"],
  [{ encodedQuery: "%41" }, "s://u:p@h:1/a/b?%41#f"],
  [{ encodedFragment: "é", iri: true }, "s://u:p@h:1/a/b?x=1&a=2#é"],
  [{ segments: ["c/d", 7] }, "s://u:p@h:1/c%2Fd/7?x=1&a=2#f"],
  [{ appendSegments: ["😀", "é"] }, "s://u:p@h:1/a/b/%F0%9F%98%80/%C3%A9?x=1&a=2#f"],
  [{ queryPairs: { b: ["&", true], c: null } }, "s://u:p@h:1/a/b?b=%26&b=true#f"],
  [{ removePairs: ["x", "*"] }, "s://u:p@h:1/a/b?a=2#f"],
  [{ removePairsMatching: ["*"] }, "s://u:p@h:1/a/b#f"],
  [{ setPairs: { x: null, a: undefined } }, "s://u:p@h:1/a/b?a=2#f"],
  [{ setPairs: { x: [] }, removePairs: ["a"] }, "s://u:p@h:1/a/b#f"],
  [{ setPairs: new Map([["x", 1e-7]]) }, "s://u:p@h:1/a/b?x=0.0000001&a=2#f"],
  [{ appendPairs: new URLSearchParams("x=3") }, "s://u:p@h:1/a/b?x=1&a=2&x=3#f"],
  [{ sortQuery: true }, "s://u:p@h:1/a/b?a=2&x=1#f"],
  [{ user: null, port: null, query: null, fragment: null, host: undefined }, "s://h/a/b"],
]) {
  test(`edits ${Object.keys(options)}`, () => assert.equal(editUri(TEXT, options), expected));
}

test("builds a URI whose decoded parts are the options", () => {
  const parts = {
    user: "é:@",
    password: "😀/%",
    segments: ["a/b", "", "語"],
    queryPairs: [
      ["😀", "a&b=c+d e"],
      ["", "é"],
    ],
  };
  const uri = parseUri(buildUri({ scheme: "s", host: "Example.com", port: 8, ...parts }));
  for (const [name, expected] of Object.entries(parts)) assert.deepEqual(uri[name], expected);
  assert.deepEqual([uri.portNumber, uri.canonicalHost], [8, "example.com"]);
  assert.equal(buildUri({ path: "a b" }), "a%20b");
});

test("decodes absent and international parts", () => {
  const { user, password, portNumber, canonicalHost, queryPairs } = parseReference("a");
  assert.deepEqual([user, password, portNumber, canonicalHost], [null, null, null, null]);
  assert.deepEqual(queryPairs, []);
  const iri = parseIri("http://Bücher.example:/?é=a+b");
  assert.deepEqual([iri.canonicalHost, iri.portNumber], ["xn--bcher-kva.example", null]);
  assert.deepEqual(iri.queryPairs, [["é", "a b"]]);
});

test("rejects a part that has no decoded form", () => {
  assert.throws(() => parseIri("a:/😀/%FF").segments, { code: "bad-escape", offset: 6 });
  assert.throws(() => parseReference("//a:65536").portNumber, { code: "port-too-large" });
});

test("takes pairs from an iterator that calls the package", () => {
  const links = ["a:b", "c:d"].values().map((text) => [parseUri(text).scheme, parseUri(text)]);
  assert.equal(buildUri({ path: "/", queryPairs: links }), "/?a=a:b&c=c:d");
});

test("takes more pairs than a call has arguments", () => {
  const queryPairs = Array.from({ length: 100_000 }, (_, index) => ["a", String(index)]);
  assert.deepEqual(parseReference(buildUri({ queryPairs })).queryPairs, queryPairs);
});

test("rejects an invalid option or result", () => {
  assert.throws(() => editUri(TEXT, { hostname: "a" }), /unknown option "hostname"/);
  for (const options of [undefined, { port: "1" }, { segments: [null] }, { queryPairs: "a=b" }]) {
    assert.throws(() => editUri(TEXT, options), TypeError);
  }
  assert.throws(() => editUri(TEXT, { queryPairs: ["ab"] }), TypeError);
  assert.throws(() => editUri(TEXT, { port: 65536 }), RangeError);
  assert.throws(() => editUri("http://a/", { host: null }), { code: "bad-edit" });
  // Together, these two would be one character.
  assert.throws(() => buildUri({ path: "\ud83d", query: "\ude00" }), { code: "not-utf8" });
});
