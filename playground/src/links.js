// Links to the reference and to the RFCs.
import { createElement } from "./dom.js";
import { isCustomRule } from "./rules.js";

/** The address that diagrams and links give the rule `name`. @param {string} name */
export function formatRuleUrl(name) {
  return name.replaceAll(".", "_").replace(":", ".html#");
}

/**
 * A link to the page of a built-in rule. A custom rule has no page, so it is plain text.
 * @param {string} name The qualified name.
 */
export function renderRuleLink(name, label = name) {
  const className = "rule-name";
  if (isCustomRule(name)) return createElement("span", { className }, label);
  return createElement("a", { className, href: formatRuleUrl(name) }, label);
}

/** @param {string} citation Such as `RFC 3986 section 3.2.3`. */
export function renderCitation(citation) {
  const match = /^RFC (\d+)(?: (?:section|appendix) ([\w.]+))?/.exec(citation);
  if (!match) return citation;
  const [, number, section] = match;
  const anchor = section ? `#${/^\d/.test(section) ? "section" : "appendix"}-${section}` : "";
  const href = `https://www.rfc-editor.org/rfc/rfc${number}.html${anchor}`;
  return createElement("a", { href }, citation);
}
