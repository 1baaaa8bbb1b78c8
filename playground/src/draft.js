// Keeps the user's ABNF for as long as the tab is open. The URL has it only while the editor is
// open, so that a shared link holds nothing that its sender could not see.

const KEY = "urigram-abnf";

/** The saved ABNF, or `null` if there is none or the browser denies access to storage. */
export function loadDraft() {
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** @param {string} abnf */
export function saveDraft(abnf) {
  try {
    sessionStorage.setItem(KEY, abnf);
  } catch {
    // Storage is denied or full. The editor still has the text until the page is unloaded.
  }
}
