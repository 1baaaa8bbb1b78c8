import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  clickElement,
  clickText,
  countElements,
  getBox,
  getText,
  getTexts,
  getValue,
  pressKeys,
  fillField,
  waitForFragment,
  waitForText,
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
});

describe("custom ABNF", () => {
  test("the editor opens with a working sample, and closes", async () => {
    // A page that is reused remembers the editor's last text.
    await page.goto("about:blank");
    await showPlayground();
    await clickElement("#toggle-editor");
    assert.deepEqual(await getTexts("#lines strong"), ["✓", "✗"]);
    assert.equal(await getText("#abnf-diagnostics"), "");
    assert.equal(await countElements("#rule-panel svg"), 4);
    assert.equal(await countElements("main a[*|href^=custom]"), 0);
    await clickElement("#toggle-editor");
    assert.equal(await getText("#status"), "✓ Valid URI");
  });

  test("an edit updates the result, the tree, the diagram and the URL", async () => {
    await showPlayground({ abnf: 'a = "x"', input: "(1,(2))" });
    await fillField("#abnf", 'list = "(" item *( "," item ) ")"\nitem = 1*DIGIT / list');
    await waitForText("✓ Valid custom:list");
    assert.deepEqual(await getTexts("#tree code"), ["(1,(2))", "1", "(2)", "(2)", "2"]);
    assert.match((await getTexts("#rule-panel svg"))[0], /item/);
    await waitForFragment("abnf=list");
    await fillField("#rule", "item");
    await pressKeys("Enter");
    assert.equal(await getText("#status"), "✓ Valid custom:item");
  });

  test("an error has a position that can be selected", async () => {
    await showPlayground({ abnf: 'a = "x"\nb = missing', rule: "custom:b" });
    assert.match(await getText("#abnf-diagnostics"), /Error: .*missing/);
    assert.match(await getText("#status"), /ABNF/);
    await clickText("Line 2, column 5");
    const getSelection = ({ value, selectionStart, selectionEnd }) =>
      value.slice(selectionStart, selectionEnd);
    assert.equal(await page.$eval("#abnf", getSelection), "missing");
  });

  test("a syntax error replaces the results", async () => {
    await showPlayground({ abnf: 'a = ( "x"', input: "x" });
    assert.match(await getText("#abnf-diagnostics"), /^Error: /);
    assert.equal(await getText("#status"), "Your ABNF has no usable rule yet.");
  });
});
