// Keeps the state in the fragment of the page's URL, which a browser sends to no server.

/**
 * @typedef {object} State
 * @property {string} input
 * @property {string} line The number of the selected line, or empty for the first.
 * @property {string} rule
 * @property {string} base
 * @property {string | null} abnf `null` while the ABNF editor is closed.
 */

/** Firefox rejects a URL above 1 MiB, and Chromium one above 2 MiB. */
const MAX_FRAGMENT_LENGTH = 1_000_000;
/** Browsers limit the rate of `replaceState` calls. */
const SAVE_DELAY_MS = 250;

/** @type {State | null} */
let pendingState = null;
let timer = 0;

/** The fields of the state that `url` has. @param {string} url @returns {Partial<State>} */
export function loadState(url) {
  pendingState = null;
  return Object.fromEntries(new URLSearchParams(new URL(url).hash.slice(1)));
}

/** The URL that restores `state`, or `null` if it would be too long. @param {State} state */
export function formatLink({ input, line, rule, base, abnf }) {
  const parameters = new URLSearchParams({
    ...(rule && { rule }),
    input,
    ...(line && { line }),
    ...(base && { base }),
    ...(abnf !== null && { abnf }),
  });
  const fragment = `#${parameters}`;
  return fragment.length > MAX_FRAGMENT_LENGTH ? null : new URL(fragment, location.href).href;
}

/** Saves at once the state that `scheduleSave` last received. */
export function flushSave() {
  if (pendingState) history.replaceState(null, "", formatLink(pendingState) ?? "#");
  pendingState = null;
}

/** @param {State} state */
export function scheduleSave(state) {
  pendingState = state;
  clearTimeout(timer);
  timer = window.setTimeout(flushSave, SAVE_DELAY_MS);
}
