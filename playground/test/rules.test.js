import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  clickElement,
  clickText,
  getBox,
  getText,
  getTexts,
  getValue,
  pressKeys,
  fillField,
} from "./actions.js";
import { page, showPlayground } from "./browser.js";

describe("rule picker", () => {
  test("typing finds rules by name and by grammar", async () => {
    await showPlayground();
    await fillField("#rule", "urn");
    assert.equal((await getTexts("#rule-options strong"))[0], "namestring");
    await fillField("#rule", "IPv6");
    assert.match(await getText("#rule-options li"), /^IPv6address/);
    await pressKeys("Enter");
    assert.equal(await getValue("#rule"), "rfc3986:IPv6address");
    assert.match(await getText("#rule-panel pre"), /^IPv6address =/);
    assert.ok((await getBox("#rule-panel svg")).height > 100);
  });

  test("the arrow keys, Escape and the mouse work", async () => {
    await showPlayground({ rule: "rfc3986:URI" });
    await page.focus("#rule");
    await pressKeys("ArrowDown", "ArrowDown", "Enter");
    assert.equal(await getValue("#rule"), "rfc3986:hier-part");
    await fillField("#rule", "zzz");
    assert.equal(await getText("#rule-options"), "No rule matches.");
    await pressKeys("Escape");
    assert.equal(await getValue("#rule"), "rfc3986:hier-part");
    await clickElement("#rule");
    await clickElement("#rule-options li");
    assert.equal(await getText("#status"), "✓ Valid URI");
  });

  test("typing after a selection starts a new search", async () => {
    await showPlayground();
    await page.focus("#rule");
    for (const name of ["port", "fragment"]) {
      await page.keyboard.type(name);
      await pressKeys("Enter");
      assert.equal(await getValue("#rule"), `rfc3986:${name}`);
    }
    await clickElement("#rule");
    await page.keyboard.type("h16");
    assert.equal(await getValue("#rule"), "h16");
  });

  test("Tab selects the option that the user highlighted, and no other", async () => {
    await showPlayground({ rule: "dec-octet" });
    await clickElement("#rule");
    await pressKeys("Tab");
    assert.equal(await getValue("#rule"), "dec-octet");
    await fillField("#rule", "IPv6");
    await pressKeys("Tab");
    assert.equal(await getValue("#rule"), "rfc3986:IPv6address");
    assert.equal(await page.evaluate(() => document.activeElement.id), "base");
    await pressKeys("Shift+Tab", "ArrowDown", "ArrowDown", "Tab");
    assert.equal(await getValue("#rule"), "rfc3986:h16");
  });

  test("an example replaces the input", async () => {
    await showPlayground({ rule: "dec-octet" });
    await clickElement("#rule-panel .accepted button");
    assert.equal(await getText("#status"), "✓ Valid rfc3986:dec-octet");
    await clickElement("#rule-panel .rejected button");
    assert.match(await getText("#status"), /^✗ Invalid/);
  });
});

describe("test lines", () => {
  test("each line has a result, and a blank line has none", async () => {
    await showPlayground({ input: "a:b\r\n\n  \nhttp://u@a/\na b" });
    assert.deepEqual(await getTexts("#lines small"), ["1", "4", "5"]);
    assert.deepEqual(await getTexts("#lines strong"), ["✓", "!", "✗"]);
    await clickElement("#lines li:nth-child(2) button");
    assert.match(await getText("#status"), /http scheme rejects it/);
    await page.focus("#input");
    await pressKeys("Control+End");
    await page.waitForSelector("#status .invalid");
  });

  test("generated lines have the requested result", async () => {
    for (const state of [{}, { rule: "IPv4address" }, { abnf: 'a = 2*DIGIT / "(" a ")"' }]) {
      await showPlayground({ ...state, input: "" });
      await clickText("Generate valid lines");
      await clickText("Generate invalid lines");
      assert.match((await getTexts("#lines strong")).join(""), /^✓{5}[✗!]{5}$/);
    }
  });

  test("generated lines are realistic, and use each part of the rule", async () => {
    const generateLines = async (state) => {
      await showPlayground({ ...state, input: "" });
      await clickText("Generate valid lines");
      return (await getValue("#input")).split("\n");
    };
    await generateLines({ rule: "rfc3986:URI" });
    await clickElement("#lines button");
    assert.equal(
      (await getTexts("#parts small")).join(),
      "scheme,userinfo,host,port,path,query,fragment",
    );
    assert.match((await generateLines({ rule: "mailtoURI" }))[0], /^mailto:\w+@example\.com\?\w/);
    const lines = await generateLines({});
    assert.match(lines[0], /^https:\/\/www\.example\.com/);
    assert.ok(new Set(lines.map((line) => line.split(":")[0])).size >= 4);
  });

  test("generating for an incomplete grammar gives the cause", async () => {
    for (const abnf of ["a = missing", "a = <missing words>"]) {
      await showPlayground({ abnf, input: "x" });
      await clickText("Generate valid lines");
      assert.match(await getText("#rule-panel [role=status]"), /^Your ABNF .* line 1: \S/);
      assert.equal(await getValue("#input"), "x");
    }
  });
});
