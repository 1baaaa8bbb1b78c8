import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { clickText, followLink, getBox, getTexts, pressKeys, waitForFrames } from "./actions.js";
import { openPage, page, PHONE, showPlayground } from "./browser.js";

async function openPhonePage(name) {
  await page.setViewport(PHONE);
  await openPage(name);
  await waitForFrames();
}

/** The numbers of lines of a `pre`: in its text, and on the screen. */
const countLines = (selector) =>
  page.$eval(selector, (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    const tops = [...range.getClientRects()].map(({ top }) => Math.round(top));
    return [element.textContent.trimEnd().split("\n").length, new Set(tops).size];
  });

describe("on a phone", () => {
  test("all that encodeURI keeps is shown", async () => {
    await openPhonePage("guide-encoding.html");
    assert.ok((await getBox("#unencoded code")).right <= PHONE.width);
    assert.equal((await getTexts("#unencoded code"))[0], "! # $ & ' ( ) * + , - . / : ; = ? @ _ ~");
  });

  test("a list is nearer to its own label than to the next", async () => {
    await openPhonePage("guide-encoding.html");
    const [label, list, nextLabel] = await Promise.all(
      [1, 2, 3].map((position) => getBox(`#unencoded > :nth-child(${position})`)),
    );
    assert.ok(nextLabel.top - list.bottom > list.top - label.bottom + 8);
  });

  test("ABNF of several lines is not wrapped", async () => {
    await openPhonePage("rfc3986.html");
    assert.deepEqual(await countLines("#IPv6address > pre"), [9, 9]);
    await showPlayground({ rule: "rfc3986:IPv6address" });
    assert.deepEqual(await countLines("#rule-panel pre"), [9, 9]);
  });

  test("a wide table keeps its first column, and leaves room for the others", async () => {
    await openPhonePage("guide-components.html");
    const cell = ".overflowing td:first-child";
    const before = await getBox(cell);
    await page.$eval(".overflowing", (container) => container.scrollTo(container.scrollWidth, 0));
    const after = await getBox(cell);
    assert.equal(Math.round(after.left), Math.round(before.left));
    assert.ok(after.right < PHONE.width / 2);
    assert.ok((await getBox(".overflowing td:last-child")).right <= PHONE.width);
  });

  test("the search and the menu stay in reach", async () => {
    await openPhonePage("rfc3986.html#sub-delims");
    assert.ok((await getBox("header input")).top >= 0);
    assert.ok((await getBox(":target")).top >= (await getBox("header")).bottom);
    await clickText("Menu");
    assert.match(await followLink("nav [href='rfc6068.html']"), /rfc6068\.html$/);
  });

  test("the menu closes when the focus leaves it", async () => {
    const isMenuOpen = () => page.$eval("#site_pages", (menu) => menu.matches(":popover-open"));
    await openPhonePage("guide-names.html");
    await page.focus("[popovertarget]");
    await pressKeys("Enter", "Tab");
    assert.ok(await isMenuOpen());
    await page.focus("#site_pages ul:last-child li:last-child a");
    await pressKeys("Tab");
    assert.ok(!(await isMenuOpen()));
    await page.focus("[popovertarget]");
    await pressKeys("Enter", "Shift+Tab");
    assert.ok(!(await isMenuOpen()));
  });
});
