// Times each operation beside its alternatives: node benchmark/compare.js FILE...
// A file has one URI on each line. Only the lines that every candidate accepts are timed.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { fullFormats } from "ajv-formats/dist/formats.js";
import fastUri from "fast-uri";
import * as urigram from "urigram";

const ROUND_COUNT = 12;
const MAX_INPUT_COUNT = 2000;

// Each operation has an expression for urigram, for fast-uri, and for the built-in URL. `text` is a
// URI, `copy` an equivalent one, `reference` its path and query, and `parts` its components.
const OPERATIONS = {
  validate: ["urigram.isValid(text)", "!fastUri.parse(text).error", "URL.canParse(text)"],
  "format uri (ajv-formats)": ["urigram.formats.uri(text)", "fullFormats.uri(text)"],
  parse: ["urigram.parseUri(text).path", "fastUri.parse(text).path", "new URL(text).pathname"],
  normalize: [
    'urigram.normalizeUri(text, { level: "scheme" })',
    "fastUri.normalize(text)",
    "new URL(text).href",
  ],
  resolve: [
    "urigram.resolveReference(BASE, reference)",
    "fastUri.resolve(BASE, reference)",
    "new URL(reference, BASE).href",
  ],
  compare: [
    "urigram.isEquivalent(text, copy)",
    "fastUri.equal(text, copy)",
    "new URL(text).href === new URL(copy).href",
  ],
  build: ["urigram.buildUri(options)", "fastUri.serialize(parts)"],
  edit: [
    'urigram.editUri(text, { fragment: "a" })',
    'fastUri.serialize({ ...fastUri.parse(text), fragment: "a" })',
    'Object.assign(new URL(text), { hash: "a" }).href',
  ],
  "query pairs": ["urigram.parseUri(text).queryPairs", null, "[...new URL(text).searchParams]"],
  "uriResolver.parse": ["urigram.uriResolver.parse(text).path", "fastUri.parse(text).path"],
  "uriResolver.resolve": [
    "urigram.uriResolver.resolve(BASE, reference)",
    "fastUri.resolve(BASE, reference)",
  ],
  "uriResolver.serialize": ["urigram.uriResolver.serialize(parts)", "fastUri.serialize(parts)"],
};

const SCOPE = { urigram, fastUri, fullFormats, BASE: "https://example.com/docs/guide/index.html" };

/** Returns a function that evaluates `expression` for each input, with a call site of its own. */
function compileLoop(expression) {
  const body = `return (inputs) => {
    let count = 0;
    for (const { text, copy, reference, parts, options } of inputs) if (${expression}) count++;
    return count;
  }`;
  return new Function(...Object.keys(SCOPE), body)(...Object.values(SCOPE));
}

const LOOPS = new Map(
  Object.values(OPERATIONS)
    .flat()
    .filter(Boolean)
    .map((expression) => [expression, compileLoop(expression)]),
);

function createInput(text) {
  const { scheme, host, portNumber, path, query, fragment } = urigram.parseUri(text);
  const omitNulls = (object) =>
    Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null));
  const origin = { scheme, host, port: portNumber };
  return {
    text,
    copy: scheme.toUpperCase() + text.slice(scheme.length),
    reference: host === null ? text : `..${path}${query === null ? "" : `?${query}`}`,
    parts: omitNulls({ ...origin, path, query, fragment }),
    options: omitNulls({
      ...origin,
      encodedPath: path,
      encodedQuery: query,
      encodedFragment: fragment,
    }),
  };
}

function tryCreateInput(text) {
  try {
    const input = createInput(text);
    for (const runLoop of LOOPS.values()) runLoop([input]);
    return [input];
  } catch {
    return [];
  }
}

function readInputs(file) {
  const lines = readFileSync(file, "utf8").split(/\r?\n/).values();
  // As in a JSON document, each string is a copy and not a slice of the file.
  return JSON.parse(JSON.stringify(lines.flatMap(tryCreateInput).take(MAX_INPUT_COUNT).toArray()));
}

/** Returns each expression's CPU nanoseconds for a call, in its fastest round. */
function measureExpressions(inputs) {
  const durations = new Map();
  for (let round = 0; round < ROUND_COUNT; round++) {
    for (const [expression, runLoop] of LOOPS) {
      const start = process.cpuUsage();
      runLoop(inputs);
      const { user, system } = process.cpuUsage(start);
      const duration = Math.round(((user + system) * 1000) / inputs.length);
      durations.set(expression, Math.min(duration, durations.get(expression) ?? Infinity));
    }
  }
  return durations;
}

for (const file of process.argv.slice(2)) {
  const inputs = readInputs(file);
  const durations = measureExpressions(inputs);
  const rows = Object.entries(OPERATIONS).map(([name, expressions]) => {
    const [own, peer, builtIn] = expressions.map((expression) => durations.get(expression));
    const formatRatio = (duration) => (duration ? `${(duration / own).toFixed(1)}x` : "");
    return [name, { "CPU ns": own, "fast-uri": formatRatio(peer), URL: formatRatio(builtIn) }];
  });
  const meanLength = Math.round(inputs.map(({ text }) => text).join("").length / inputs.length);
  console.log(`${basename(file)}: ${inputs.length} URIs of ${meanLength} characters on average`);
  console.table(Object.fromEntries(rows));
}
