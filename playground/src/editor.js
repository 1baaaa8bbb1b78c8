// The editor for the user's own ABNF.
import { getElement } from "./dom.js";
import { loadDraft, saveDraft } from "./draft.js";
import { loadCustomGrammar } from "./rules.js";
import { renderDiagnostics } from "./views/diagnostics.js";

/** Analysing a grammar takes too long to do on every keystroke. */
const LOAD_DELAY_MS = 150;

export const SAMPLE_ABNF = `; A package, with an optional version.
package = "pkg:" name [ "@" version ]
name    = 1*( unreserved / pct-encoded )
version = number 2( "." number )
number  = "0" / %x31-39 *DIGIT
`;
export const SAMPLE_INPUT = "pkg:left-pad@1.3.0\npkg:left-pad@1.03";

export class GrammarEditor {
  #container = getElement("editor", HTMLElement);
  #button = getElement("toggle-editor", HTMLButtonElement);
  #field = getElement("abnf", HTMLTextAreaElement);
  #diagnostics = getElement("abnf-diagnostics", HTMLElement);

  /** @param {{ onEdit: () => void, onToggle: () => void }} listeners */
  constructor({ onEdit, onToggle }) {
    let timer = 0;
    this.#field.addEventListener("input", () => {
      saveDraft(this.#field.value);
      clearTimeout(timer);
      timer = window.setTimeout(onEdit, LOAD_DELAY_MS);
    });
    this.#button.disabled = false;
    this.#button.addEventListener("click", () => {
      if (this.value !== null) saveDraft(this.value);
      this.value = this.value === null ? this.#field.value || loadDraft() || SAMPLE_ABNF : null;
      onToggle();
    });
  }

  /** The ABNF, or `null` while the editor is closed. Closing keeps the text for the next opening. */
  get value() {
    return this.#container.hidden ? null : this.#field.value;
  }

  set value(abnf) {
    this.#container.hidden = abnf === null;
    this.#button.ariaExpanded = String(abnf !== null);
    if (abnf !== null) this.#field.value = abnf;
  }

  /** Loads the ABNF and shows its diagnostics. Returns `null` while the editor is closed. */
  loadGrammar() {
    if (this.value === null) return null;
    const grammar = loadCustomGrammar(this.value);
    this.#diagnostics.replaceChildren(...renderDiagnostics(grammar, this.#field));
    this.#field.ariaInvalid = String(
      grammar.diagnostics.some(({ severity }) => severity === "error"),
    );
    return grammar;
  }
}
