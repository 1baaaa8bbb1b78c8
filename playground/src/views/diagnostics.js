// The errors and warnings of the user's ABNF.
import { createButton, createElement } from "../dom.js";
import { formatCount, renderMessage } from "../text.js";

/** @import { Diagnostic } from "urigram/standalone" */
/** @import { CustomGrammar } from "../rules.js" */

/** More warnings than this, as an RFC has, are collapsed. */
const MAX_OPEN_WARNING_COUNT = 3;
/** A grammar with more rules than this gets a hint on selecting one. */
const MAX_SMALL_RULE_COUNT = 10;

/** @param {Diagnostic} diagnostic @param {HTMLTextAreaElement} field */
function renderDiagnostic({ severity, message, help, location }, field) {
  const label = createElement("strong", {}, severity === "error" ? "Error: " : "Warning: ");
  const item = createElement(
    "li",
    { className: `abnf-${severity}` },
    label,
    ...renderMessage(message),
  );
  if (location) {
    const selectLocation = () => {
      // Receiving the focus scrolls a field to its caret, but not to a selected range.
      field.blur();
      field.setSelectionRange(location.start, location.start);
      field.focus();
      field.setSelectionRange(location.start, location.end);
    };
    item.append(
      " ",
      createButton(`Line ${location.line}, column ${location.column}`, selectLocation),
    );
  }
  if (help) item.append(createElement("p", { className: "hint" }, ...renderMessage(help)));
  return item;
}

/** @param {CustomGrammar} grammar @param {HTMLTextAreaElement} field The ABNF editor. */
export function renderDiagnostics({ rules, diagnostics }, field) {
  /** @param {Diagnostic[]} items */
  const renderList = (items) =>
    createElement("ul", {}, ...items.map((diagnostic) => renderDiagnostic(diagnostic, field)));
  const { error = [], warning = [] } = Object.groupBy(diagnostics, ({ severity }) => severity);
  const hint = `Found ${formatCount(rules.length)} rules. Choose the one to test in the Rule field.`;
  const summary = createElement("summary", {}, `${formatCount(warning.length)} warnings`);
  return [
    ...(rules.length > MAX_SMALL_RULE_COUNT
      ? [createElement("p", { className: "hint" }, hint)]
      : []),
    renderList(error),
    warning.length > MAX_OPEN_WARNING_COUNT
      ? createElement("details", {}, summary, renderList(warning))
      : renderList(warning),
  ];
}
