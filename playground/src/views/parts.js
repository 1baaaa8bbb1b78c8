// A line with its components labelled and its error marked.
import { createElement } from "../dom.js";
import { renderMarkedText, renderText } from "../text.js";

/** @import { Range } from "../text.js" */
/** @import { Validation } from "../validate.js" */

/** @param {string} name @param {import("../dom.js").Content[]} content */
function renderPart(name, content) {
  const children = [createElement("span", {}, ...content), createElement("small", {}, name)];
  return createElement("span", { className: `part ${name}` }, ...children);
}

/**
 * @param {Validation} validation
 * @param {(Range & { name: string })[]} components In order, and before any syntax error.
 */
export function renderParts({ text, outcome, error }, components) {
  // A scheme's error lies within the components. A syntax error is a part after them.
  const isSyntaxError = error !== null && outcome === "invalid";
  const parts = isSyntaxError
    ? [...components, { name: "error", start: error.start, end: error.end }]
    : components;
  let isEmptyMarkShown = false;
  /** @param {Range} range */
  const renderRange = (range) => {
    if (error === null || isSyntaxError || isEmptyMarkShown) {
      return renderText(text.slice(range.start, range.end));
    }
    isEmptyMarkShown = error.start === error.end && error.start <= range.end;
    return renderMarkedText(text, error, range);
  };
  /** @param {number} start @param {number} end */
  const renderDelimiter = (start, end) =>
    start < end
      ? [createElement("span", { className: "delimiter" }, ...renderRange({ start, end }))]
      : [];

  const children = parts.flatMap((part, index) => [
    ...renderDelimiter(parts[index - 1]?.end ?? 0, part.start),
    renderPart(part.name, renderRange(part)),
  ]);
  children.push(...renderDelimiter(parts.at(-1)?.end ?? 0, text.length));
  return createElement("p", { className: "anatomy" }, ...children);
}
