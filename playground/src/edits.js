// The edits that buttons make to the input, and the button that reverts them.

export class EditHistory {
  #field;
  #undoButton;
  /** @type {{ before: string, after: string }[]} */
  #edits = [];

  /** @param {HTMLTextAreaElement} field @param {HTMLButtonElement} undoButton */
  constructor(field, undoButton) {
    this.#field = field;
    this.#undoButton = undoButton;
    field.addEventListener("input", () => this.#updateButton());
    undoButton.addEventListener("click", () => {
      const [edit] = this.#edits.splice(this.#findCurrentEdit());
      this.#insertText(edit.before, 0, field.value.length);
    });
  }

  /** Replaces a range of the field, or all of it. @param {string} text */
  replaceRange(text, start = 0, end = this.#field.value.length) {
    const before = this.#field.value;
    this.#insertText(text, start, end);
    if (this.#field.value !== before) this.#edits.push({ before, after: this.#field.value });
    this.#updateButton();
  }

  clear() {
    this.#edits = [];
    this.#updateButton();
  }

  /** The index of the edit that gave the field's text, or -1. So Undo never discards typed text. */
  #findCurrentEdit() {
    return this.#edits.findLastIndex(({ after }) => after === this.#field.value);
  }

  #updateButton() {
    this.#undoButton.disabled = this.#findCurrentEdit() < 0;
  }

  /** @param {string} text @param {number} start @param {number} end */
  #insertText(text, start, end) {
    this.#field.focus();
    this.#field.setSelectionRange(start, end);
    // `execCommand` is deprecated, but no other API adds to the history that Ctrl+Z uses.
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}
