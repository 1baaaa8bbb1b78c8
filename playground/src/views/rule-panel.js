// The selected rule's description, ABNF, diagram and examples.
import { renderDiagram } from "../urigram.js";
import { createButton, createElement } from "../dom.js";
import { formatRuleUrl, renderCitation, renderRuleLink } from "../links.js";
import { describeFailure } from "../rules.js";
import { renderCode, renderMessage } from "../text.js";

/** @import { Rule } from "urigram/standalone" */

/**
 * @typedef {object} ExampleActions
 * @property {(text: string) => void} useExample
 * @property {(valid: boolean) => number} addExamples Returns how many lines it added.
 */

const MAX_DIAGRAM_COUNT = 16;

/**
 * The diagram of `rule`, and then those of the custom rules that it reaches, nearest first.
 * @param {Rule} rule
 * @param {Rule[]} customRules
 */
function renderDiagrams(rule, customRules) {
  const rulesByUrl = new Map(customRules.map((each) => [formatRuleUrl(each.name), each]));
  const reachedRules = new Set([rule]);
  /** @param {Rule} shownRule */
  const renderRailroad = (shownRule) => {
    // The SVG is the package's, which escapes the grammar's text.
    const frame = createElement("div", { innerHTML: renderDiagram(shownRule) });
    for (const link of frame.querySelectorAll("a")) {
      const customRule = rulesByUrl.get(link.getAttribute("xlink:href") ?? "");
      if (!customRule) continue;
      reachedRules.add(customRule);
      // A custom rule has no page.
      link.replaceWith(...link.childNodes);
    }
    frame.style.setProperty("--width", `${frame.querySelector("svg")?.viewBox.baseVal.width}px`);
    const diagram = createElement("div", { className: "scroll diagram" }, frame);
    return { name: shownRule.name, diagram };
  };
  // The iterator of a set also visits the members that are added meanwhile.
  return reachedRules.values().take(MAX_DIAGRAM_COUNT).map(renderRailroad).toArray();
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
      try {
        const count = addExamples(kind === "valid");
        status.textContent = count > 0 ? "" : `No further ${kind} input fits on one line.`;
      } catch (error) {
        status.replaceChildren(...renderMessage(describeFailure(error)));
      }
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
  const [{ diagram }, ...otherDiagrams] = renderDiagrams(rule, customRules);
  return [
    createElement("h2", {}, renderRuleLink(rule.name), " ", ...citation),
    createElement("p", {}, isDefault ? `${rule.description} ${note}` : rule.description),
    createElement("pre", { className: rule.abnf.includes("\n") ? "scroll" : "" }, rule.abnf),
    diagram,
    ...renderExamples(rule, actions),
    ...otherDiagrams.flatMap((other) => [
      createElement("h3", {}, renderRuleLink(other.name)),
      other.diagram,
    ]),
  ];
}
