import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import {
  clickElement,
  clickText,
  countElements,
  fillField,
  getProperty,
  getText,
  getTexts,
  getValue,
  pressKeys,
  reloadPlayground,
  waitForFragment,
  waitForText,
} from "./actions.js";
import { page, showPlayground } from "./browser.js";

/** The text of a published RFC, which is not part of the repository. */
const RFC_9110 = new URL("../../../shared/rfc/rfc9110.txt", import.meta.url);
/** An invented RFC, with prose, a page break, and two grammars that both define `unit`. */
const RFC_TEXT = `
Network Working Group                                       Example Inc.
Request for Comments: 0                                     January 2024

                          Lengths and Weights

1.  Introduction

${"   This document defines two kinds of measure, for use in tests.\n".repeat(80)}
2.  Lengths

      length  = amount unit
      amount  = 1*DIGIT

Example                       Informational                     [Page 1]
\f
RFC 0                      Lengths and Weights              January 2024

      unit    = "m" / "km"

Appendix A.  Weights

   A weight has other units, as follows.

      weight  = grams unit
      grams   = 1*DIGIT
      unit    = "g" / "kg" / "kgf" / unknown
`;

/** Inserts `text` in one step, as a paste does. `fillField` takes a step for each line. */
const pasteGrammar = (text) =>
  page.$eval(
    "#abnf",
    (field, value) => {
      field.value = value;
      field.dispatchEvent(new Event("input"));
    },
    text,
  );

describe("custom ABNF", () => {
  test("the editor opens with a working sample, and closes", async () => {
    await showPlayground();
    // The tab remembers the editor's last text.
    await page.evaluate(() => sessionStorage.clear());
    await reloadPlayground();
    await clickElement("#toggle-editor");
    assert.deepEqual(await getTexts("#lines strong"), ["✓", "✗"]);
    assert.equal(await getText("#abnf-diagnostics"), "");
    assert.equal(await countElements("#rule-panel svg"), 4);
    assert.equal(await countElements("main a[*|href^=custom]"), 0);
    await clickElement("#toggle-editor");
    assert.equal(await getText("#status"), "✓ Valid URI");
  });

  test("a closed editor keeps its grammar over a reload, but not in the link", async () => {
    await showPlayground({ abnf: 'a = "x"' });
    await fillField("#abnf", 'mine = "y"');
    await clickElement("#toggle-editor");
    await reloadPlayground();
    assert.doesNotMatch(page.url(), /mine/);
    await clickElement("#toggle-editor");
    assert.equal(await getValue("#abnf"), 'mine = "y"');
  });

  test("an input that needs a prose value is undecided", async () => {
    await showPlayground({ abnf: 'a = "x" / "y" <any colour>', input: "yred\nx\nz" });
    assert.deepEqual(await getTexts("#lines strong"), ["?", "✓", "✗"]);
    assert.match(await getText("#status"), /^\? Undecided/);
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

describe("a whole RFC as the grammar", () => {
  test("each section has its own rules, and no rule links to a page", async () => {
    await showPlayground({ abnf: 'a = "x"', input: "5km" });
    await pasteGrammar(RFC_TEXT);
    await waitForText("✓ Valid custom:length");
    assert.deepEqual(await getTexts("#tree code"), ["5km", "5", "km"]);
    await fillField("#rule", "weight");
    await pressKeys("Enter");
    assert.match(await getText("#status"), /^Your ABNF .*unknown/);
    assert.deepEqual(await getTexts("#rule-panel h3 .rule-name"), [
      "custom:grams",
      "custom.A:unit",
    ]);
    assert.equal(await countElements("main a[*|href^=custom]"), 0);
  });

  test("an error's position is scrolled into view", async () => {
    await showPlayground({ abnf: RFC_TEXT });
    await clickElement(".abnf-error button");
    const scrollHeight = await getProperty("#abnf", "scrollHeight");
    await page.waitForFunction(
      (minimum) => document.querySelector("#abnf").scrollTop > minimum,
      {},
      scrollHeight * 0.8,
    );
  });

  test("RFC 9110 loads, with its warnings collapsed", { skip: !existsSync(RFC_9110) }, async () => {
    await showPlayground({ abnf: 'a = "x"', input: 'W/"a"' });
    await pasteGrammar(readFileSync(RFC_9110, "utf8"));
    await waitForText("Choose the one to test");
    assert.equal(await getProperty("#abnf-diagnostics details", "open"), false);
    await fillField("#rule", "etag");
    await pressKeys("Enter");
    assert.equal(await getText("#status"), "✓ Valid custom:ETag");
    await clickText("Generate valid lines");
    assert.equal((await getTexts("#lines strong")).join(""), "✓".repeat(6));
    await showPlayground({ abnf: "" });
  });
});
