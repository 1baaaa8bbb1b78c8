// The section that holds a line's parse tree, and the choice between its grammars.
import { createButton, createElement } from "../dom.js";
import { buildTreeWithinLimit } from "../parse.js";
import { renderMarkedText, renderText } from "../text.js";
import { renderTree } from "./tree.js";

/** @import { Parse } from "../parse.js" */
/** @import { Validation } from "../validate.js" */

/** @param {Validation} validation @param {Parse} parse */
function renderParse({ text, error }, parse) {
  const root = buildTreeWithinLimit(parse);
  if (root === null) {
    return [
      createElement("p", {}, "This input is too long for a tree. The result above still holds."),
    ];
  }
  const isPartial = parse.completedText !== text;
  let hint = "Point at a rule to see its text, or follow it to its definition.";
  if (isPartial && error?.start === parse.end) hint = `This is the parse up to the error. ${hint}`;
  else if (isPartial) hint = `This grammar leaves the rest to the generic syntax. ${hint}`;
  const source = createElement("p", { id: "tree-source", ariaHidden: "true" }, ...renderText(text));
  source.classList.toggle("shortened", source.childElementCount > 0);
  const tree = renderTree(root, text.slice(0, parse.end), isPartial, (range) =>
    source.replaceChildren(...renderMarkedText(text, range)),
  );
  return [createElement("p", { className: "hint" }, hint), source, tree];
}

/**
 * @param {Validation} validation
 * @param {Parse[]} parses At least one. The first of those that cover the most text is shown.
 */
export function renderTreeSection(validation, parses) {
  const body = createElement("div");
  /** @param {Parse} parse */
  const showParse = (parse) => {
    buttons.forEach((button, index) => (button.ariaPressed = String(parses[index] === parse)));
    body.replaceChildren(...renderParse(validation, parse));
  };
  const buttons = parses.map((parse) => createButton(parse.label, () => showParse(parse)));
  showParse(parses.reduce((best, parse) => (parse.end > best.end ? parse : best)));
  const heading = createElement("h2", {}, "Parse tree");
  const label = createElement("span", { className: "hint" }, "Grammar:");
  const choices = buttons.length > 1 ? [label, ...buttons] : [];
  return [createElement("div", { className: "heading-row" }, heading, ...choices), body];
}
