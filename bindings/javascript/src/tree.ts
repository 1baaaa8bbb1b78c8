// Creates a parse tree from the rows that wasm/src/tree.rs writes.

/** The match of one rule in a parse tree. */
export interface TreeNode {
  /** The qualified name, such as `"rfc3986:host"`. */
  rule: string;
  start: number;
  end: number;
  /** Whether the rule matches one character, as `DIGIT` does. */
  isCharacter: boolean;
  /** In a subtree of thousands of nodes, they are created when this is first read. */
  children: TreeNode[];
}

/** @internal The names of the rules, and four words for each node. */
export type EncodedTree = [ruleNames: string[], words: Int32Array];

const WORDS_PER_ROW = 4;
/** A node takes eight times the memory of its row, and most callers never read the deepest ones. */
const MAX_EAGER_NODE_COUNT = 2 ** 12;

/** @internal */
export function decodeTree([ruleNames, words]: EncodedTree): TreeNode {
  const findSubtreeEnd = (index: number) => index + words[index + 3] * WORDS_PER_ROW;

  function createChildren(parentIndex: number): TreeNode[] {
    const firstIndex = parentIndex + WORDS_PER_ROW;
    const end = findSubtreeEnd(parentIndex);
    // An array that grows by `push` reserves 17 items, and most nodes have no child or one.
    if (firstIndex === end) return [];
    const children = [createNode(firstIndex)];
    for (let index = findSubtreeEnd(firstIndex); index < end; index = findSubtreeEnd(index)) {
      children.push(createNode(index));
    }
    return children;
  }

  function deferChildren(node: Omit<TreeNode, "children">, index: number): TreeNode {
    let children: TreeNode[] | undefined;
    // An own accessor is compared, copied and serialised like a field.
    return Object.defineProperty(node as TreeNode, "children", {
      get: () => (children ??= createChildren(index)),
      set(value: TreeNode[]) {
        children = value;
      },
      enumerable: true,
      configurable: true,
    });
  }

  function createNode(index: number): TreeNode {
    const rule = ruleNames[words[index] >> 1];
    const isCharacter = (words[index] & 1) === 1;
    const start = words[index + 1];
    const end = words[index + 2];
    return words[index + 3] > MAX_EAGER_NODE_COUNT
      ? deferChildren({ rule, start, end, isCharacter }, index)
      : { rule, start, end, isCharacter, children: createChildren(index) };
  }

  return createNode(0);
}
