// The results of several test lines. Each row selects its line.
import { createButton, createElement } from "../dom.js";
import { formatCount, renderMarkedText, renderText } from "../text.js";

/** @import { Line } from "../lines.js" */
/** @import { Validation } from "../validate.js" */

const MAX_ROW_COUNT = 500;
const SYMBOLS = { valid: "✓", "rejected-by-scheme": "!", invalid: "✗", undecided: "?" };

/** @param {Line} line @param {Validation} validation @param {() => void} onSelect */
function renderRow({ number, text }, { outcome, error }, onSelect) {
  const ariaLabel = outcome.replaceAll("-", " ");
  const symbol = createElement(
    "strong",
    { className: outcome, role: "img", ariaLabel },
    SYMBOLS[outcome],
  );
  const button = createButton(createElement("small", {}, String(number)), onSelect);
  const content = error ? renderMarkedText(text, error) : renderText(text);
  button.append(symbol, createElement("code", {}, ...content));
  return createElement("li", {}, button);
}

/**
 * @param {Line[]} lines
 * @param {Validation[]} validations One for each line.
 * @param {(index: number) => void} selectLine
 */
export function renderLineList(lines, validations, selectLine) {
  if (lines.length < 2) return [];
  const validCount = validations.filter(({ outcome }) => outcome === "valid").length;
  const rows = lines
    .slice(0, MAX_ROW_COUNT)
    .map((line, index) => renderRow(line, validations[index], () => selectLine(index)));
  const summary = [
    `Valid lines: ${formatCount(validCount)} of ${formatCount(lines.length)}.`,
    lines.length > rows.length
      ? `The first ${rows.length} are listed.`
      : "Select one for its details.",
  ];
  return [
    createElement("p", { className: "hint" }, summary.join(" ")),
    createElement("ol", {}, ...rows),
  ];
}

/** Also scrolls the list, but not the page, to that line.
 * @param {HTMLElement} container @param {number} selectedIndex */
export function markSelectedLine(container, selectedIndex) {
  container.querySelectorAll("button").forEach((button, index) => {
    button.ariaCurrent = index === selectedIndex ? "true" : null;
  });
  const list = container.querySelector("ol");
  const row = list?.children[selectedIndex]?.getBoundingClientRect();
  if (!list || !row) return;
  const { top, bottom } = list.getBoundingClientRect();
  list.scrollTop += Math.min(row.top - top, Math.max(row.bottom - bottom, 0));
}
