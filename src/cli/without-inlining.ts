/**
 * Does some work while V8 optimises each function alone. Judging is spread over hundreds of small functions, and to compile
 * them again inside each caller takes a quarter of a replay's processor time. That is a setting of the whole process, so
 * the library never makes it.
 */
export async function withoutInlining(work: () => Promise<void>): Promise<void> {
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  setFlagsFromString("--no-turbo-inlining");
  try {
    await work();
  } finally {
    // V8 takes saved code only under the flags that it was saved with.
    setFlagsFromString("--turbo-inlining");
  }
}
