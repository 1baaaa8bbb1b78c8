import assert from "node:assert/strict";
import { test } from "node:test";

import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import fastUri from "fast-uri";
import Fastify from "fastify";
import { generateInputs, registerFormats, resolveReference, uriResolver } from "urigram";

const { parse, resolve, serialize } = uriResolver;
const INTEGER = { type: "integer" };

// Each has a schema's `$id`, a `$ref`, and the `$id` of the schema that it names.
for (const [baseId, reference, targetId] of [
  [undefined, "user", "user"],
  [undefined, "user#", "user#"],
  ["order", "user#/$defs/id", "user"],
  ["schemas/order.json", "../common/user.json#/$defs/id", "common/user.json"],
  ["order.json", "../user.json", "../user.json"],
  ["/schemas/order", "user", "/schemas/user"],
  ["https://a.example/b/order", "../user#/$defs/id", "https://a.example/user"],
  ["order", "HTTPS://A.example:443/%75ser#/$defs/id", "https://a.example/user"],
  ["order", "http://[::1]:8080/user#/$defs/id", "http://[::1]:8080/user"],
  ["urn:example:order", "urn:example:User#/$defs/id", "urn:example:User"],
  ["file:///c:/a/order.json", "user.json#/$defs/id", "file:///c:/a/user.json"],
]) {
  test(`Ajv resolves ${reference} in ${baseId}, as it does with fast-uri`, () => {
    for (const ajv of [new Ajv({ uriResolver }), new Ajv2020({ uriResolver }), new Ajv()]) {
      ajv.addSchema({ $id: targetId, $defs: { id: INTEGER }, ...INTEGER });
      const validate = ajv.compile({ $id: baseId, allOf: [{ $ref: reference }] });
      assert.deepEqual([validate(1), validate("a")], [true, false]);
    }
  });
}

test("Ajv finds a definition whose name is not encoded", () => {
  const names = [
    "List<T>",
    "Map[String]",
    "a b",
    "größe",
    "😀",
    "a|b",
    '"a"',
    "a#b",
    "a\\b",
    "{a}",
  ];
  for (const name of [...names, "token=[a]", "a:b@[c]", "http://a/[b]", "Page[User] b"]) {
    for (const $id of [undefined, "root", "https://a.example/root", "urn:example:root"]) {
      const $ref = `#/$defs/${name.replaceAll("/", "~1")}`;
      const validate = new Ajv({ uriResolver }).compile({ $id, $defs: { [name]: INTEGER }, $ref });
      assert.deepEqual([validate(1), validate("a")], [true, false], name);
    }
  }
});

test("Ajv finds anchors and nested identifiers, and reports a missing schema", () => {
  const $defs = { a: { $anchor: "a", ...INTEGER }, b: { $id: "é/b.json", $defs: { c: INTEGER } } };
  const compile = ($ref) =>
    new Ajv2020({ uriResolver, strict: false }).compile({ $id: "dir/root", $defs, $ref });
  for (const $ref of ["#a", "é/b.json#/$defs/c"]) assert.equal(compile($ref)("a"), false);
  assert.throws(() => compile("other#/a"), { missingSchema: "dir/other" });
});

test("Fastify resolves shared schemas", async () => {
  const ajv = { customOptions: { uriResolver }, plugins: [registerFormats] };
  await using server = Fastify({ ajv });
  const properties = { link: { type: "string", format: "uri" } };
  server.addSchema({ $id: "common", type: "object", properties });
  const body = { type: "object", properties: { url: { $ref: "common#/properties/link" } } };
  server.post("/", { schema: { body } }, async () => "");
  const post = async (url) =>
    (await server.inject({ method: "POST", url: "/", body: { url } })).statusCode;
  assert.deepEqual([await post("a:b"), await post("http://a:80x/")], [200, 400]);
});

test("two resolutions give the same target in either order", () => {
  const paths = ["", ".", "..", "a", "a/", "a/b", "../a", "../../a/", "./a:b", ".//a", "/", "/a/b"];
  const references = [
    ...paths,
    "/.//a",
    "a/..",
    "//h",
    "//h/a",
    "?q",
    "#f",
    "a?q#f",
    "s:a",
    "%2d/a",
  ];
  const root = "s://r/1/2/3/4/5/6?r";
  for (const base of references) {
    for (const reference of references) {
      const expected = resolveReference(resolveReference(root, base), reference);
      const actual = resolveReference(root, resolve(base, reference));
      assert.equal(actual, expected.replaceAll("%2d", "-"), `${base} ${reference}`);
    }
  }
});

test("parses and serialises as fast-uri does", () => {
  for (const text of ["", "a#", "HTTP://u@A:80/%7e/./b?c#d", "https://a", "../a b?c#/d<e>"]) {
    assert.equal(serialize(parse(text)), fastUri.serialize(fastUri.parse(text)), text);
  }
  const rootless = { scheme: "http", host: "a", path: "b.json" };
  assert.equal(serialize(rootless), fastUri.serialize(rootless));
  const expected = { scheme: "a", userinfo: undefined, host: "[::1]", port: 8, path: "/b%20c" };
  assert.deepEqual(parse("A://[::1]:08/b c#"), { ...expected, query: undefined, fragment: "" });
});

test("serialising is stable for any reference", () => {
  for (const text of generateInputs("URI-reference", { count: 2000 })) {
    const serialized = serialize(parse(text));
    assert.equal(serialize(parse(serialized)), serialized, text);
  }
});

test("encodes a bracket only outside an IP literal", () => {
  assert.equal(resolve("", "//[::1]/a[b]?c[]#[d]#"), "//[::1]/a%5Bb%5D?c%5B%5D#%5Bd%5D%23");
  assert.equal(resolve("", "Map[a]"), "Map%5Ba%5D");
  assert.equal(resolve("", "s:a?token=[b]"), "s:a?token=%5Bb%5D");
});

test("rejects a malformed authority, and a component that would become another", () => {
  assert.throws(() => resolve("a", "http://a:b/"), { code: "bad-port", argument: "reference" });
  assert.throws(() => serialize({ path: "a?b" }), { code: "bad-edit" });
  assert.throws(() => serialize("a"), TypeError);
});
