// Renders src/names.ts, the union types of the library's rule names and error codes.

import fs from "node:fs";
import path from "node:path";

const ROOT_DIRECTORY = path.join(import.meta.dirname, "../../..");

/**
 * The Rust files that declare codes, and the form of a declaration. The library has no list of them
 * all, since each scheme declares its own. test/types.test.js compares the result with real errors.
 */
const CODE_DECLARATIONS = [
  ["src/diagnostics/kind.rs", /^ +\w+ "([a-z\d-]+)":/gm],
  ["src/scheme/**/*.rs", /SchemeError::new\(\s*"([a-z\d-]+)"/g],
  ["abnf/src/matching/error.rs", /=> "([a-z\d-]+)",$/gm],
  ["bindings/common/src/*.rs", /Report::new\(\s*"([a-z\d-]+)"/g],
];

function listErrorCodes() {
  return CODE_DECLARATIONS.flatMap(([glob, pattern]) => {
    const files = fs.globSync(glob, { cwd: ROOT_DIRECTORY });
    const sources = files.map((file) => fs.readFileSync(path.join(ROOT_DIRECTORY, file), "utf8"));
    const matches = [
      ...sources
        .join("\n")
        .replaceAll(/\/\/[/!].*/g, "")
        .matchAll(pattern),
    ];
    if (matches.length === 0) throw new Error(`no error code in ${glob} matches ${pattern}`);
    return matches.map(([, code]) => code);
  });
}

/** Returns each qualified name, and each short name that identifies one rule. */
function listRuleNames({ findRule, listRules }) {
  const isUnambiguous = (name) => {
    try {
      return Boolean(findRule(name));
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
  };
  const names = listRules().map(({ name }) => name);
  return [...names, ...names.map((name) => name.split(":")[1]).filter(isUnambiguous)];
}

function renderUnion(names) {
  return [...new Set(names.toSorted())].map((name) => `\n  | ${JSON.stringify(name)}`).join("");
}

/** Returns the source of src/names.ts. `grammar` is the built entry point `urigram/grammar`. */
export function renderNames(grammar) {
  return `// scripts/names.js generates this file.

/** The name of a built-in ABNF rule, as its RFC spells it, with or without its grammar. */
export type RuleName =${renderUnion(listRuleNames(grammar))};

/** The stable name of the cause of a \`ParseError\`. A later release may add codes. */
export type ErrorCode =${renderUnion(listErrorCodes())};
`;
}
