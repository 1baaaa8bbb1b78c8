/** Defined by search-index.js, which src/reference/site/search.rs generates. */
declare const SEARCH_INDEX: {
  rules: SearchEntry[];
  guides: { url: string; title: string; html: string }[];
};
