import { statSync } from "node:fs";
import { builtInNames } from "../container/built-ins";
import { resolvePlugin } from "./resolve-plugin";

/** Whether a plugin is a built-in pack or a JSON file, and so neither runs code nor makes its reader wait, as a pipe may. */
export function isData(specifier: string): boolean {
  if (builtInNames().includes(specifier)) return true;
  try {
    const file = resolvePlugin(specifier, process.cwd());
    return file.endsWith(".json") && statSync(file).isFile();
  } catch {
    // Loading it says what is wrong.
    return true;
  }
}
