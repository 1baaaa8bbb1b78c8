// Splits the input into test lines.

/** @typedef {{ text: string, number: number, start: number, end: number }} Line */

/**
 * The lines that are not blank, or else the first line, so that the empty string can be tested.
 * @param {string} input A textarea's value, in which every line break is LF.
 * @returns {Line[]}
 */
export function splitLines(input) {
  let nextStart = 0;
  const lines = input.split("\n").map((text, index) => {
    const start = nextStart;
    nextStart += text.length + 1;
    return { text, number: index + 1, start, end: start + text.length };
  });
  const filledLines = lines.filter(({ text }) => text.trim() !== "");
  return filledLines.length > 0 ? filledLines : lines.slice(0, 1);
}

/**
 * The index of the last of `lines` that starts at or before `offset`, or else 0.
 * @param {Line[]} lines
 * @param {number} offset
 */
export function findLineIndex(lines, offset) {
  return Math.max(
    lines.findLastIndex(({ start }) => start <= offset),
    0,
  );
}
