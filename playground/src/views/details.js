// What a line means: its target, its scheme's decoded parts, and the browser's reading.
import { ParseError, parseUri, resolveReference } from "../urigram.js";
import { createElement } from "../dom.js";
import { renderCitation } from "../links.js";
import { renderCopyButton } from "../share.js";
import { formatCount, renderValue } from "../text.js";
import { findBaseError } from "../validate.js";

/** @import { Content } from "../dom.js" */
/** @import { Validation } from "../validate.js" */
/** @typedef {[label: string, ...content: Content[]]} Row */

const MAX_ITEM_COUNT = 20;
/** Labels for the details whose names are not plain English. */
const LABELS = new Map([
  ["nid", "Namespace"],
  ["nss", "Name in the namespace"],
  ["size", "Size in bytes"],
  ["r_component", "r-component"],
  ["q_component", "q-component"],
  ["f_component", "f-component"],
]);

/** A name and its value, or one value. @param {unknown} item @returns {Content[]} */
function renderItem(item) {
  if (typeof item === "boolean") return [item ? "yes" : "no"];
  if (!Array.isArray(item)) return [renderValue(String(item))];
  const [name, value] = item;
  return value === null ? renderItem(name) : [...renderItem(name), " = ", ...renderItem(value)];
}

/** @param {unknown[]} items */
function renderList(items) {
  const rows = items.slice(0, MAX_ITEM_COUNT).map(renderItem);
  if (items.length > rows.length)
    rows.push([`and ${formatCount(items.length - rows.length)} more`]);
  return createElement("ul", {}, ...rows.map((row) => createElement("li", {}, ...row)));
}

/** @param {string} uri @returns {Row[]} */
function listSchemeDetails(uri) {
  const { specification, details } = parseUri(uri);
  /** @type {Row[]} */
  const rows = Object.entries(details)
    .filter(([, value]) => value !== null && !(Array.isArray(value) && value.length === 0))
    .map(([name, value]) => [
      LABELS.get(name) ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " "),
      ...(Array.isArray(value) ? [renderList(value)] : renderItem(value)),
    ]);
  const checked = specification ? renderCitation(specification) : "only the generic syntax";
  return [["Checked against", checked], ...rows];
}

/** @param {string} reference @param {string} base @returns {Row} */
function describeTarget(reference, base) {
  const label = "Resolves to";
  if (findBaseError(base)) return [label, "nothing, as the base URI is invalid"];
  try {
    const target = resolveReference(base, reference, { iri: true });
    return [label, renderValue(target), " ", ...renderCopyButton(target, "Copy the resolved URI")];
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return [label, "nothing, as it is not a valid reference"];
  }
}

/** The result of the browser's own parser, which makes no request.
 * @param {string} text @param {string} base @returns {Row} */
function describeBrowserReading(text, base) {
  const label = "Your browser";
  const url = URL.parse(text, base || undefined);
  if (url === null) {
    if (base && !URL.canParse(base)) return [label, "rejects the base URI"];
    // A base such as `mailto:a` has no hierarchical path for a browser.
    if (base && !URL.canParse(".", base) && !text.includes(":"))
      return [label, "resolves no relative path against this base URI"];
    return [label, "rejects it"];
  }
  const reading =
    url.href === text ? ["reads it unchanged"] : ["reads it as ", renderValue(url.href)];
  return [
    label,
    ...reading,
    ...(url.hostname ? [", with the host ", renderValue(url.hostname)] : []),
  ];
}

/**
 * @param {Validation} validation
 * @param {string} base
 * @param {{ name: string }[]} components
 */
export function renderDetails({ text, rule, scheme, outcome }, base, components) {
  // A browser's reading says nothing about a rule for a part of a URI, such as `port`.
  const isUrl =
    typeof rule === "string" || base !== "" || components.some(({ name }) => name === "scheme");
  const rows = [
    ...(base ? [describeTarget(text, base)] : []),
    ...(scheme && outcome === "valid" ? listSchemeDetails(text) : []),
    ...(isUrl ? [describeBrowserReading(text, base)] : []),
  ];
  const children = rows.flatMap(([label, ...content]) => [
    createElement("dt", {}, label),
    createElement("dd", {}, ...content),
  ]);
  return createElement("dl", {}, ...children);
}
