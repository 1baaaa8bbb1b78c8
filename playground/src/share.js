// The button that copies a link to the current state.
import { flushSave, formatLink } from "./address.js";
import { getElement } from "./dom.js";

const MESSAGE_DURATION_MS = 4000;

/** Returns the message for the user. @param {string | null} link */
async function copyLink(link) {
  if (link === null) return "The input is too long for a link.";
  try {
    await navigator.clipboard.writeText(link);
    return "Link copied.";
  } catch {
    flushSave();
    return "The browser denied access to the clipboard. Copy the link from the address bar.";
  }
}

/** @param {() => import("./address.js").State} getState */
export function enableCopyButton(getState) {
  const button = getElement("copy-link", HTMLButtonElement);
  const status = getElement("copy-status", HTMLElement);
  let timer = 0;
  button.disabled = false;
  button.addEventListener("click", async () => {
    status.textContent = await copyLink(formatLink(getState()));
    clearTimeout(timer);
    timer = window.setTimeout(() => status.replaceChildren(), MESSAGE_DURATION_MS);
  });
}
