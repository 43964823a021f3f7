import { setFlagsFromString } from "node:v8";

/** By default V8 lets the heap grow to several times what is live, which for a large file is hundreds of megabytes. */
export function keepHeapTight(): void {
  setFlagsFromString("--heap-growing-percent=20");
}
