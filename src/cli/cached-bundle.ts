import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

const CHUNK_BYTES = 64 * 1024;

/**
 * Loads a CommonJS bundle with V8's compiled code for it, which is kept beside it for each version of Node.
 * It is never kept in the user's folders, where the agent that the hook guards could change it.
 * The file is one function of `exports`, `module`, `require` and `__dirname`: to wrap it here would copy all its text.
 * `saveCode` writes that, if none fitted and the folder allows: call it after a run, to keep what the run compiled,
 * and what `warmUp` compiles.
 */
export function loadBundle<T>(file: string): { exports: T; saveCode(warmUp?: () => Promise<void>): Promise<void> } {
  const cacheFile = `${file}.${process.version}-${process.arch}.cache`;
  const { source, cachedData } = readBundle(file, cacheFile);
  const script = new Script(source, { filename: file, cachedData });
  const mustSave = (!cachedData || script.cachedDataRejected === true) && isWritable(dirname(file));
  if (mustSave) setMachineCode(false);
  const bundle = { exports: {} as T };
  script.runInThisContext()(bundle.exports, bundle, require, dirname(file));

  async function saveCode(warmUp?: () => Promise<void>): Promise<void> {
    if (!mustSave) return;
    const temporary = `${cacheFile}.${process.pid}`;
    try {
      if (warmUp) await warmUp();
      // V8 takes code only under the flags that it was saved with.
      setMachineCode(true);
      const code = script.createCachedData();
      writeFileSync(temporary, Buffer.concat([Buffer.from(source), code, code]));
      renameSync(temporary, cacheFile);
    } catch {
      if (existsSync(temporary)) rmSync(temporary);
    }
  }
  return { exports: bundle.exports, saveCode };
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Saved code marks each function that had run often enough to get machine code, and every later run would then make that
 * anew at the function's first call, which costs more than so short a run gains.
 */
function setMachineCode(isOn: boolean): void {
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  setFlagsFromString(isOn ? "--sparkplug" : "--no-sparkplug");
}

/**
 * V8 takes compiled code for any source of the same length, and does not check it for damage, on which it may crash. So
 * the cache has the source that it was made from, and then the code twice: to compare is quicker than to load a module
 * for checksums. Fresh memory costs more than the reading, so the source and then the code go through one buffer.
 */
function readBundle(file: string, cacheFile: string): { source: string; cachedData?: Buffer } {
  let bundle: number | undefined;
  let cache: number | undefined;
  try {
    bundle = openSync(file, "r");
    cache = openSync(cacheFile, "r");
    const sourceLength = fstatSync(bundle).size;
    const codeLength = (fstatSync(cache).size - sourceLength) / 2;
    if (codeLength > 0 && Number.isInteger(codeLength)) {
      const buffer = Buffer.allocUnsafeSlow(Math.max(sourceLength, codeLength));
      const [text, code] = [buffer.subarray(0, sourceLength), buffer.subarray(0, codeLength)];
      const isOfThisSource = readSync(bundle, text) === sourceLength && comesNext(cache, text);
      const source = text.toString();
      if (isOfThisSource && readSync(cache, code) === codeLength && comesNext(cache, code))
        return { source, cachedData: code };
    }
  } catch {
    // Without a cache, the bundle is compiled from its source.
  } finally {
    for (const descriptor of [bundle, cache]) if (descriptor !== undefined) closeSync(descriptor);
  }
  return { source: readFileSync(file, "utf8") };
}

/** Whether a file goes on with these bytes. */
function comesNext(descriptor: number, bytes: Buffer): boolean {
  const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    const end = Math.min(start + CHUNK_BYTES, bytes.length);
    const size = readSync(descriptor, chunk, 0, end - start, null);
    if (chunk.compare(bytes, start, end, 0, size) !== 0) return false;
  }
  return true;
}
