import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import {
  expandTemplate,
  findError,
  isValid,
  normalizeUri,
  parseIri,
  parseUri,
  Policy,
} from "urigram";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** `external` includes the memory of WebAssembly. */
function measureMemory() {
  collectGarbage();
  const { external, heapUsed } = process.memoryUsage();
  return external + heapUsed;
}

function runCalls(callCount) {
  for (let index = 0; index < callCount / 2; index++) {
    const text = `https://example.com/${index}`;
    isValid(text);
    parseUri(text);
    if (index % 10 === 0) parseUri(normalizeUri(`${text}%7e`)).segments.join();
    if (index % 100 === 0) {
      assert.ok(parseIri(`${text}é`).details);
      findError(`${text} b`);
      expandTemplate("{text}", { text });
      new Policy({ allowHosts: [`host${index}.example`] }).allowsUri(text);
    }
  }
}

test("memory stays flat over ten million calls", () => {
  runCalls(100_000);
  const initialSize = measureMemory();
  runCalls(10_000_000);
  const growth = measureMemory() - initialSize;
  assert.ok(growth < 500_000, `memory grew by ${growth} bytes`);
});
