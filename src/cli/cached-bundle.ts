import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

/**
 * Loads a CommonJS bundle with V8's compiled code for it, which is kept beside it for each version of Node.
 * The file is one function of `exports`, `module`, `require` and `__dirname`: to wrap it here would copy all its text.
 * `saveCode` writes that, if none fitted and the folder allows: call it after a run, to keep what the run compiled.
 */
export function loadBundle<T>(file: string): { exports: T; saveCode(): void } {
  const cacheFile = `${file}.${process.version}-${process.arch}.cache`;
  const source = readFileSync(file);
  const cachedData = codeFor(source, cacheFile);
  const script = new Script(source.toString(), { filename: file, cachedData });
  const bundle = { exports: {} as T };
  script.runInThisContext()(bundle.exports, bundle, require, dirname(file));

  function saveCode(): void {
    if (cachedData && !script.cachedDataRejected) return;
    const temporary = `${cacheFile}.${process.pid}`;
    try {
      // Fails at once in a folder that is read-only, before any work is spent.
      writeFileSync(temporary, "");
      const code = script.createCachedData();
      writeFileSync(temporary, Buffer.concat([code, code, source]));
      renameSync(temporary, cacheFile);
    } catch {
      if (existsSync(temporary)) rmSync(temporary);
    }
  }
  return { exports: bundle.exports, saveCode };
}

/**
 * V8 takes compiled code for any source of the same length, and does not check it for damage, on which it may crash. So
 * the cache has the code twice, and then the source that it was made from: to compare is quicker than to load a module
 * for checksums. The code comes first because V8 copies it unless it is aligned.
 */
function codeFor(source: Buffer, cacheFile: string): Buffer | undefined {
  try {
    const cache = readFileSync(cacheFile);
    const length = (cache.length - source.length) / 2;
    if (length <= 0 || !source.equals(cache.subarray(2 * length))) return undefined;
    const code = cache.subarray(0, length);
    return code.equals(cache.subarray(length, 2 * length)) ? code : undefined;
  } catch {
    // Without a cache, the bundle is compiled from its source.
    return undefined;
  }
}
