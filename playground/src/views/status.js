// The validation result of one line: the cause, its position, and any fix.
import { createButton, createElement } from "../dom.js";
import { renderCitation } from "../links.js";
import { countCharacters, formatCount, renderCode, renderMessage } from "../text.js";

/** @import { ParseError } from "urigram/standalone" */
/** @import { Content } from "../dom.js" */
/** @import { Validation } from "../validate.js" */

/** @param {string} className @param {Content[]} headline @param {Content[]} paragraphs */
function renderBox(className, headline, ...paragraphs) {
  const strong = createElement("strong", {}, ...headline);
  return createElement("div", { className }, createElement("p", {}, strong), ...paragraphs);
}

/** @param {string} text @param {ParseError} error */
function renderPosition(text, { start, end, section }) {
  const [first, last] = [
    countCharacters(text.slice(0, start)) + 1,
    countCharacters(text.slice(0, end)),
  ];
  let position = `At character ${formatCount(first)}.`;
  if (last > first) position = `At characters ${formatCount(first)} to ${formatCount(last)}.`;
  if (start === text.length) position = "At the end of the input.";
  const citation = section ? [" See ", renderCitation(section), "."] : [];
  return createElement("p", {}, position, ...citation);
}

/** @param {ParseError} error */
function renderExpected({ expected, message, offset, start }) {
  // An `offset` past `start` belongs to another reading of the text than the one in `message`: in
  // `http://a:80x/` the message is about the port, and `offset` is where a userinfo would fail.
  if (offset !== start || expected.length === 0) return [];
  // The message has the list already, unless it summarises it by a rule's name, such as `<host>`.
  if (/(^|; )expected [^<]*$/.test(message)) return [];
  const names = expected.map((item) => (item === '" "' ? "a space" : item));
  const items = names.map((item) =>
    /^(".+"|'"')$/.test(item) ? renderCode(item.slice(1, -1)) : createElement("span", {}, item),
  );
  const list = items.flatMap((item, index) => (index === 0 ? [item] : [", ", item]));
  return [createElement("p", { className: "expected" }, "What could come next: ", ...list)];
}

/**
 * @param {Validation} validation
 * @param {(fix: string) => void} applyFix
 */
export function renderStatus({ text, rule, scheme, outcome, error }, applyFix) {
  if (error === null) {
    const ruleName = typeof rule === "string" ? rule : rule.name;
    return renderBox(outcome, [scheme ? "✓ Valid URI" : `✓ Valid ${ruleName}`]);
  }
  const { fix } = error;
  const paragraphs = [renderPosition(text, error), ...renderExpected(error)];
  if (fix !== null) {
    const button = createButton("Use this fix", () => applyFix(fix));
    paragraphs.splice(1, 0, createElement("p", {}, renderCode(fix), " ", button));
  }
  const message = renderMessage(error.message);
  if (outcome === "invalid") return renderBox(outcome, ["✗ Invalid: ", ...message], ...paragraphs);
  if (outcome === "undecided")
    return renderBox(outcome, ["? Undecided: ", ...message], ...paragraphs);
  const headline = `! Valid URI syntax, but the ${scheme} scheme rejects it`;
  return renderBox(
    outcome,
    [headline],
    createElement("p", {}, "Reason: ", ...message),
    ...paragraphs,
  );
}

/** A message in place of a result. @param {string} message */
export function renderNotice(message) {
  return renderBox("notice", renderMessage(message));
}
