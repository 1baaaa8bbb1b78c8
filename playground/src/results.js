// Shows the results for the input, with the details of one selected line.
import { getElement } from "./dom.js";
import { findLineIndex, splitLines } from "./lines.js";
import { listComponents, listSchemeParts, parseByRule, parseByScheme } from "./parse.js";
import { validateLine } from "./validate.js";
import { renderDetails } from "./views/details.js";
import { markSelectedLine, renderLineList } from "./views/line-list.js";
import { renderParts, renderSchemeParts } from "./views/parts.js";
import { renderNotice, renderStatus } from "./views/status.js";
import { renderTreeSection } from "./views/tree-section.js";

/** @import { Rule } from "urigram/standalone" */
/** @import { EditHistory } from "./edits.js" */
/** @import { Line } from "./lines.js" */
/** @import { Validation } from "./validate.js" */

export class ResultsView {
  #input;
  #edits;
  #onSelect;
  #status = getElement("status", HTMLElement);
  #lineList = getElement("lines", HTMLElement);
  #parts = getElement("parts", HTMLElement);
  #details = getElement("details", HTMLElement);
  #trees = getElement("trees", HTMLElement);
  /** @type {Line[]} */
  #lines = [];
  /** @type {Validation[]} */
  #validations = [];
  #selectedIndex = 0;
  #base = "";

  /**
   * @param {HTMLTextAreaElement} input
   * @param {EditHistory} edits
   * @param {() => void} onSelect Called when the user selects another line.
   */
  constructor(input, edits, onSelect) {
    this.#input = input;
    this.#edits = edits;
    this.#onSelect = onSelect;
    input.addEventListener("selectionchange", () => this.#followCaret());
  }

  /** The number of the selected line in the input, or `null` if it is the first that has a result. */
  get selectedLineNumber() {
    const index = this.#selectedIndex;
    return index > 0 && index < this.#lines.length ? this.#lines[index].number : null;
  }

  /** @param {Rule | null} rule `null` for the default validation. @param {string} base */
  showResults(rule, base) {
    this.#base = base;
    this.#lines = splitLines(this.#input.value);
    this.#validations = this.#lines.map(({ text }) => validateLine(text, rule, base !== ""));
    const selectLine = (/** @type {number} */ index) => {
      this.#input.setSelectionRange(this.#lines[index].end, this.#lines[index].end);
      this.#followCaret();
    };
    this.#lineList.replaceChildren(...renderLineList(this.#lines, this.#validations, selectLine));
    this.#input.ariaInvalid = String(this.#validations.some(({ error }) => error !== null));
    this.#selectLine(findLineIndex(this.#lines, this.#input.selectionStart));
  }

  /** Replaces all results with `message`. @param {string} message */
  showNotice(message) {
    this.#lines = [];
    this.#input.ariaInvalid = null;
    this.#status.replaceChildren(renderNotice(message));
    for (const view of [this.#lineList, this.#parts, this.#details]) view.replaceChildren();
    this.#trees.hidden = true;
  }

  #followCaret() {
    const index = findLineIndex(this.#lines, this.#input.selectionStart);
    if (this.#lines.length < 2 || index === this.#selectedIndex) return;
    this.#selectLine(index);
    this.#onSelect();
  }

  /** @param {number} index */
  #selectLine(index) {
    this.#selectedIndex = index;
    const { start, end } = this.#lines[index];
    const validation = this.#validations[index];
    const ruleParse = parseByRule(validation);
    const parses = [parseByScheme(validation), ruleParse].filter((parse) => parse !== null);
    const components = ruleParse ? listComponents(ruleParse) : [];

    markSelectedLine(this.#lineList, index);
    this.#status.replaceChildren(
      renderStatus(validation, (fix) => this.#edits.replaceRange(fix, start, end)),
    );
    this.#parts.replaceChildren(renderParts(validation, components));
    this.#details.replaceChildren(
      ...renderSchemeParts(validation.text, listSchemeParts(validation)),
      renderDetails(validation, this.#base, components),
    );
    this.#trees.hidden = parses.length === 0;
    this.#trees.replaceChildren(
      ...(parses.length > 0 ? renderTreeSection(validation, parses) : []),
    );
  }
}
