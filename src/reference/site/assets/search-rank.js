// Ranks the entries of the search index. The search page and the playground's rule picker use it.
/* exported rankEntries */
"use strict";

/**
 * @typedef {object} SearchEntry
 * @property {string} name A rule's name without its grammar, or a heading.
 * @property {string} context The title of the grammar or the guide that it is in.
 * @property {string} text Its description or its prose.
 * @property {string} url
 * @property {string} [rule] The qualified name, if the entry is a rule.
 * @property {string} [abnf] The definition, if the entry is a rule.
 * @property {boolean} [isMain] Whether it is the first entry of its page.
 * @property {boolean} [isObsolete] Whether its specification is obsolete.
 * @property {boolean} [isCustom] Whether it is a rule of the user's grammar.
 */

/**
 * The entries that match every word of `query`, or that contain its symbols, best first. Ties keep their order.
 * @type {(entries: SearchEntry[], query: string) => SearchEntry[]}
 */
const rankEntries = (() => {
  /** What the RFCs call the things that people search for. A key has no spaces or hyphens. */
  const SYNONYMS = new Map(
    Object.entries({
      mailto: ["email"],
      fragment: ["anchor", "hash", "#"],
      uuid: ["guid"],
      userinfo: ["username", "@"],
      query: ["querystring", "queryparameter", "queryparameters", "searchparams", "?", "&"],
      percentencoding: ["urlencode", "urlencoded", "urlencoding", "urldecode", "%"],
      scheme: ["protocol", ":"],
      authority: ["//", "://", "doubleslash"],
      path: ["pathname", "/"],
      ipliteral: ["[", "]", "[]"],
      repetition: ["*"],
    }).flatMap(([term, synonyms]) => synonyms.map((synonym) => [synonym, term])),
  );
  /** The words of a question that do not name its topic. */
  const STOP_WORDS = new Set(
    "a an and are between difference do does how i in is of or the to versus vs what which".split(
      " ",
    ),
  );

  /** Lower case without punctuation, so that `net_loc` equals `net-loc`. @param {string} text */
  const foldText = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}%]/gu, "");

  /** @param {string} word */
  const stemWord = (word) => word.replace(/(?<=.{4})(ing|ed|e|s)$/, "");

  /** @type {Map<string, string[]>} */
  const wordCache = new Map();

  /** The words of `text`, with a compound both whole and in parts. @param {string} text */
  function splitWords(text) {
    const words =
      wordCache.get(text) ?? [...text.split(/\s+/), ...text.split(/[^\p{L}\p{N}]+/u)].map(foldText);
    wordCache.set(text, words);
    return words;
  }

  /** @param {SearchEntry} entry @param {string} word */
  function scoreWord({ name, context, text, rule, abnf = "", isMain }, word) {
    const stem = stemWord(word);
    /** @param {string} field */
    const hasWord = (field) => splitWords(field).some((each) => each.startsWith(stem));
    const nameScores = [
      foldText(name) === word || foldText(rule ?? "") === word ? 100 : 0,
      foldText(name).startsWith(stem) ? 50 : 0,
      hasWord(name) ? 30 : 0,
      foldText(rule ?? "").includes(word) ? 10 : 0,
    ];
    const contextScore = hasWord(context) ? (isMain ? 60 : 8) : 0;
    // A description that repeats the name must not outrank an earlier, more general rule.
    return Math.max(...nameScores, hasWord(text) ? 4 : 0, hasWord(abnf) ? 2 : 0) + contextScore;
  }

  /** @param {SearchEntry} entry @param {string[]} words */
  function scoreWords(entry, words) {
    const topics = words.filter((word) => !STOP_WORDS.has(word));
    const scores = (topics.length > 0 ? topics : words).map((word) =>
      Math.max(scoreWord(entry, word), scoreWord(entry, SYNONYMS.get(word) ?? word)),
    );
    if (scores.length === 0 || scores.includes(0)) return 0;
    // A name typed with spaces, such as "path empty", is still that name.
    const isName = foldText(entry.name) === words.join("");
    const isInName =
      topics.length > 1 && topics.every((word) => splitWords(entry.name).includes(word));
    return scores.reduce((sum, each) => sum + each, isName || isInName ? 100 : 0);
  }

  /** @param {string} text */
  const compactText = (text) => text.toLowerCase().replace(/\s/g, "");

  /** The score for containing `symbols`, such as `1*4hexdig`, exactly.
   * @param {SearchEntry} entry @param {string} symbols */
  function scoreSymbols({ name, text, abnf = "" }, symbols) {
    // One character is a literal, since almost any text or definition has a `/` or a `=`.
    if (symbols.length === 1) return abnf.includes(`"${symbols}"`) ? 1 : 0;
    const hasSymbols = (/** @type {string} */ field) => compactText(field).includes(symbols);
    return Math.max(
      hasSymbols(name) ? 300 : 0,
      hasSymbols(abnf) ? 250 : 0,
      hasSymbols(text) ? 200 : 0,
    );
  }

  return (entries, query) => {
    const compactQuery = compactText(query);
    const words = query.split(/\s+/).map(foldText).filter(Boolean);
    const synonym = SYNONYMS.get(words.join("") || compactQuery);
    const hasSymbols = /[^\p{L}\p{N}_:+-]|^[_:+-]+$/u.test(compactQuery);
    /** @param {SearchEntry} entry */
    const scoreEntry = (entry) => {
      const wordScore = Math.max(
        scoreWords(entry, words),
        synonym ? scoreWords(entry, [synonym]) : 0,
      );
      const score = Math.max(wordScore, hasSymbols ? scoreSymbols(entry, compactQuery) : 0);
      return score * (entry.isObsolete ? 0.1 : entry.isCustom ? 2 : 1);
    };
    return entries
      .map((entry) => ({ entry, score: scoreEntry(entry) }))
      .filter(({ score }) => score > 0)
      .sort((first, second) => second.score - first.score)
      .map(({ entry }) => entry);
  };
})();
