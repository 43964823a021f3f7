import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { ConformanceOptions } from "../conformance/options";
import { SPEC } from "../conformance/spec";
import { builtInNames } from "../container/built-ins";
import { readJsonFile } from "../io/json-document";
import { assertValid, ruleError } from "../json/rule-error";
import { resolvePlugin } from "../sources/resolve-plugin";
import { causeOf } from "../text/cause";

/** The file that is read from the working folder. */
export const CONFIG_FILE = "toolpact.config.json";

/** See conformance/schemas/v1/config.schema.json. */
export interface Config extends Pick<ConformanceOptions, "fixtures" | "samples" | "baseline" | "spec" | "setup"> {
  plugins?: readonly string[];
}

/**
 * The flags, and for each that was not given, the config's field. Its paths are made absolute.
 *
 * @param named - The file of `--config`, or false for `--no-config`.
 */
export function withConfig<Flags extends Config>(flags: Flags, named: string | false | undefined): Flags {
  if (named === false || (named === undefined && !existsSync(CONFIG_FILE))) return flags;
  const source = named ?? CONFIG_FILE;
  const written = readJsonFile(source);
  assertValid(require("#validators/config"), written, source);
  const config = written as Config;
  const folder = dirname(resolve(source));

  function existing(path: string, pointer: string): string {
    const absolute = resolve(folder, path);
    if (!existsSync(absolute)) throw ruleError({ source, pointer }, `there is nothing at ${absolute}`);
    return absolute;
  }

  function plugin(specifier: string, index: number): string {
    try {
      return builtInNames().includes(specifier) ? specifier : resolvePlugin(specifier, folder);
    } catch (error) {
      throw ruleError({ source, pointer: `/plugins/${index}` }, causeOf(error));
    }
  }

  function knownSpec(version: string | undefined): string | undefined {
    if (version === undefined || SPEC.versions.includes(version)) return version;
    const problem = `unknown version "${version}". Use one of: ${SPEC.versions.join(", ")}.`;
    throw ruleError({ source, pointer: "/spec" }, problem);
  }

  return {
    ...flags,
    plugins: flags.plugins?.length ? flags.plugins : (config.plugins ?? []).map(plugin),
    fixtures: flags.fixtures ?? config.fixtures?.map((path, index) => existing(path, `/fixtures/${index}`)),
    samples: flags.samples ?? config.samples?.map((path, index) => existing(path, `/samples/${index}`)),
    // It need not exist yet: --update-baseline makes it.
    baseline: flags.baseline ?? (config.baseline && resolve(folder, config.baseline)),
    spec: flags.spec ?? knownSpec(config.spec),
    setup: flags.setup ?? (config.setup && existing(config.setup, "/setup")),
  };
}
