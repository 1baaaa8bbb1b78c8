// The error of the base URI, below its field.
import { getElement } from "../dom.js";
import { renderMessage } from "../text.js";
import { findBaseError } from "../validate.js";

/** @param {HTMLInputElement} field */
export function showBaseError(field) {
  const error = findBaseError(field.value.trim());
  field.ariaInvalid = String(error !== null);
  getElement("base-error", HTMLElement).replaceChildren(
    ...(error ? ["✗ The base URI is invalid: ", ...renderMessage(error.message)] : []),
  );
}
