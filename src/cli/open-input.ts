import { TextSource } from "../io/text-source";

/** What is kept of a smaller input is too little for the garbage beside it to matter. */
const LARGE_BYTES = 256e6;

/** How much the heap may grow between two full collections, once an input has proved large. V8's own choice is 300%. */
const HEAP_GROWTH_PERCENT = 4;

/**
 * A file that a command reads from end to end. If it is large, the process trades some time for memory, and collects
 * garbage sooner. That is a setting of the whole process, so the library never makes it.
 */
export function openInput(path: string, onProgress?: (bytes: number) => void, name?: string): TextSource {
  let total = 0;

  function noteChunk(bytes: number): void {
    if (total < LARGE_BYTES && total + bytes >= LARGE_BYTES) {
      const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
      setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
    }
    total += bytes;
    onProgress?.(bytes);
  }

  return new TextSource(path, noteChunk, name);
}
