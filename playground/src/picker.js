// The rule field: an editable combobox, as in the ARIA Authoring Practices.
/* global rankEntries, SEARCH_INDEX */
import { createElement } from "./dom.js";
import { getShortName } from "./rules.js";

/** @import { Rule } from "urigram/standalone" */

/** @type {SearchEntry} */
const DEFAULT_ENTRY = {
  name: "Any URI",
  context: "The default",
  text: "The generic syntax, and the rules of the URI’s own scheme.",
  url: "",
  rule: "",
};

export class RulePicker {
  #field;
  #list;
  #onSelect;
  #entries = [DEFAULT_ENTRY, ...SEARCH_INDEX.rules];
  /** @type {SearchEntry[]} */
  #matches = [];
  #activeIndex = 0;
  /** Whether the user typed or moved to the highlighted option, so that Tab selects it. */
  #hasNavigated = false;
  #value = "";

  /** @param {HTMLInputElement} field @param {HTMLElement} list @param {() => void} onSelect */
  constructor(field, list, onSelect) {
    this.#field = field;
    this.#list = list;
    this.#onSelect = onSelect;
    field.addEventListener("focus", () => field.select());
    field.addEventListener("mousedown", (event) => {
      if (!list.hidden || event.button !== 0) return;
      // The default action would replace the selection with a caret.
      event.preventDefault();
      field.focus();
      field.select();
    });
    field.addEventListener("click", () => list.hidden && this.#open(""));
    field.addEventListener("input", () => {
      this.#open(field.value);
      this.#hasNavigated = true;
    });
    field.addEventListener("keydown", (event) => this.#handleKey(event));
    field.addEventListener("blur", () => this.#commitTypedName());
    // Keeps the focus in the field, so that the list is still open when the click arrives.
    list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** The name of the selected rule. The field differs from it while the user types. */
  get value() {
    return this.#value;
  }

  set value(name) {
    this.#value = this.#field.value = name;
  }

  /** @param {Rule[] | null} rules `null` if there is no custom grammar. */
  setCustomRules(rules) {
    const entries = rules?.map(({ name, description, abnf }) => {
      return {
        name: getShortName(name),
        context: "Your ABNF",
        text: description || abnf,
        url: "",
        rule: name,
        isCustom: true,
      };
    });
    this.#entries = [...(entries ?? [DEFAULT_ENTRY]), ...SEARCH_INDEX.rules];
    this.#field.placeholder = rules ? (rules[0]?.name ?? "") : DEFAULT_ENTRY.name;
  }

  /** @param {string} query */
  #open(query) {
    this.#matches = query.trim() ? rankEntries(this.#entries, query) : this.#entries;
    const options = this.#matches.map((entry, index) =>
      createElement(
        "li",
        { id: `rule-option-${index}`, role: "option", onclick: () => this.#select(entry) },
        createElement("strong", { className: "rule-name" }, entry.name),
        createElement("small", {}, entry.context),
        createElement("p", {}, entry.text),
      ),
    );
    const placeholder = createElement(
      "li",
      { role: "option", ariaDisabled: "true" },
      "No rule matches.",
    );
    this.#list.replaceChildren(...(options.length > 0 ? options : [placeholder]));
    this.#list.hidden = false;
    this.#field.ariaExpanded = "true";
    const selectedIndex = this.#matches.findIndex(({ rule }) => rule === this.#field.value);
    this.#activate(Math.max(selectedIndex, 0));
  }

  #close() {
    this.#list.hidden = true;
    this.#field.ariaExpanded = "false";
    this.#field.removeAttribute("aria-activedescendant");
    this.#hasNavigated = false;
    this.#field.value = this.#value;
    // The next keystroke starts a new search.
    if (document.activeElement === this.#field) this.#field.select();
  }

  /** @param {number} index */
  #activate(index) {
    this.#list.children[this.#activeIndex]?.removeAttribute("aria-selected");
    this.#activeIndex = index;
    const option = this.#list.children[index];
    option.ariaSelected = String(this.#matches.length > 0);
    option.scrollIntoView({ block: "nearest" });
    this.#field.setAttribute("aria-activedescendant", option.id);
  }

  /** @param {Pick<SearchEntry, "rule">} entry */
  #select({ rule = "" }) {
    this.#value = rule;
    this.#close();
    this.#onSelect();
  }

  /** Selects the best match if its whole name was typed, and otherwise restores the field. */
  #commitTypedName() {
    const typed = this.#field.value.trim().toLowerCase();
    const entry = this.#matches[this.#activeIndex];
    if (this.#field.value === this.#value) this.#close();
    else if (typed === "") this.#select({ rule: "" });
    else if ([entry?.name, entry?.rule].some((name) => name?.toLowerCase() === typed))
      this.#select(entry);
    else this.#close();
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const count = this.#matches.length;
    const isConfirmation = event.key === "Enter" || (event.key === "Tab" && this.#hasNavigated);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      const step = event.key === "ArrowDown" ? 1 : -1;
      this.#hasNavigated = !this.#list.hidden;
      if (this.#list.hidden) this.#open("");
      else if (count > 0) this.#activate((this.#activeIndex + step + count) % count);
    } else if (isConfirmation && !this.#list.hidden && count > 0) {
      this.#select(this.#matches[this.#activeIndex]);
    } else if (event.key === "Escape") {
      this.#close();
    }
  }
}
