// UTF-8. These functions take much of the time of a call, and in Node.js `Buffer` is faster.

interface NodeBuffer extends Uint8Array {
  write(text: string): number;
  toString(encoding?: undefined, start?: number, end?: number): string;
}

interface BufferModule {
  Buffer: { from(buffer: ArrayBuffer, offset: number, length: number): NodeBuffer };
}

// A bundler would replace the global `Buffer` with a polyfill, and fail on an import.
const { process } = globalThis as { process?: { getBuiltinModule?(name: string): BufferModule } };
const nodeModule = process?.getBuiltinModule?.("node:buffer");

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Returns a view of `buffer` for `encodeText` and `decodeText`. */
export function createView(buffer: ArrayBuffer, offset: number, length: number): Uint8Array {
  return nodeModule?.Buffer.from(buffer, offset, length) ?? new Uint8Array(buffer, offset, length);
}

/** Writes `text` to `view`, and returns the byte count. A lone surrogate becomes U+FFFD. */
export function encodeText(text: string, view: Uint8Array): number {
  return nodeModule ? (view as NodeBuffer).write(text) : encoder.encodeInto(text, view).written;
}

/** Decodes the bytes of `view` from `start` to `end`. */
export function decodeText(view: Uint8Array, start: number, end: number): string {
  return nodeModule
    ? (view as NodeBuffer).toString(undefined, start, end)
    : decoder.decode(view.subarray(start, end));
}
