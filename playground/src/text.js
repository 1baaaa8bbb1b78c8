// Displays the user's text and the library's messages.
import { createButton, createElement } from "./dom.js";

/** @import { Content } from "./dom.js" */
/** @typedef {{ start: number, end: number }} Range Offsets in UTF-16 code units. */

const MAX_LENGTH = 64;
/** The length up to which a value that the user cannot read in the input is shown at once. */
const MAX_VALUE_LENGTH = 300;
const HEAD_LENGTH = 24;
const TAIL_LENGTH = 16;

/** The number of code points, which is what the page calls characters. @param {string} text */
export function countCharacters(text) {
  return text.length - (text.match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0);
}

/** @param {number} count */
export function formatCount(count) {
  return count.toLocaleString("en");
}

/** Escapes the characters that are invisible or that reorder text. @param {string} text */
function escapeInvisible(text) {
  return text.replace(
    /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

/**
 * `text`, with a count in place of its middle if it is long.
 * @param {string} text
 * @returns {Content[]}
 */
export function renderText(text) {
  const length = countCharacters(text);
  if (length <= MAX_LENGTH) return [escapeInvisible(text)];
  const head = [...text.slice(0, 2 * HEAD_LENGTH)].slice(0, HEAD_LENGTH).join("");
  const tail = [...text.slice(-2 * TAIL_LENGTH)].slice(-TAIL_LENGTH).join("");
  const label = `… ${formatCount(length - HEAD_LENGTH - TAIL_LENGTH)} more …`;
  const elision = createElement("span", { className: "elision" }, label);
  return [escapeInvisible(head), elision, escapeInvisible(tail)];
}

/** @param {string} text */
export function renderCode(text) {
  return text ? createElement("code", {}, ...renderText(text)) : createElement("em", {}, "empty");
}

/** Like `renderCode`, but all of `text` is shown, or can be with a button. @param {string} text */
export function renderValue(text) {
  const code = renderCode(text);
  const showAll = () => code.replaceChildren(escapeInvisible(text));
  if (countCharacters(text) <= MAX_VALUE_LENGTH) {
    if (text) showAll();
    return code;
  }
  const button = createButton("Show all", () => {
    showAll();
    code.tabIndex = -1;
    code.focus({ preventScroll: true });
    button.remove();
  });
  return createElement("span", {}, code, " ", button);
}

/**
 * The `range` of `text`, with the part that lies in `marked` highlighted.
 * @param {string} text
 * @param {Range} marked
 * @param {Range} range
 * @returns {Content[]}
 */
export function renderMarkedText(text, marked, range = { start: 0, end: text.length }) {
  const start = Math.max(marked.start, range.start);
  const end = Math.min(marked.end, range.end);
  const isMarked = marked.start === marked.end ? start === end : start < end;
  if (!isMarked) return renderText(text.slice(range.start, range.end));
  return [
    ...renderText(text.slice(range.start, start)),
    createElement("mark", {}, ...renderText(text.slice(start, end))),
    ...renderText(text.slice(end, range.end)),
  ];
}

/**
 * A message of the library, whose backticks enclose code.
 * @param {string} message
 * @returns {Content[]}
 */
export function renderMessage(message) {
  return message.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? renderCode(piece) : piece));
}
