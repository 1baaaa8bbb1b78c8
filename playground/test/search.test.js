import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { followLink, getText, getValue, pressKeys, fillField, waitForText } from "./actions.js";
import { openPage, page } from "./browser.js";

const listResultLinks = () =>
  page.$$eval("#results a", (links) => links.map((link) => link.getAttribute("href")));

describe("search", () => {
  test("the best result is first", async () => {
    await openPage("search.html");
    const expectedLinks = {
      net_loc: "rfc1808.html#net-loc",
      "gopher+_string": "rfc1738.html#gopher-string",
      "percent-encoding": "guide-encoding.html",
      encodeURI: "guide-encoding.html#functions",
      email: "rfc6068.html#mailtoURI",
      mailto: "rfc6068.html#mailtoURI",
      port: "rfc3986.html#port",
      "path empty": "rfc3986.html#path-empty",
      "rfc1738:host": "rfc1738.html#host",
      railroad: "guide-abnf.html",
    };
    for (const [query, expectedLink] of Object.entries(expectedLinks)) {
      await fillField("header input", query);
      assert.equal((await listResultLinks())[0], expectedLink, query);
    }
  });

  test("a query with no result stays text", async () => {
    await openPage("search.html?q=<img+src%3Dzzz>");
    assert.equal(await getText("#result-count"), "No results for “<img src=zzz>”");
  });

  test("it works from any page, and Back restores the query", async () => {
    await openPage("guide-names.html");
    await fillField("header input", "port");
    await Promise.all([page.waitForNavigation(), pressKeys("Enter")]);
    await page.waitForSelector("#results a");
    await fillField("header input", "dec-octet");
    assert.match(await followLink("#results a"), /rfc3986\.html#dec-octet$/);
    await page.goBack();
    await waitForText("for “dec-octet”");
    assert.equal(await getValue("header input"), "dec-octet");
  });

  test("the tab order is the visible order", async () => {
    await openPage("search.html?q=mailto");
    await page.focus("#results a");
    const tops = [];
    for (let count = 0; count < 8; count++) {
      tops.push(await page.$eval("#results a:focus", (link) => link.offsetTop));
      await pressKeys("Tab");
    }
    assert.deepEqual(
      tops,
      [...new Set(tops)].sort((first, second) => first - second),
    );
  });
});
