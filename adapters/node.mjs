// Node's URL: urigram conform --rule URI -- node adapters/node.mjs
// For --op resolve and --op normalize, add that word after this file's name.
import { createInterface } from "node:readline";

/** @param {string | undefined} operation @param {any} request */
function computeResponse(operation, request) {
  if (operation === "resolve") return { output: new URL(request.input, request.base).href };
  const url = new URL(request);
  if (operation === "normalize") return { output: url.href };
  return { valid: true, scheme: url.protocol.slice(0, -1), path: url.pathname };
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify(computeResponse(process.argv[2], JSON.parse(line))));
  } catch (error) {
    const crashed = !(error instanceof TypeError);
    console.log(JSON.stringify({ valid: false, crashed, message: String(error) }));
  }
}
