// UTF-8. `encodeText` is a large part of the time of a call, and `Buffer` is faster in Node.js.

interface NodeBuffer extends Uint8Array {
  write(text: string): number;
}

/** The build defines this constant. */
declare const IS_NODE: boolean;
declare const Buffer: { from(buffer: ArrayBuffer, offset: number, length: number): NodeBuffer };

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Returns a view of `buffer` for `encodeText`. */
export function createView(buffer: ArrayBuffer, offset: number, length: number): Uint8Array {
  return IS_NODE ? Buffer.from(buffer, offset, length) : new Uint8Array(buffer, offset, length);
}

/** Writes `text` to `view`, and returns the byte count. A lone surrogate becomes U+FFFD. */
export function encodeText(text: string, view: Uint8Array): number {
  return IS_NODE ? (view as NodeBuffer).write(text) : encoder.encodeInto(text, view).written;
}

export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}
