// Starts a browser for the built site, which is opened from disk.
// SITE is its directory. BROWSER_COMMAND is `chromium` (the default), `firefox-esr`, or a path.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";
import { after, afterEach, beforeEach } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const SITE_DIRECTORY = resolve(process.env.SITE ?? "../site");
export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 667 };

const command = process.env.BROWSER_COMMAND ?? "chromium";
const executablePath = process.env.PATH.split(delimiter)
  .map((directory) => resolve(directory, command))
  .find(existsSync);
assert.ok(executablePath, `BROWSER_COMMAND ${command} is not on PATH`);
export const isFirefox = basename(executablePath).includes("firefox");

// Without the back/forward cache, Back has to restore a page's state from its URL.
const firefoxOptions = {
  browser: "firefox",
  extraPrefsFirefox: { "browser.sessionhistory.max_total_viewers": 0 },
};
const chromiumOptions = { args: ["--disable-back-forward-cache", "--disable-component-update"] };
// Chromium's sandbox does not start as root.
if (process.getuid?.() === 0) chromiumOptions.args.push("--no-sandbox");
const browser = await puppeteer.launch({
  executablePath,
  ...(isFirefox ? firefoxOptions : chromiumOptions),
});
export const page = await browser.newPage();
page.setDefaultTimeout(20_000);

/** Console errors, uncaught exceptions and network requests. Any of them fails the test. */
export const problems = [];
page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
page.on("pageerror", (error) => problems.push(error.message));
page.on(
  "request",
  (request) => /^(file|data|about):/.test(request.url()) || problems.push(request.url()),
);

beforeEach(() => page.setViewport(DESKTOP));
afterEach(() => assert.deepEqual(problems.splice(0), []));
after(() => browser.close());

export async function openPage(name, directory = SITE_DIRECTORY) {
  // Otherwise a URL that differs only in its fragment would not load a new document.
  if (page.url().includes(name.split("#")[0])) await page.goto("about:blank");
  await page.goto(`${pathToFileURL(directory)}/${name}`);
}

/** Shows `state` in the playground. It reuses a loaded one, which saves most of a test's time. */
export async function showPlayground(state = {}) {
  const url = `${pathToFileURL(SITE_DIRECTORY)}/playground.html`;
  const fragment = `#${new URLSearchParams(state)}`;
  if (!page.url().startsWith(url)) {
    await page.goto(url + fragment);
    await page.waitForSelector("#status strong");
    return;
  }
  await page.evaluate((newURL) => {
    document.activeElement.blur();
    scrollTo(0, 0);
    // A real navigation to the current URL would have no effect.
    history.replaceState(null, "", newURL);
    dispatchEvent(new HashChangeEvent("hashchange", { newURL }));
  }, url + fragment);
}
