import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  clickElement,
  clickText,
  countElements,
  getBox,
  getProperty,
  getText,
  getTexts,
  readClipboard,
  waitForText,
} from "./actions.js";
import { page, PHONE, showPlayground } from "./browser.js";

const getPartNames = () => getTexts("#parts small");
const getTreeRules = () => getTexts("#tree .rule-name");

describe("results", () => {
  test("typing updates the components and the tree", async () => {
    await showPlayground({ input: "" });
    await page.type("#input", "ftp://[::1]/a");
    assert.equal(await getText("#status"), "✓ Valid URI");
    assert.deepEqual(await getPartNames(), ["scheme", "host", "path"]);
    assert.ok((await getTreeRules()).includes("IPv6address"));
  });

  test("a scheme's own parts link to their rules, beside what was checked", async () => {
    await showPlayground({ input: "urn:example:a#b" });
    assert.deepEqual(await getTexts("#details small a"), ["NID", "NSS"]);
    assert.match(await getProperty("#details small a", "href"), /rfc8141\.html#NID$/);
    assert.match(await getText("#details"), /Checked against\s+RFC 8141/);
    await showPlayground({ input: "ssh://example.com/" });
    assert.match(await getText("#details"), /Checked against\s+only the generic syntax/);
  });

  test("a scheme's error is shown with the components and the tree", async () => {
    await showPlayground({ input: "https://user@example.com:8042/over/there?name=ferret#nose" });
    assert.match(
      await getText("#status"),
      /Valid URI syntax, but the https scheme rejects it\s+.*user/,
    );
    assert.equal((await getPartNames()).join(), "scheme,userinfo,host,port,path,query,fragment");
    assert.match((await getTexts("#parts mark")).join(""), /^user@?$/);
    assert.ok((await getTreeRules()).includes("fragment"));
  });

  test("a syntax error shows the parse before it and what could come next", async () => {
    await showPlayground({ input: "foo://example.com/a^b" });
    assert.deepEqual(await getPartNames(), ["scheme", "host", "path", "error"]);
    assert.match(await getText("#status"), /What could come next: an unreserved character.*\?/);
    assert.match(await getText("#trees"), /parse up to the error/);
    assert.equal((await getTexts("#tree code"))[0], "foo://example.com/a");
  });

  test("a prefix that is not valid by itself has a tree", async () => {
    await showPlayground({ rule: "IPv4address", input: "192.0.x" });
    assert.deepEqual(await getTexts("#tree code"), ["192.0.", "192", "0"]);
  });

  test("the result is on a phone's first screen", async () => {
    await page.setViewport(PHONE);
    for (const input of [
      `data:,${"a".repeat(5000)}`,
      `https://example.com/${"ab/".repeat(30)}?a=b`,
    ]) {
      await showPlayground({ input });
      assert.ok((await getBox("#status")).bottom < PHONE.height);
      assert.ok((await getBox("#parts")).bottom < PHONE.height);
      assert.match(await getText("#parts"), /… [\d,]+ more …/);
    }
  });

  test("an error in a long part stays visible", async () => {
    await showPlayground({ input: `a:${"b".repeat(3000)}^${"c".repeat(3000)}` });
    assert.deepEqual(await getTexts("#parts .error > span"), ["^"]);
    assert.match(await getText("#status"), /At character 3,003\./);
  });

  test("the message, the position and the mark have one cause", async () => {
    await showPlayground({ input: "http://example.com:80x/" });
    assert.match(
      await getText("#status"),
      /a port may hold only digits\s+At characters 20 to 22\./,
    );
    assert.doesNotMatch(await getText("#workbench"), /userinfo|byte/);
    assert.deepEqual(await getTexts("#parts .error > span"), ["80x"]);
    assert.match(await getProperty("#status a", "href"), /rfc3986\.html#section-3\.2\.3$/);
  });

  test("positions count characters", async () => {
    await showPlayground({ rule: "IRI", input: "a:é😀 b" });
    assert.match(await getText("#status"), /At character 5\./);
    assert.deepEqual(await getTexts("#parts .error > span"), [" "]);
  });

  test("with a base, an invalid reference gets its own error and fix", async () => {
    await showPlayground({ input: "../a b", base: "http://a/b/c/d" });
    assert.match(await getText("#status"), /a space is not allowed/);
    assert.deepEqual(await getTexts("#parts .error > span"), [" "]);
    await clickText("Use this fix");
    assert.match(await getText("#details"), /Resolves to\s+http:\/\/a\/b\/a%20b/);
  });

  test("an invalid base is reported at its field, and the input is not blamed", async () => {
    for (const input of ["a", "http://a/"]) {
      await showPlayground({ input, base: "/b" });
      assert.match(await getText("#base-error"), /The base URI is invalid: \S/);
      assert.equal(await getProperty("#base", "ariaInvalid"), "true");
      assert.equal(await getProperty("#input", "ariaInvalid"), "false");
      assert.match(await getText("#details"), /as the base URI is invalid/);
      assert.match(await getText("#details"), /Your browser\s+rejects the base URI/);
    }
    await showPlayground({ input: "a", base: "mailto:a@b" });
    assert.equal(await getText("#base-error"), "");
    assert.match(await getText("#details"), /Your browser\s+resolves no relative path/);
  });

  test("a long resolved URI can be read and copied", async () => {
    for (const length of [100, 1000]) {
      const base = `http://a/${"b".repeat(length)}/`;
      await showPlayground({ input: "c", base });
      await clickElement("#details [aria-label^=Copy]");
      await waitForText("Copied.");
      assert.equal(await readClipboard(), `${base}c`);
      if (length === 1000) await clickText("Show all");
      assert.equal(await getText("#details code"), `${base}c`);
    }
  });

  test("each scheme has its own tree", async () => {
    const inputs =
      "http://a/ HTTPS://a/ ws://a/ wss://a/ ftp://a/ file:///a mailto:a@b tel:+1 data:,a urn:ab:c";
    const roots = new Set();
    for (const input of inputs.split(" ")) {
      await showPlayground({ input });
      roots.add((await getTreeRules())[0]);
    }
    assert.equal(roots.size, 10);
    assert.ok(!roots.has("rfc3986:URI"));
    await clickElement("#trees [aria-pressed=false]");
    assert.equal((await getTreeRules())[0], "rfc3986:URI");
  });

  test("details are decoded text", async () => {
    await showPlayground({ input: "mailto:a@b.test,c@d.test?subject=Hi%20there" });
    assert.deepEqual(await getTexts("#details li"), ["a@b.test", "c@d.test", "subject = Hi there"]);
    assert.doesNotMatch(await getText("#details"), /["[]/);
  });

  test("input over the limit for a tree is still valid", async () => {
    await showPlayground();
    // Laying out a megabyte of text would take seconds.
    await page.$eval("#input", (field) => {
      field.hidden = true;
      field.value = `data:,${"a".repeat(2 ** 20)}`;
      field.dispatchEvent(new Event("input"));
    });
    assert.equal(await getText("#status"), "✓ Valid URI");
    assert.match(await getText("#trees"), /too long for a tree/);
    await clickElement("#copy-link");
    await waitForText("too long for a link");
    await page.goto("about:blank");
  });

  test("the browser's reading is shown", async () => {
    await showPlayground({ input: "http://a.test\\@b.test/" });
    assert.match(
      await getText("#details"),
      /reads it as http:\/\/a\.test\/@b\.test\/, with the host a\.test/,
    );
    await showPlayground({ input: "http://a:80x/" });
    assert.match(await getText("#details"), /Your browser\s+rejects it/);
  });

  test("a backtick does not garble a message", async () => {
    await showPlayground({ input: "a:b`c" });
    assert.deepEqual(await getTexts("#status strong code"), ["%60"]);
    await showPlayground({ abnf: 'a = "x" ( "`" / "y" ) "`"', input: "xz" });
    assert.match(await getText("#status"), /backtick/);
  });

  test("markup stays text", async () => {
    const markup = "<img src=x onerror=console.error(1)>";
    const states = [
      { input: markup, base: markup },
      { input: `mailto:?a=${encodeURIComponent(markup)}` },
      { rule: markup },
      { abnf: `; ${markup}\na = "</text></svg>${markup}"`, input: markup },
    ];
    for (const state of states) {
      await showPlayground(state);
      assert.ok((await getText("main")).includes("img src=x onerror=console.error(1)"));
      assert.equal(await countElements("main img"), 0);
    }
  });
});
