// The buttons that copy a link to the current state, or a result.
import { flushSave, formatLink } from "./address.js";
import { createButton, createElement, getElement } from "./dom.js";

const MESSAGE_DURATION_MS = 4000;
const DENIAL_MESSAGE = "The browser denied access to the clipboard.";

/** Returns whether the browser allowed it. @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Returns the message for the user. @param {string | null} link */
async function copyLink(link) {
  if (link === null) return "The input is too long for a link.";
  if (await copyText(link)) return "Link copied.";
  flushSave();
  return `${DENIAL_MESSAGE} Copy the link from the address bar.`;
}

/**
 * A click listener that runs `copy`, and shows its message in `status` for a while.
 * @param {HTMLElement} status
 * @param {() => Promise<string>} copy
 */
function createCopyListener(status, copy) {
  let timer = 0;
  return async () => {
    status.textContent = await copy();
    clearTimeout(timer);
    timer = window.setTimeout(() => status.replaceChildren(), MESSAGE_DURATION_MS);
  };
}

/** @param {() => import("./address.js").State} getState */
export function enableCopyButton(getState) {
  const button = getElement("copy-link", HTMLButtonElement);
  const status = getElement("copy-status", HTMLElement);
  button.disabled = false;
  button.addEventListener(
    "click",
    createCopyListener(status, () => copyLink(formatLink(getState()))),
  );
}

/** A button that copies `text`, and its status. @param {string} text @param {string} ariaLabel */
export function renderCopyButton(text, ariaLabel) {
  const status = createElement("span", { className: "hint", role: "status" });
  const copy = async () => ((await copyText(text)) ? "Copied." : DENIAL_MESSAGE);
  return [createButton("Copy", createCopyListener(status, copy), { ariaLabel }), " ", status];
}
