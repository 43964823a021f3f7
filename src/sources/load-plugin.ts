import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { TextSource } from "../io/text-source";
import { isRecord } from "../json/record";
import { causeOf, codeOf } from "../text/cause";
import { attributed, InputError } from "../text/input-error";
import { builtInNames, builtInPlugin } from "../container/built-ins";
import { toPlugin } from "../container/define-plugin";
import { importTypeScript } from "./import-typescript";
import { jsonPlugin } from "./json-plugin";
import type { Plugin } from "../container/plugin";
import { loadedFrom } from "./policy-file";
import { resolvePlugin } from "./resolve-plugin";

/**
 * Loads a plugin by a built-in pack's name, a path, or an npm package's name: JSON, CommonJS, ESM or TypeScript.
 * A module runs with the user's rights.
 *
 * @param cwd - The folder that paths and packages are looked up from.
 * @throws {@link InputError} naming the plugin and the cause.
 * @example
 * ```js
 * import { loadPlugin } from "toolpact";
 *
 * const plugin = await loadPlugin("./examples/policy.json");
 * console.log(plugin.name); // team
 * ```
 */
export async function loadPlugin(specifier: string, cwd: string = process.cwd()): Promise<Plugin> {
  if (builtInNames().includes(specifier)) return builtInPlugin(specifier);
  const file = resolvePlugin(specifier, cwd);
  if (!/\.[cm]?[jt]s$/.test(file)) {
    const text = new TextSource(file, undefined, specifier).text();
    return loadedFrom(file, jsonPlugin(text, specifier, file));
  }
  const exported = await defaultExportOf(file, specifier);
  if (isRecord(exported) && exported.apiVersion === undefined && exported.name === undefined)
    throw new InputError(specifier, "its default export is not a plugin: it has no apiVersion and no name");
  const plugin = attributed(specifier, () => toPlugin(exported, specifier));
  return loadedFrom(file, plugin);
}

/** Loads a module. An error names it by `specifier`. */
export async function defaultExportOf(file: string, specifier: string): Promise<unknown> {
  try {
    let exported = await importFile(file);
    // A module that tsc compiled to CommonJS has its default export one level further down.
    while (isRecord(exported) && exported.default !== undefined && exported.default !== exported)
      exported = exported.default;
    return exported;
  } catch (error) {
    throw new InputError(specifier, `failed while loading: ${causeOf(error)}`, { cause: error });
  }
}

/** `require` comes first because jest has no `import()`; Node itself requires any ESM that has no top-level await. */
async function importFile(file: string): Promise<unknown> {
  if (/\.[cm]?ts$/.test(file)) return importTypeScript(file);
  try {
    if (!file.endsWith(".mjs")) return createRequire(file)(file);
  } catch (error) {
    if (!["ERR_REQUIRE_ESM", "ERR_REQUIRE_ASYNC_MODULE"].includes(codeOf(error) ?? "")) throw error;
  }
  return import(/* webpackIgnore: true */ /* @vite-ignore */ pathToFileURL(file).href);
}
