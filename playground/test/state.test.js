import assert from "node:assert/strict";
import { copyFileSync, mkdtempDisposableSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import {
  clickElement,
  clickText,
  getBox,
  getProperty,
  getText,
  getValue,
  pressKeys,
  readClipboard,
  reloadPlayground,
  selectText,
  fillField,
  waitForFragment,
  waitForText,
} from "./actions.js";
import { openPage, page, problems, showPlayground, SITE_DIRECTORY } from "./browser.js";

const getFragment = () => page.evaluate(() => location.hash);

/** Opens a copy of the playground in which `script` is playground.js, or which has none. */
async function readStatusWithScript(script, selector) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "urigram-site-"));
  for (const name of readdirSync(SITE_DIRECTORY).filter((each) => each !== "playground.js")) {
    copyFileSync(join(SITE_DIRECTORY, name), join(directory.path, name));
  }
  if (script !== null) writeFileSync(join(directory.path, "playground.js"), script);
  await openPage("playground.html", directory.path);
  const status = await getText(selector);
  // The browser logs the failure.
  problems.length = 0;
  return status;
}

describe("playground state", () => {
  test("the URL restores the rule, the base and the input", async () => {
    await showPlayground();
    await fillField("#rule", "rfc3987:IRI-reference");
    await fillField("#base", "http://a/b/c");
    await fillField("#input", "../é#f");
    await waitForFragment("%C3%A9");
    await reloadPlayground();
    assert.equal(await getValue("#rule"), "rfc3987:IRI-reference");
    assert.match(await getText("#details"), /Resolves to\s+http:\/\/a\/é#f/);
  });

  test("the skip link keeps the state in the URL", async () => {
    await showPlayground({ input: "a:b" });
    await page.focus(selectText("Skip to the content"));
    await pressKeys("Enter");
    assert.equal(await getFragment(), "#input=a%3Ab");
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "MAIN");
  });

  test("Undo reverts a fix, which changes only its line", async () => {
    await showPlayground({ input: "http://a/b c\nx:y" });
    await clickText("Use this fix");
    assert.equal(await getValue("#input"), "http://a/b%20c\nx:y");
    await pressKeys("Control+z");
    assert.equal(await getValue("#input"), "http://a/b c\nx:y");
    assert.match(await getText("#lines"), /Valid lines: 1 of 2/);
  });

  test("the Undo button reverts each edit of a button, and never typed text", async () => {
    const input = "http://a/b c";
    await showPlayground({ input });
    assert.ok(await getProperty("#undo", "disabled"));
    await clickText("Use this fix");
    await clickElement("#rule-panel .accepted button");
    await pressKeys("End", "x");
    assert.ok(await getProperty("#undo", "disabled"));
    await pressKeys("Backspace");
    for (const expectedInput of ["http://a/b%20c", input]) {
      await clickElement("#undo");
      assert.equal(await getValue("#input"), expectedInput);
    }
    assert.ok(await getProperty("#undo", "disabled"));
  });

  test("the URL restores the selected line, and shows its row", async () => {
    await showPlayground({ input: `${"a:b\n\n".repeat(20)}a b` });
    await clickElement("#lines li:last-child button");
    await waitForFragment("line=41");
    await reloadPlayground();
    assert.match(await getText("#status"), /^✗ Invalid/);
    const row = await getBox("#lines [aria-current]");
    assert.ok(row.bottom <= (await getBox("#lines ol")).bottom + 1);
    await showPlayground({ input: "a:b\na b", line: "9" });
    assert.equal(await getText("#status"), "✓ Valid URI");
  });

  test("an unknown rule in the URL is reported", async () => {
    await showPlayground({ rule: "rfc3986:nonesuch", input: "a:b" });
    assert.match(await getText("#status"), /“rfc3986:nonesuch” does not name a rule/);
    assert.equal(await getText("#parts"), "");
  });

  test("the button copies a link to the state", async () => {
    await showPlayground({ input: "" });
    await fillField("#input", "a:b&c");
    await clickElement("#copy-link");
    await waitForText("Link copied.");
    assert.match(await readClipboard(), /^file:.*playground\.html#input=a%3Ab%26c$/);
  });

  test("there is a loading state", async () => {
    const script =
      'document.querySelector("#parts").append(document.querySelector("#status").textContent)';
    assert.equal(await readStatusWithScript(script, "#parts:not(:empty)"), "Loading the parser…");
  });

  test("a failure to start is reported", async () => {
    assert.match(await readStatusWithScript(null, ".notice"), /playground\.js did not load/);
    assert.match(
      await readStatusWithScript("throw new Error()", ".notice"),
      /needs .* WebAssembly/,
    );
  });
});
