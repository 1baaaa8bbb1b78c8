// A parse tree whose rows fold, link to their rules, and highlight their text.
import { createButton, createElement } from "../dom.js";
import { renderRuleLink } from "../links.js";
import { getShortName } from "../rules.js";
import { formatCount, renderCode } from "../text.js";
import { createNodeFilter } from "../tree-filter.js";

/** @import { TreeNode } from "urigram/standalone" */
/** @import { Range } from "../text.js" */

/** Rows are rendered on demand past these limits, since a tree can have a million. */
const PAGE_SIZE = 50;
const MAX_OPEN_ROW_COUNT = 300;
const MAX_OPEN_DEPTH = 16;

/**
 * @param {TreeNode} root
 * @param {string} text The text that was parsed. Nodes after its end are omitted.
 * @param {boolean} isPartial Whether `text` stops short of the line's end or of the rule's.
 * @param {(range: Range) => void} highlightRange
 */
export function renderTree(root, text, isPartial, highlightRange) {
  let rowCount = 0;
  const hasRow = createNodeFilter(root);

  /** @param {TreeNode} node */
  const listChildren = (node) =>
    node.children.filter(
      (child) => hasRow(child, node) && !(isPartial && child.start >= text.length),
    );

  /** @param {TreeNode} node @param {string} parentRule */
  function renderRow({ rule, start, end }, parentRule) {
    const isSameGrammar = rule.split(":")[0] === parentRule.split(":")[0];
    const link = renderRuleLink(rule, isSameGrammar ? getShortName(rule) : rule);
    const row = createElement(
      "div",
      { className: "row" },
      link,
      renderCode(text.slice(start, end)),
    );
    for (const type of ["mouseenter", "focusin"]) {
      row.addEventListener(type, () => highlightRange({ start, end: Math.min(end, text.length) }));
    }
    return row;
  }

  /** @param {HTMLElement} list @param {TreeNode[]} nodes @param {string} parentRule @param {number} depth */
  function appendPage(list, nodes, parentRule, depth) {
    list.append(...nodes.slice(0, PAGE_SIZE).map((node) => renderNode(node, parentRule, depth)));
    if (nodes.length <= PAGE_SIZE) return;
    const label = `Show more (${formatCount(nodes.length - PAGE_SIZE)} left)`;
    const item = createElement("li");
    const showMore = () => {
      appendPage(list, nodes.slice(PAGE_SIZE), parentRule, depth);
      item.nextElementSibling?.querySelector("a")?.focus();
      item.remove();
    };
    item.append(createButton(label, showMore));
    list.append(item);
  }

  /** @param {TreeNode} node @param {string} parentRule @param {number} depth @returns {HTMLElement} */
  function renderNode(node, parentRule, depth) {
    const row = renderRow(node, parentRule);
    const children = listChildren(node);
    rowCount += 1;
    if (children.length === 0) return createElement("li", {}, row);

    const list = createElement("ul", { hidden: true });
    const toggleChildren = () => {
      if (!list.hasChildNodes()) appendPage(list, children, node.rule, depth + 1);
      list.hidden = !list.hidden;
      button.ariaExpanded = String(!list.hidden);
    };
    const ariaLabel = `Children of ${getShortName(node.rule)}`;
    const button = createButton("", toggleChildren, {
      className: "fold",
      ariaLabel,
      ariaExpanded: "false",
    });
    row.prepend(button);
    // The sets that a character belongs to matter only if the tree is about that character.
    const isRelevant = root.isCharacter || !node.isCharacter;
    if (isRelevant && rowCount < MAX_OPEN_ROW_COUNT && depth < MAX_OPEN_DEPTH) toggleChildren();
    return createElement("li", {}, row, list);
  }

  return createElement("ul", { id: "tree" }, renderNode(root, "", 0));
}
