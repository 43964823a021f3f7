// Loads the TypeScript source in this process, with no build and no check of types.
import { transformSync } from "esbuild";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

/** Takes paths from the root of the project. */
export const load = createRequire(resolve("package.json"));

const { compilerOptions } = load("jsonc-parser").parse(readFileSync("tsconfig.json", "utf8"));
const options = { loader: "ts", format: "cjs", target: "node20", tsconfigRaw: { compilerOptions } };
const compiled = new Map();

load.extensions[".ts"] = (module, file) => {
  if (!compiled.has(file)) compiled.set(file, transformSync(readFileSync(file, "utf8"), options).code);
  module._compile(compiled.get(file), file);
};
// Node tries the extensions in the order in which they were added, and `./vocabulary` means the source, not its data.
const loadJson = load.extensions[".json"];
delete load.extensions[".json"];
load.extensions[".json"] = loadJson;

/** Has the next `load` run the project's modules anew, so that nothing that an earlier mutant made is used again. */
export function forgetSource() {
  const isKept = (file) => file.includes("node_modules") || file.startsWith(resolve("dist"));
  for (const file of Object.keys(load.cache)) if (!isKept(file)) delete load.cache[file];
  // Node keeps a list of all that a module has required, which would hold every earlier copy in memory.
  for (const module of Object.values(load.cache)) module.children = [];
}
