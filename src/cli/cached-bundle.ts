import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

/**
 * Loads a CommonJS bundle with V8's compiled code for it, which is kept beside it for each version of Node.
 * `saveCode` writes that, if there was none and the folder allows: call it after a run, to keep what the run compiled.
 */
export function loadBundle<T>(file: string): { exports: T; saveCode(): void } {
  const cacheFile = `${file}.${process.version}-${process.arch}.cache`;
  let cachedData: Buffer | undefined;
  try {
    cachedData = readFileSync(cacheFile);
  } catch {
    // It is compiled from its source.
  }
  const script = new Script(`(function (exports, module, require, __dirname) {${readFileSync(file, "utf8")}\n})`, {
    filename: file,
    cachedData,
  });
  const bundle = { exports: {} as T };
  script.runInThisContext()(bundle.exports, bundle, require, dirname(file));

  function saveCode(): void {
    if (cachedData) return;
    const temporary = `${cacheFile}.${process.pid}`;
    try {
      // Fails at once in a folder that is read-only, before any work is spent.
      writeFileSync(temporary, "");
      writeFileSync(temporary, script.createCachedData());
      renameSync(temporary, cacheFile);
    } catch {
      if (existsSync(temporary)) rmSync(temporary);
    }
  }
  return { exports: bundle.exports, saveCode };
}
