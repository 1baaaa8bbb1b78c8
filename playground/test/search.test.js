import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  followLink,
  getText,
  getTexts,
  getValue,
  pressKeys,
  fillField,
  waitForText,
} from "./actions.js";
import { openPage, page, showPlayground } from "./browser.js";

const listResultLinks = () =>
  page.$$eval("#results a", (links) => links.map((link) => link.getAttribute("href")));

describe("search", () => {
  test("the best result is first", async () => {
    await openPage("search.html");
    const expectedLinks = {
      net_loc: "rfc1808.html#net-loc",
      "gopher+_string": "rfc4266.html#gopher-string",
      "percent-encoding": "guide-encoding.html",
      encodeURI: "guide-encoding.html#functions",
      email: "rfc6068.html#mailtoURI",
      mailto: "rfc6068.html#mailtoURI",
      port: "rfc3986.html#port",
      "path empty": "rfc3986.html#path-empty",
      "rfc1738:host": "rfc1738.html#host",
      railroad: "guide-abnf.html",
      URL: "guide-names.html#url",
      host: "rfc3986.html#host",
      unreserved: "rfc3986.html#unreserved",
      "1*4HEXDIG": "rfc3986.html#h16",
      "1*4 hexdig": "rfc3986.html#h16",
      '"//" authority': "rfc3986.html#hier-part",
      "%2F": "guide-encoding.html#decoding",
      "query string": "rfc3986.html#query",
      "URI vs URL": "guide-names.html",
      "What is the difference between a URL and a URN?": "guide-names.html",
      urlencode: "guide-encoding.html",
      "URL encode": "guide-encoding.html",
      "which characters are allowed": "guide-encoding.html#characters",
      "space in url": "guide-encoding.html#space",
      "trailing slash": "guide-references.html#final-slash",
      "dot segments": "guide-references.html#paths",
      "case sensitive": "guide-components.html#case",
      "double slash": "rfc3986.html#authority",
      "#": "rfc3986.html#fragment",
      "@": "rfc3986.html#userinfo",
      "~": "rfc3986.html#unreserved",
    };
    for (const [query, expectedLink] of Object.entries(expectedLinks)) {
      await fillField("header input", query);
      assert.equal((await listResultLinks())[0], expectedLink, query);
    }
  });

  test("an obsolete rule is labelled, and follows the current rules of its name", async () => {
    await openPage("search.html?q=host");
    const links = await listResultLinks();
    const obsoleteIndex = links.indexOf("rfc1738.html#host");
    assert.ok(obsoleteIndex > links.indexOf("rfc3261.html#host"));
    const contexts = await getTexts("#results small");
    assert.match(contexts[obsoleteIndex], /obsolete/);
    assert.doesNotMatch(contexts[0], /obsolete/);
  });

  test("a query with no result gets suggestions", async () => {
    await openPage("search.html");
    for (const [query, expectedQueries] of [
      ["fragmnet", ["fragment"]],
      ["percnt encoding", ["percent encoding"]],
      ["userinfo zzzzzz", ["userinfo"]],
      ["zzzzzz", []],
    ]) {
      await fillField("header input", query);
      assert.deepEqual(await getTexts("#suggestions a"), expectedQueries);
      assert.ok(await page.$eval("#other-pages", (element) => element.checkVisibility()));
    }
    await fillField("header input", "autority");
    await followLink("#suggestions a");
    assert.equal((await listResultLinks())[0], "rfc3986.html#authority");
  });

  test("a shortcut focuses the field, but not while a slash is typed", async () => {
    const getFocusedId = () => page.evaluate(() => document.activeElement.id);
    await showPlayground({ input: "" });
    await pressKeys("/");
    assert.equal(await getFocusedId(), "site_search");
    assert.equal(await getValue("header input"), "");
    await page.focus("#input");
    await pressKeys("/");
    assert.equal(await getValue("#input"), "/");
    await pressKeys("Control+k");
    assert.equal(await getFocusedId(), "site_search");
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
