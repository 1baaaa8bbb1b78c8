// Reads the return value of an operation. wasm/src/response.rs writes it.

import { type Diagnostic, type ErrorReport, GrammarError, ParseError } from "./errors.ts";
import { decodeText } from "./utf8.ts";

const NULL_KIND = 0;
const BOOLEAN_KIND = 1;
const INTEGER_KIND = 2;
const TEXT_KIND = 3;
const SLICE_KIND = 4;
const TEXTS_KIND = 5;
const JSON_KIND = 6;
const JSON_WITH_WORDS_KIND = 7;

/** Two views of a module's whole memory. */
export interface Memory {
  bytes: Uint8Array;
  words: Int32Array;
}

interface ArgumentError {
  argument: string;
  report: Omit<ErrorReport, "argument">;
}

type Exception =
  { ParseError: ArgumentError } | { GrammarError: [string, Diagnostic[]] } | { RangeError: string };

function createError(exception: Exception): Error {
  if ("ParseError" in exception) {
    const { argument, report } = exception.ParseError;
    return new ParseError({ ...report, argument });
  }
  if ("GrammarError" in exception) return new GrammarError(...exception.GrammarError);
  return new RangeError(exception.RangeError);
}

/** Splits `text` by the lengths from `words[start]` to `words[end]`. */
function splitTexts(text: string, words: Int32Array, start: number, end: number): string[] {
  const items: string[] = [];
  for (let index = start, offset = 0; index < end; index++) {
    items.push(text.slice(offset, (offset += words[index])));
  }
  return items;
}

/** Returns the value whose header is at `address`, or throws it. `input` is the operands' text. */
export function readResponse({ bytes, words }: Memory, address: number, input: string): unknown {
  const index = address >>> 2;
  const kind = words[index];
  const value = words[index + 1] >>> 0;
  if (kind === NULL_KIND) return null;
  if (kind === BOOLEAN_KIND) return value !== 0;
  if (kind === INTEGER_KIND) return value;
  if (kind === SLICE_KIND) return input.slice(value, words[index + 2]);

  const text = decodeText(bytes, value, value + words[index + 2]);
  if (kind === TEXT_KIND) return text;
  if (kind === JSON_KIND) return JSON.parse(text);
  const start = words[index + 3] >>> 2;
  const end = start + words[index + 4];
  if (kind === TEXTS_KIND) return splitTexts(text, words, start, end);
  if (kind === JSON_WITH_WORDS_KIND) return [JSON.parse(text), words.slice(start, end)];
  throw createError(JSON.parse(text));
}
