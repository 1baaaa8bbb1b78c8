// Reads and operates the page. A selector stands for its first match, unless the result is a list.
import { page } from "./browser.js";

export async function getProperty(selector, name) {
  await page.waitForSelector(selector);
  return page.$eval(selector, (element, key) => element[key], name);
}

export const getText = (selector) => getProperty(selector, "innerText");
export const getValue = (selector) => getProperty(selector, "value");
export const getTexts = (selector) =>
  page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
export const countElements = async (selector) => (await getTexts(selector)).length;
export const getBox = (selector) =>
  page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

export const selectText = (text) => `::-p-text(${JSON.stringify(text)})`;
export const waitForText = (text) => page.waitForSelector(selectText(text));
export const waitForFragment = (text) =>
  page.waitForFunction((part) => location.hash.includes(part), {}, text);
export const waitForFrames = () =>
  page.evaluate(async () => {
    for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame);
  });

export async function clickElement(selector) {
  // An element at the viewport's top edge would be under the sticky header.
  await page.$eval(selector, (element) => element.scrollIntoView({ block: "center" }));
  await page.click(selector);
}

export const clickText = (text) => clickElement(selectText(text));

/** Returns the URL that the link led to. */
export async function followLink(selector) {
  await Promise.all([page.waitForNavigation(), clickElement(selector)]);
  return page.url();
}

export async function fillField(selector, text) {
  await page.focus(selector);
  await page.$eval(selector, (field) => field.select());
  await page.evaluate((value) => document.execCommand("insertText", false, value), text);
}

/** Presses each key, or each combination such as `Shift+Tab`. */
export async function pressKeys(...combinations) {
  for (const combination of combinations) {
    const [key, modifier] = combination.split("+").reverse();
    if (modifier) await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    if (modifier) await page.keyboard.up(modifier);
  }
}

export async function reloadPlayground() {
  await page.reload();
  await page.waitForSelector("#status strong");
}

/** Reads the clipboard by pasting it into the search field, which needs no permission. */
export async function readClipboard() {
  await page.focus("header input");
  await pressKeys("Control+a", "Control+v");
  return getValue("header input");
}
