// The search page. The field in the header is its input, and the URL's query holds its state.
/* global rankEntries, SEARCH_INDEX, suggestQueries */
"use strict";

{
  const EXCERPT_LENGTH = 180;
  const field = /** @type {HTMLInputElement} */ (document.getElementById("site_search"));
  const resultList = /** @type {HTMLElement} */ (document.getElementById("results"));
  const resultCount = /** @type {HTMLElement} */ (document.getElementById("result-count"));
  const suggestions = /** @type {HTMLElement} */ (document.getElementById("suggestions"));
  const otherPages = /** @type {HTMLElement} */ (document.getElementById("other-pages"));

  /**
   * One entry for each heading of a guide.
   * @param {{ url: string, title: string, html: string }} guide
   * @returns {SearchEntry[]}
   */
  const splitSections = ({ url, title, html }) => {
    /** @type {SearchEntry[]} */
    const sections = [];
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const child of page.querySelectorAll("main > *")) {
      if (child.matches("h1")) {
        sections.push({ name: child.textContent, context: "Guide", text: "", url, isMain: true });
      } else if (child.matches("h2")) {
        const context = `Guide: ${title}`;
        sections.push({ name: child.textContent, context, text: "", url: `${url}#${child.id}` });
      } else if (!child.matches(".diagram, .anatomy, .next")) {
        child.querySelectorAll("td, th, dt").forEach((cell) => cell.append(" "));
        sections[sections.length - 1].text += `${child.textContent} `;
      }
    }
    return sections;
  };
  const entries = [...SEARCH_INDEX.guides.flatMap(splitSections), ...SEARCH_INDEX.rules];

  /** The start of `text`, or the part around `word`. @param {string} text @param {string} word */
  const extractExcerpt = (text, word) => {
    const index = text.toLowerCase().indexOf(word.toLowerCase());
    const start = index < EXCERPT_LENGTH - 40 ? 0 : text.indexOf(" ", index - 60) + 1;
    const end = text.indexOf(" ", start + EXCERPT_LENGTH);
    return `${start > 0 ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
  };

  /** @param {SearchEntry} entry @param {string} word */
  const renderEntry = ({ name, context, text, url, rule, abnf }, word) => {
    const item = document.createElement("li");
    const className = rule ? "rule-name" : "";
    item.append(
      Object.assign(document.createElement("a"), { href: url, textContent: name, className }),
      Object.assign(document.createElement("small"), { textContent: context }),
      Object.assign(document.createElement("p"), { textContent: extractExcerpt(text, word) }),
    );
    if (abnf) item.append(Object.assign(document.createElement("code"), { textContent: abnf }));
    return item;
  };

  /** @param {string} query */
  const formatSearchUrl = (query) => `?${new URLSearchParams({ q: query })}`;

  /** @param {string[]} queries */
  const renderSuggestions = (queries) => {
    const links = queries.map((query) =>
      Object.assign(document.createElement("a"), {
        href: formatSearchUrl(query),
        textContent: query,
      }),
    );
    suggestions.replaceChildren(...(links.length > 0 ? ["Did you mean:", ...links] : []));
  };

  const renderResults = () => {
    const query = field.value.trim();
    const results = rankEntries(entries, query);
    resultList.replaceChildren(...results.map((entry) => renderEntry(entry, query.split(" ")[0])));
    renderSuggestions(results.length > 0 ? [] : suggestQueries(entries, query));
    otherPages.hidden = results.length > 0;
    const count = results.length === 1 ? "1 result" : `${results.length || "No"} results`;
    resultCount.textContent = query
      ? `${count} for “${query}”`
      : "Type a rule’s name, a topic, a character or ABNF, such as port, query string, @ or 1*4HEXDIG.";
  };

  const restoreQuery = () => {
    field.value = new URLSearchParams(location.search).get("q") ?? "";
    renderResults();
  };

  field.addEventListener("input", () => {
    renderResults();
    history.replaceState(null, "", formatSearchUrl(field.value));
  });
  // After Back, a browser may reset the field once the scripts have run.
  addEventListener("pageshow", restoreQuery);
  restoreQuery();
}
