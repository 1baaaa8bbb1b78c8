import type { ErrorCode } from "./names.ts";

/** The fields of a {@link ParseError}. */
export interface ErrorReport {
  code: ErrorCode;
  message: string;
  argument: string;
  offset: number;
  start: number;
  end: number;
  rule: string | null;
  expected: readonly string[];
  section: string | null;
  fix: string | null;
}

/** An argument is invalid text. Offsets index that argument. Logging it shows none of the text. */
export class ParseError extends Error {
  override readonly name = "ParseError";
  /** The stable name of the cause, such as `"bad-port"`. */
  readonly code: ErrorCode;
  /** The parameter that was rejected, such as `"text"` or `"base"`. */
  readonly argument: string;
  /** Where the argument stops being valid. */
  readonly offset: number;
  /** The start of the likely mistake, which can lie before `offset`. */
  readonly start: number;
  /** The end of the likely mistake. */
  readonly end: number;
  /** The ABNF rule that was being matched at `offset`. */
  readonly rule: string | null;
  /** What could have come at `offset`, in English. */
  readonly expected: readonly string[];
  /** Where the requirement is written, such as `"RFC 3986 section 3.2.3"`. */
  readonly section: string | null;
  // Private, because it can hold a secret and loggers print own properties.
  readonly #fix: string | null;

  constructor(report: ErrorReport) {
    super(report.message);
    this.code = report.code;
    this.argument = report.argument;
    this.offset = report.offset;
    this.start = report.start;
    this.end = report.end;
    this.rule = report.rule;
    this.expected = report.expected;
    this.section = report.section;
    this.#fix = report.fix;
  }

  /** The repaired argument, or `null` if a fix would be a guess. */
  get fix(): string | null {
    return this.#fix;
  }
}

/** An error or a warning about ABNF. */
export interface Diagnostic {
  /** The stable name of the problem, such as `"undefined-rule"`. */
  code: string;
  severity: "error" | "warning";
  message: string;
  /** How to fix the problem. */
  help: string | null;
  /** For `"ordered-choice"`, a valid input that a PEG would reject. */
  example: string | null;
  /** The range in the ABNF, with the line and column of its start, both counted from 1. */
  location: { start: number; end: number; line: number; column: number } | null;
}

/** A grammar cannot be loaded, or one of its rules cannot be used. */
export class GrammarError extends Error {
  override readonly name = "GrammarError";
  /** The causes. There is at least one. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(message: string, diagnostics: readonly Diagnostic[]) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

/** Runs `validate`, and returns the `ParseError` that it throws, or `null`. */
export function catchParseError(validate: () => unknown): ParseError | null {
  try {
    validate();
    return null;
  } catch (error) {
    if (error instanceof ParseError) return error;
    throw error;
  }
}
