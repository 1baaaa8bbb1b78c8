// The calling convention of the WebAssembly modules. wasm/src/protocol.rs is its other side.

import { MAX_TEXT_LENGTH } from "./arguments.ts";
import { type Memory, readResponse } from "./response.ts";
import { createView, encodeText } from "./utf8.ts";

/** The exports that are not operations. Each `length` is the byte count of the input. */
interface Exports {
  memory: WebAssembly.Memory;
  allocate_input(capacity: number): number;
  is_valid(length: number, ruleIndex: number): number;
  matches_format(length: number, formatIndex: number): number;
  parse_components(length: number, unitCount: number, syntaxId: number): number;
}

type Operations = Record<string, (length: number, unitCount: number) => number>;

/** A number is a 32-bit integer, and a string has passed `checkText`. */
export type Operand = string | number | boolean | null;

const MIN_INPUT_CAPACITY = 2 ** 16;
/** A UTF-16 code unit takes at most this many bytes in UTF-8. */
const MAX_BYTES_PER_UNIT = 3;
const BYTES_PER_WORD = 4;

/** Appends `items` to `operands` as a list. */
export function appendList(operands: Operand[], items: readonly Operand[]): void {
  operands.push(items.length);
  // Spread arguments would overflow the stack.
  for (const item of items) operands.push(item);
}

function encodeWord(operand: Operand): number {
  if (typeof operand === "string") return operand.length;
  if (typeof operand === "number") return operand;
  return operand === null ? -1 : operand ? 1 : 0;
}

/** A module, and the buffers in its memory. It is compiled when it first gets an input. */
export class Instance {
  /** Defined once an input has been written. */
  exports!: Exports & Operations;
  #memory!: Memory;
  #input: Uint8Array = new Uint8Array();
  #inputData!: DataView;
  #inputAddress = 0;
  /** 0 if the module has to be instantiated. */
  #inputCapacity = 0;
  #compiled: WebAssembly.Module | undefined;
  readonly #loadBytes: () => BufferSource;

  constructor(loadBytes: () => BufferSource) {
    this.#loadBytes = loadBytes;
  }

  #instantiate(): void {
    this.#compiled ??= new WebAssembly.Module(this.#loadBytes());
    this.exports = new WebAssembly.Instance(this.#compiled).exports as Exports & Operations;
  }

  /** Makes `text` the input, and returns its byte count, or -1 if it would fail `checkText`. */
  writeText(text: string): number {
    if (text.length > MAX_TEXT_LENGTH) return -1;
    const length = this.#encodeInput(text, 0);
    // The encoder replaces a lone surrogate, which ASCII text cannot have.
    return length === text.length || text.isWellFormed() ? length : -1;
  }

  /** Writes `text`, with room for `wordCount` words after it, and returns its byte count. */
  #encodeInput(text: string, wordCount: number): number {
    // Growth of the memory detaches the view, whose length is then 0.
    const capacity = text.length * MAX_BYTES_PER_UNIT + wordCount * BYTES_PER_WORD;
    if (capacity >= this.#input.length) this.#reserveInput(capacity + 1);
    return encodeText(text, this.#input);
  }

  #reserveInput(capacity: number): void {
    if (this.#inputCapacity === 0) this.#instantiate();
    if (capacity > this.#inputCapacity) {
      this.#inputCapacity = Math.max(MIN_INPUT_CAPACITY, Math.ceil(capacity * 1.25));
      this.#inputAddress = this.exports.allocate_input(this.#inputCapacity) >>> 0;
    }
    const { buffer } = this.exports.memory;
    this.#input = createView(buffer, this.#inputAddress, this.#inputCapacity);
    this.#inputData = new DataView(buffer, this.#inputAddress, this.#inputCapacity);
    const bytes = createView(buffer, 0, buffer.byteLength);
    this.#memory = { bytes, words: new Int32Array(buffer) };
  }

  /** Returns views of the whole memory, which are valid until the next call. */
  getMemory(): Memory {
    if (this.#input.length === 0) this.#reserveInput(0);
    return this.#memory;
  }

  /** Writes the format of wasm/src/operands.rs, and returns the byte count of `text`. */
  #encodeOperands(text: string, operands: readonly Operand[]): number {
    const length = this.#encodeInput(text, operands.length);
    const data = this.#inputData;
    for (let index = 0; index < operands.length; index++) {
      data.setInt32(length + index * BYTES_PER_WORD, encodeWord(operands[index]), true);
    }
    return length;
  }

  /** Runs the exported operation `name`, and returns its value or throws its exception. */
  runOperation<T>(name: string, operands: readonly Operand[]): T {
    let text = "";
    for (const operand of operands) if (typeof operand === "string") text += operand;
    let address: number;
    try {
      const length = this.#encodeOperands(text, operands);
      address = this.exports[name](length, text.length);
    } catch (cause) {
      // The module could not be loaded.
      if (this.#inputCapacity === 0) throw cause;
      // A failed allocation aborts the call without unwinding, so the instance is unusable.
      this.#input = new Uint8Array();
      this.#inputCapacity = 0;
      throw new RangeError("the call exceeded the resources of WebAssembly", { cause });
    }
    return readResponse(this.getMemory(), address, text) as T;
  }
}
