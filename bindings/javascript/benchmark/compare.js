// Times each call beside its alternatives: node benchmark/compare.js FILE...
// A file has one URI on each line. Only the lines that every candidate accepts are timed.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { fullFormats } from "ajv-formats/dist/formats.js";
import fastUri from "fast-uri";
import { isValid, parseUri } from "urigram";

const ROUND_COUNT = 40;
const MAX_INPUT_COUNT = 4000;

// Each candidate has its own loop, so that no call site is shared.
const CANDIDATES = {
  isValid(texts, count = 0) {
    for (const text of texts) count += isValid(text);
    return count;
  },
  'isValid(text, "URI")'(texts, count = 0) {
    for (const text of texts) count += isValid(text, "URI");
    return count;
  },
  "ajv-formats uri"(texts, count = 0) {
    for (const text of texts) count += fullFormats.uri(text);
    return count;
  },
  "URL.canParse"(texts, count = 0) {
    for (const text of texts) count += URL.canParse(text);
    return count;
  },
  parseUri(texts, count = 0) {
    for (const text of texts) count += parseUri(text).path.length;
    return count;
  },
  "fast-uri parse"(texts, count = 0) {
    for (const text of texts) count += fastUri.parse(text).path?.length ?? 0;
    return count;
  },
};

function readInputs(file) {
  const isAccepted = (text) => isValid(text) && fullFormats.uri(text) && URL.canParse(text);
  const lines = readFileSync(file, "utf8").split(/\r?\n/).filter(isAccepted);
  // As in a JSON document, each string is a copy and not a slice of the file.
  return JSON.parse(JSON.stringify(lines.slice(0, MAX_INPUT_COUNT)));
}

/** Returns each candidate's CPU nanoseconds for a call, in its fastest round. */
function measureCandidates(texts) {
  const durations = {};
  for (let round = 0; round < ROUND_COUNT; round++) {
    for (const [name, runCandidate] of Object.entries(CANDIDATES)) {
      const start = process.cpuUsage();
      runCandidate(texts);
      const { user, system } = process.cpuUsage(start);
      const duration = Math.round(((user + system) * 1000) / texts.length);
      durations[name] = Math.min(duration, durations[name] ?? Infinity);
    }
  }
  return durations;
}

const rows = {};
for (const file of process.argv.slice(2)) {
  const texts = readInputs(file);
  const meanLength = Math.round(texts.join("").length / texts.length);
  rows[basename(file)] = { "mean length": meanLength, ...measureCandidates(texts) };
}
console.log("CPU nanoseconds for each call");
console.table(rows);
