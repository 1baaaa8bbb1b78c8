// The package behind the protocol of `urigram conform`: node adapter.js OPERATION

import { createInterface } from "node:readline";

import { normalizeUri, ParseError, parseReference, resolveReference } from "urigram";
import { isValid } from "urigram/validate";

const OPERATIONS = {
  validate: (text) => ({ valid: isValid(text, process.argv[3]) }),
  "parse-uri-reference": (text) => ({ valid: true, ...parseReference(text) }),
  "parse-iri-reference": (text) => ({ valid: true, ...parseReference(text, { iri: true }) }),
  resolve: ({ base, input }) => ({ output: resolveReference(base, input) }),
  normalize: (text) => ({ output: normalizeUri(text) }),
};

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify(OPERATIONS[process.argv[2]](JSON.parse(line))));
  } catch (error) {
    console.log(JSON.stringify({ valid: false, crashed: !(error instanceof ParseError) }));
  }
}
