// Behaviour that every page has.
"use strict";

// Following the link would replace the URL's fragment, which holds the playground's state.
document.getElementById("site_skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("site_content")?.focus();
});

// A browser closes a popover on a click outside it, but not when the keyboard leaves it.
document.addEventListener("focusin", ({ target }) => {
  const isInMenu = target instanceof Element && target.closest("#site_pages, [popovertarget]");
  if (!isInMenu) document.getElementById("site_pages")?.togglePopover(false);
});

document.addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
  const isTyping = target instanceof Element && target.matches("input, textarea");
  const isShortcut = ctrlKey || metaKey ? key === "k" && !shiftKey : key === "/" && !isTyping;
  if (!isShortcut || altKey) return;
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (document.getElementById("site_search"));
  field.focus();
  field.select();
});

const overflowObserver = new ResizeObserver((entries) => {
  const overflows = entries.map(({ target }) => target.scrollWidth > target.clientWidth);
  // The cue changes a container's height, which is an error during this callback.
  requestAnimationFrame(() => {
    entries.forEach(({ target }, index) => {
      target.classList.toggle("overflowing", overflows[index]);
      if (overflows[index]) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
      if (!target.isConnected) overflowObserver.unobserve(target);
    });
  });
});

/**
 * Gives each `.scroll` container in `root` a visible cue and a tab stop while it overflows.
 * @param {ParentNode} root
 */
function observeOverflow(root) {
  root.querySelectorAll(".scroll").forEach((container) => overflowObserver.observe(container));
}

observeOverflow(document);
