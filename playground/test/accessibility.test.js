import assert from "node:assert/strict";
import { describe, test } from "node:test";
import axe from "axe-core";
import { fillField, waitForFrames } from "./actions.js";
import { DESKTOP, isFirefox, openPage, page, PHONE, showPlayground } from "./browser.js";

// All grammar pages have one template, so two stand for them.
const PAGE_NAMES = [
  ...["names", "components", "abnf", "encoding", "references", "history"].map(
    (name) => `guide-${name}.html`,
  ),
  ...["index.html", "search.html?q=encodeURI", "rfc8141.html#NID", "rfc1808.html"],
  ...["search.html?q=fragmnet"],
];
const PLAYGROUND_STATES = [
  { input: "https://user@example.com:8042/over/there?name=ferret#nose" },
  { input: `http://a/${"b".repeat(99)} c\nmailto:a@b?x=y`, base: "http://a/" },
  { abnf: 'a = "x" / "xy"\nb = c', input: "xy", base: "/" },
];

async function assertAccessible(label) {
  await waitForFrames();
  await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    // `preload` would fetch the style sheets, which a page from disk may not do.
    const options = {
      preload: false,
      resultTypes: ["violations"],
      rules: { "target-size": { enabled: true } },
    };
    const results = await globalThis.axe.run(options);
    return results.violations.map(
      ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
    );
  });
  assert.deepEqual(violations, [], label);
}

describe("axe-core", { skip: isFirefox && "the markup is the same in each browser" }, () => {
  for (const [viewport, colorScheme] of [
    [DESKTOP, "light"],
    [PHONE, "dark"],
  ]) {
    test(`finds no violation at ${viewport.width} px in the ${colorScheme} scheme`, async () => {
      await page.setViewport(viewport);
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: colorScheme }]);
      for (const name of PAGE_NAMES) {
        await openPage(name);
        await assertAccessible(name);
      }
      for (const state of PLAYGROUND_STATES) {
        await showPlayground(state);
        await assertAccessible(state.input);
      }
      await fillField("#rule", "host");
      await assertAccessible("the open rule picker");
    });
  }
});
