import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  clickText,
  countElements,
  followLink,
  getBox,
  getText,
  getTexts,
  pressKeys,
} from "./actions.js";
import { page, showPlayground } from "./browser.js";

describe("parse tree", () => {
  test("a row highlights its text and links to its rule", async () => {
    await showPlayground({ input: "a://[::1]/b" });
    const link = "#tree a[href$=IPv6address]";
    await page.hover(link);
    assert.equal(await getText("#tree-source mark"), "::1");
    await followLink(link);
    assert.match(await getText(":target pre"), /^IPv6address =/);
    assert.match(await followLink(":target svg a[*|href$=ls32]"), /rfc3986\.html#ls32$/);
  });

  test("a character has a row if it is a part, but not if it is in a run", async () => {
    for (const [state, expectedRules] of [
      [
        { rule: "gopherurl", input: "gopher://192.0.2.1/0ab" },
        "hostport host hostnumber digits digits digits digits gtype selector",
      ],
      [{ abnf: 'a = sign 1*DIGIT\nsign = "+" / "-"', input: "-1" }, "sign"],
      [{ abnf: "a = file rank\nfile = %x61-68\nrank = %x31-38", input: "e4" }, "file rank"],
      [{ rule: "path-abempty", input: "/a/b" }, "segment segment"],
    ]) {
      await showPlayground(state);
      assert.equal((await getTexts("#tree .rule-name")).slice(1).join(" "), expectedRules);
    }
  });

  test("the keyboard highlights and folds", async () => {
    await showPlayground({ input: "a:b" });
    await page.focus("#tree button");
    await pressKeys("Tab", "Tab");
    assert.equal(await getText("#tree-source mark"), "a");
    await pressKeys("Shift+Tab", "Shift+Tab", "Enter");
    assert.match(await getText("#tree"), /^rfc3986:URI\s+a:b\s*$/);
  });

  test("the sticky source line never covers the focused row", async () => {
    await page.setViewport({ width: 375, height: 400 });
    await showPlayground({ input: `a:${"/b".repeat(20)}` });
    await page.$$eval("#tree a", (links) => links.at(-1).focus());
    for (let count = 0; count < 16; count++) {
      await pressKeys("Shift+Tab");
      assert.ok((await getBox(":focus")).top >= (await getBox("#tree-source")).bottom);
    }
  });

  test("a wide node is shown a page at a time", async () => {
    await showPlayground({ input: `a:${"/b".repeat(5000)}` });
    const countSegments = () => countElements("#tree a[href*=segment]");
    assert.equal(await countSegments(), 50);
    await clickText("Show more (4,950 left)");
    assert.equal(await countSegments(), 100);
  });
});
