// The selected rule's description, ABNF, diagram and examples.
import { renderDiagram } from "../urigram.js";
import { createButton, createElement } from "../dom.js";
import { renderCitation, renderRuleLink } from "../links.js";
import { isCustomRule } from "../rules.js";
import { renderCode } from "../text.js";

/** @import { Rule } from "urigram/standalone" */

/**
 * @typedef {object} ExampleActions
 * @property {(text: string) => void} useExample
 * @property {(valid: boolean) => number} addExamples Returns how many lines it added.
 */

const MAX_OTHER_RULE_COUNT = 30;

/** @param {Rule} rule */
function renderRailroad(rule) {
  // The SVG is the package's, which escapes the grammar's text.
  const frame = createElement("div", { innerHTML: renderDiagram(rule) });
  for (const link of frame.querySelectorAll("a")) {
    if (isCustomRule(link.getAttribute("xlink:href")?.replace(".html#", ":") ?? "")) {
      link.replaceWith(...link.childNodes);
    }
  }
  frame.style.setProperty("--width", `${frame.querySelector("svg")?.viewBox.baseVal.width}px`);
  return createElement("div", { className: "scroll diagram" }, frame);
}

/** @param {Rule} rule @param {ExampleActions} actions */
function renderExamples(rule, { useExample, addExamples }) {
  /** @param {string} className @param {string} label @param {readonly string[]} examples */
  const renderList = (className, label, examples) => {
    const buttons = examples.map((text) => createButton(renderCode(text), () => useExample(text)));
    const items = buttons.map((button) => createElement("li", {}, button));
    return createElement("ul", { className: `examples ${className}`, ariaLabel: label }, ...items);
  };
  const status = createElement("p", { className: "hint", role: "status" });
  /** @param {"valid" | "invalid"} kind */
  const renderGenerator = (kind) =>
    createButton(`Generate ${kind} lines`, () => {
      status.textContent =
        addExamples(kind === "valid") > 0 ? "" : `There are no more ${kind} lines to add.`;
    });
  return [
    createElement("h3", {}, "Examples to try"),
    renderList("accepted", "Valid examples", rule.validExamples),
    renderList("rejected", "Invalid examples", rule.invalidExamples),
    createElement(
      "p",
      { className: "chips" },
      renderGenerator("valid"),
      renderGenerator("invalid"),
    ),
    status,
  ];
}

/**
 * @param {Rule} rule
 * @param {boolean} isDefault Whether `rule` stands for the default validation.
 * @param {Rule[]} customRules
 * @param {ExampleActions} actions
 */
export function renderRulePanel(rule, isDefault, customRules, actions) {
  const citation = rule.section ? [createElement("small", {}, renderCitation(rule.section))] : [];
  const note = "With no rule chosen, a URI must match this rule and its scheme’s own RFC.";
  const otherRules = customRules.filter((other) => other !== rule).slice(0, MAX_OTHER_RULE_COUNT);
  return [
    createElement("h2", {}, renderRuleLink(rule.name), " ", ...citation),
    createElement("p", {}, isDefault ? `${rule.description} ${note}` : rule.description),
    createElement("pre", {}, rule.abnf),
    renderRailroad(rule),
    ...renderExamples(rule, actions),
    ...otherRules.flatMap((other) => [
      createElement("h3", {}, renderRuleLink(other.name)),
      renderRailroad(other),
    ]),
  ];
}
