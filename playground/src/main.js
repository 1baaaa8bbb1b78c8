// The playground's entry point. It connects the fields, the URL and the views.
/* global observeOverflow */
import { findRule } from "./urigram.js";
import { flushSave, loadState, scheduleSave } from "./address.js";
import { getElement } from "./dom.js";
import { GrammarEditor, SAMPLE_ABNF, SAMPLE_INPUT } from "./editor.js";
import { EditHistory } from "./edits.js";
import { generateLines } from "./examples.js";
import { splitLines } from "./lines.js";
import { RulePicker } from "./picker.js";
import { ResultsView } from "./results.js";
import { describeFailure, selectRule } from "./rules.js";
import { enableCopyButton } from "./share.js";
import { showBaseError } from "./views/base-error.js";
import { renderRulePanel } from "./views/rule-panel.js";

const input = getElement("input", HTMLTextAreaElement);
const base = getElement("base", HTMLInputElement);
const rulePanel = getElement("rule-panel", HTMLElement);
const edits = new EditHistory(input, getElement("undo", HTMLButtonElement));
const results = new ResultsView(input, edits, () => scheduleSave(getState()));
const picker = new RulePicker(
  getElement("rule", HTMLInputElement),
  getElement("rule-options", HTMLElement),
  () => handleChange(updateRule),
);
const editor = new GrammarEditor({
  onEdit: () => handleChange(updateGrammar),
  onToggle() {
    picker.value = "";
    if (editor.value === SAMPLE_ABNF && input.value === input.defaultValue)
      input.value = SAMPLE_INPUT;
    if (editor.value === null && input.value === SAMPLE_INPUT) input.value = input.defaultValue;
    handleChange(updateGrammar);
  },
});

/** @type {import("./rules.js").CustomGrammar | null} */
let grammar = null;

const getState = () => ({
  input: input.value,
  line: String(results.selectedLineNumber ?? ""),
  rule: picker.value,
  base: base.value,
  abnf: editor.value,
});
const getRule = () => selectRule(picker.value, grammar);

/** @param {boolean} valid */
function addExamples(valid) {
  const lines = generateLines(getRule(), valid, input.value, base.value.trim() !== "");
  const separator = /(^|\n)$/.test(input.value) ? "" : "\n";
  if (lines.length > 0) edits.replaceRange(separator + lines.join("\n"), input.value.length);
  return lines.length;
}

function updateResults() {
  results.showResults(getRule(), base.value.trim());
}

function updateRule() {
  rulePanel.replaceChildren();
  const rule = getRule();
  const actions = {
    useExample: (/** @type {string} */ text) => edits.replaceRange(text),
    addExamples,
  };
  const shownRule = rule ?? findRule("rfc3986:URI");
  rulePanel.append(...renderRulePanel(shownRule, rule === null, grammar?.rules ?? [], actions));
  observeOverflow(rulePanel);
  updateResults();
}

function updateGrammar() {
  grammar = editor.loadGrammar();
  picker.setCustomRules(grammar?.rules ?? null);
  updateRule();
}

/** Runs `update`, and shows any error in place of the results. @param {() => void} update */
function runUpdate(update) {
  showBaseError(base);
  try {
    update();
  } catch (error) {
    results.showNotice(describeFailure(error));
  }
}

/** @param {() => void} update */
function handleChange(update) {
  runUpdate(update);
  scheduleSave(getState());
}

/** @param {Partial<import("./address.js").State>} state */
function restoreState(state) {
  input.value = state.input ?? input.value;
  const line = splitLines(input.value).find(({ number }) => String(number) === state.line);
  input.setSelectionRange(line?.start ?? 0, line?.start ?? 0);
  edits.clear();
  base.value = state.base ?? base.value;
  picker.value = state.rule ?? "";
  editor.value = state.abnf ?? null;
  runUpdate(updateGrammar);
}

for (const field of [input, base])
  field.addEventListener("input", () => handleChange(updateResults));
// Following a link or reloading must not lose the last keystrokes.
for (const type of ["focusout", "click", "beforeunload"]) addEventListener(type, flushSave);
addEventListener("hashchange", ({ newURL }) =>
  restoreState({ input: input.defaultValue, base: "", ...loadState(newURL) }),
);
enableCopyButton(getState);
// A field that the URL omits keeps what was typed while the page was loading.
restoreState(loadState(location.href));
