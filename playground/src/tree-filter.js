// Selects the nodes of a parse tree that get a row.
import { isCustomRule } from "./rules.js";

/** @import { TreeNode } from "urigram/standalone" */

const CORE_GRAMMAR = "rfc5234";

/** The rules for one character that match twice in a row, anywhere. @param {TreeNode} root */
function findRepeatedRules(root) {
  const rules = new Set();
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    for (const [index, child] of node.children.entries()) {
      const previous = node.children[index - 1];
      if (!child.isCharacter) stack.push(child);
      else if (previous?.rule === child.rule && previous.end === child.start) rules.add(child.rule);
    }
  }
  return rules;
}

/**
 * Returns a test for whether a child gets a row. A character gets one if it is a part of its own,
 * as gopher's `gtype` is, but not if it is one of a run, as `pchar` is.
 * @param {TreeNode} root
 * @returns {(child: TreeNode, parent: TreeNode) => boolean}
 */
export function createNodeFilter(root) {
  const repeatedRules = findRepeatedRules(root);
  return ({ rule, isCharacter, start, end }, parent) => {
    if (!isCharacter || parent.isCharacter) return true;
    if (repeatedRules.has(rule) || rule.startsWith(`${CORE_GRAMMAR}:`)) return false;
    // In a built-in grammar, a character that fills its parent is a run of length one.
    return isCustomRule(rule) || start > parent.start || end < parent.end;
  };
}
