// The errors and warnings of the user's ABNF.
import { createButton, createElement } from "../dom.js";
import { renderMessage } from "../text.js";

/** @import { Diagnostic } from "urigram/standalone" */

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

/** @param {Diagnostic[]} diagnostics @param {HTMLTextAreaElement} field The ABNF editor. */
export function renderDiagnostics(diagnostics, field) {
  const { error = [], warning = [] } = Object.groupBy(diagnostics, ({ severity }) => severity);
  const items = [...error, ...warning].map((diagnostic) => renderDiagnostic(diagnostic, field));
  return createElement("ul", {}, ...items);
}
