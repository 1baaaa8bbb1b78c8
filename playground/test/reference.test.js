import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import {
  countElements,
  followLink,
  getProperty,
  getText,
  getTexts,
  selectText,
  waitForFrames,
} from "./actions.js";
import { openPage, page, PHONE, showPlayground, SITE_DIRECTORY } from "./browser.js";

const PAGE_NAMES = readdirSync(SITE_DIRECTORY).filter((name) => name.endsWith(".html"));

/** The text of each cell, for each row but the header. */
const readTable = (selector) =>
  page.$eval(selector, (table) =>
    [...table.rows].slice(1).map((row) => [...row.cells].map((cell) => cell.textContent)),
  );

/** Runs in the browser. */
function inspectPage() {
  const isCutOff = (element) => element.scrollWidth > element.clientWidth + 1;
  const hasCue = (element) => getComputedStyle(element, "::before").content.includes("Scroll");
  return {
    cutOffElements: [...document.querySelectorAll("html, pre, .scroll")]
      .filter((element) => isCutOff(element) && !hasCue(element))
      .map((element) => element.textContent.slice(0, 80)),
    examples: [...document.querySelectorAll(".examples .try")].map((link) => ({
      name: link.ariaLabel,
      size: Math.min(link.offsetWidth, link.offsetHeight),
      fragment: link.hash,
      isValid: link.closest(".accepted") !== null,
    })),
    reasons: [...document.querySelectorAll(".rejected small")].map((reason) => reason.textContent),
  };
}

describe("guide", () => {
  test("abbreviations are spelled out", async () => {
    await openPage("guide-names.html");
    const text = await getText("main");
    for (const name of ["URI", "URL", "URN", "IRI", "ABNF", "RFC"]) {
      assert.match(text, new RegExp(`${name} \\(${name[0]}\\w+ [^)]+\\)`));
    }
    assert.match(text, /every URI is an IRI/);
  });

  test("the ABNF guide has diagrams with valid and invalid examples", async () => {
    await openPage("rfc3986.html");
    assert.match(await followLink(selectText("how to read ABNF")), /guide-abnf/);
    assert.equal(await countElements(".diagram + .chips:has(.valid):has(.invalid)"), 5);
  });

  test("the guide warns of encodeURI, and agrees with the browser's", async () => {
    await openPage("guide-encoding.html");
    const warning = await getText(".warning");
    assert.ok(
      warning.includes(encodeURI("http://[::1]/")) && warning.includes(encodeURI("/a%20b")),
    );
  });

  test("each row of the history shows a change", async () => {
    await openPage("guide-references.html");
    assert.match(
      await followLink(selectText("why RFC 1808 resolves differently")),
      /guide-history\.html#resolution$/,
    );
    for (const table of ["#syntax-changes", "#resolution-changes"]) {
      const rows = await readTable(table);
      assert.equal(rows.length, 6);
      for (const row of rows) assert.ok(new Set(row.slice(1, -1)).size > 1, row[0]);
    }
  });

  test("the history does not claim that RFC 1808 has a query after a host", async () => {
    await openPage("guide-history.html");
    const row = (await readTable("#syntax-changes")).find(([text]) => text === "http://a?b");
    assert.doesNotMatch(row[2], /yes/);
    assert.match(row[4], /a\?b as the net_loc/);
  });
});

describe("reference", () => {
  test("only the pages of obsolete RFCs say so, at each rule too", async () => {
    for (const [name, isObsolete] of [
      ["rfc1738.html", true],
      ["rfc1808.html", true],
      ["rfc3986.html", false],
    ]) {
      await openPage(name);
      assert.equal(/obsolete/.test(await getTexts("main .warning")), isObsolete);
      const expectedCount = isObsolete ? await countElements(".rule") : 0;
      assert.equal(await countElements(".rule h2 .obsolete"), expectedCount);
    }
  });

  test("every page fits a phone, and every example gives its result", async () => {
    await page.setViewport(PHONE);
    const allExamples = [];
    for (const name of PAGE_NAMES) {
      await openPage(name);
      await page.$$eval("details", (trees) => trees.forEach((tree) => (tree.open = true)));
      await waitForFrames();
      const { cutOffElements, examples, reasons } = await page.evaluate(inspectPage);
      assert.deepEqual(cutOffElements, [], name);
      assert.deepEqual(
        examples.filter(({ size }) => size < 44),
        [],
        name,
      );
      assert.equal(new Set(examples.map((example) => example.name)).size, examples.length, name);
      assert.deepEqual(
        reasons.filter((reason) => /`|at byte/.test(reason)),
        [],
        name,
      );
      allExamples.push(...examples);
    }
    assert.ok(allExamples.length > 600);
    await showPlayground();
    const mismatches = await page.evaluate(
      (examples) =>
        examples.filter(({ fragment, isValid }) => {
          // Browsers limit the rate of navigation, so the state bypasses `location`.
          dispatchEvent(
            new HashChangeEvent("hashchange", { newURL: new URL(fragment, location.href).href }),
          );
          return (
            document.querySelector("#status div").className !== (isValid ? "valid" : "invalid")
          );
        }),
      allExamples,
    );
    assert.deepEqual(mismatches, []);
  });

  test("a citation links to its section", async () => {
    for (const [name, expectedUrl] of [
      ["rfc3986.html#port", "rfc3986.html#section-3.2.3"],
      ["rfc5234.html#DIGIT", "rfc5234.html#appendix-B.1"],
    ]) {
      await openPage(name);
      assert.equal(
        await getProperty(":target h2 small a", "href"),
        `https://www.rfc-editor.org/rfc/${expectedUrl}`,
      );
    }
  });
});
