// Suggests other queries for one that has no result.
/* global rankEntries */
/* exported suggestQueries */
"use strict";

/**
 * `query` with its spelling corrected, or else those of its words that have a result.
 * @type {(entries: SearchEntry[], query: string) => string[]}
 */
const suggestQueries = (() => {
  const MAX_WORD_COUNT = 5;

  /** The number of edits that turn one word into the other. A transposition is one edit.
   * @param {string} first @param {string} second */
  function computeEditDistance(first, second) {
    const rows = [Array.from({ length: second.length + 1 }, (_, index) => index)];
    for (let row = 1; row <= first.length; row++) {
      rows.push([row]);
      for (let column = 1; column <= second.length; column++) {
        const isTransposed =
          first[row - 1] === second[column - 2] && first[row - 2] === second[column - 1];
        rows[row][column] = Math.min(
          rows[row - 1][column] + 1,
          rows[row][column - 1] + 1,
          rows[row - 1][column - 1] + Number(first[row - 1] !== second[column - 1]),
          isTransposed ? rows[row - 2][column - 2] + 1 : Infinity,
        );
      }
    }
    return rows[first.length][second.length];
  }

  /** @param {string} text @returns {string[]} */
  const listWords = (text) => text.toLowerCase().match(/[\p{L}\p{N}-]{3,}/gu) ?? [];

  /** The first of the nearest words, if it is near. @param {string} word @param {Set<string>} vocabulary */
  function findNearestWord(word, vocabulary) {
    let nearestWord = null;
    let maxDistance = word.length > 5 ? 2 : 1;
    for (const candidate of vocabulary) {
      if (Math.abs(candidate.length - word.length) > maxDistance) continue;
      const distance = computeEditDistance(word, candidate);
      if (distance <= maxDistance) [nearestWord, maxDistance] = [candidate, distance - 1];
    }
    return nearestWord;
  }

  return (entries, query) => {
    const hasResult = (/** @type {string} */ text) => rankEntries(entries, text).length > 0;
    const texts = [...entries.map(({ name }) => name), ...entries.map(({ text }) => text)];
    const vocabulary = new Set(texts.flatMap(listWords));
    const words = listWords(query)
      .slice(0, MAX_WORD_COUNT)
      .flatMap((word) => (hasResult(word) ? word : (findNearestWord(word, vocabulary) ?? [])));
    return hasResult(words.join(" ")) ? [words.join(" ")] : [...new Set(words)];
  };
})();
