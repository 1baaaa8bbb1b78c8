// Behaviour that every page has.
"use strict";

// Following the link would replace the URL's fragment, which holds the playground's state.
document.getElementById("site_skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("site_content")?.focus();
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
