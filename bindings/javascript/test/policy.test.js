import assert from "node:assert/strict";
import { test } from "node:test";

import { Policy } from "urigram";

test("applies each option", () => {
  const policy = new Policy({
    allowSchemes: ["https"],
    allowHosts: ["*.example.com"],
    denyHosts: ["admin.example.com"],
    allowPorts: [443],
    maxLength: 40,
  });
  assert.equal(policy.parseUri("https://API.example.com/v1").path, "/v1");
  for (const [text, code] of [
    ["http://api.example.com/", "scheme-not-allowed"],
    ["https://example.org/", "host-not-allowed"],
    ["https://%61dmin.example.com/", "host-not-allowed"],
    ["https://api.example.com:22/", "port-not-allowed"],
    [`https://api.example.com/${"a".repeat(20)}`, "too-long"],
  ]) {
    assert.equal(policy.allowsUri(text), false);
    assert.throws(() => policy.parseUri(text), { name: "ParseError", code, fix: null });
  }
});

test("requires a public host and a public address", () => {
  const policy = new Policy({ requirePublicHost: true });
  assert.throws(() => policy.parseUri("http://localhost/"), { code: "host-not-public" });
  assert.equal(policy.allowsAddress("10.0.0.8"), false);
  assert.equal(policy.allowsAddress("::ffff:127.0.0.1"), false);
  assert.equal(policy.allowsAddress("1.2.3.4"), true);
  assert.throws(() => policy.allowsAddress("example.com"), { argument: "address" });
});

test("offers only a fix that the policy allows", () => {
  const policy = new Policy({ allowHosts: ["a.example"] });
  assert.throws(() => policy.parseUri("http://a.example/b c"), { fix: "http://a.example/b%20c" });
  assert.throws(() => policy.parseUri("http://b.example/b c"), { fix: null });
});

test("allows nothing with an empty list", () => {
  assert.equal(new Policy().allowsUri("http://a.example/"), true);
  assert.equal(new Policy({ allowHosts: [] }).allowsUri("http://a.example/"), false);
});

test("rejects an invalid option", () => {
  assert.throws(() => new Policy({ denyHosts: ["a", "*a"] }), { argument: "denyHosts[1]" });
  assert.throws(() => new Policy({ allowHost: ["a"] }), /unknown option "allowHost"/);
  assert.throws(() => new Policy({ allowHosts: "a" }), TypeError);
  assert.throws(() => new Policy({ requirePublicHost: "yes" }), TypeError);
  assert.throws(() => new Policy({ allowPorts: [65536] }), RangeError);
});

test("keeps its rules after many other policies are created", () => {
  const policies = Array.from({ length: 100 }, (_, i) => new Policy({ allowHosts: [`h${i}.com`] }));
  for (const [index, policy] of policies.entries()) {
    assert.equal(policy.allowsUri(`http://h${index}.com/`), true);
    assert.equal(policy.allowsUri(`http://h${index + 1}.com/`), false);
  }
});

test("accepts IRIs and userinfo only if an option says so", () => {
  for (const [option, text] of [
    ["allowIris", "https://bücher.example/é"],
    ["allowUserinfo", "https://anna@xn--bcher-kva.example/"],
  ]) {
    const allowHosts = ["xn--bcher-kva.example"];
    assert.equal(new Policy({ allowHosts }).allowsUri(text), false);
    const uri = new Policy({ allowHosts, [option]: true }).parseUri(text);
    assert.deepEqual([uri.text, uri.specification], [text, "RFC 9110"]);
    assert.equal(new Policy({ allowHosts: [], [option]: true }).allowsUri(text), false);
  }
});
