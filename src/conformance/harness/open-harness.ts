import { builtInNames, builtInPlugin } from "../../container/built-ins";
import { definePlugin } from "../../container/define-plugin";
import { loadPlugin } from "../../sources/load-plugin";
import type { Plugin, RulePack } from "../../container/plugin";
import { InputError } from "../../text/input-error";
import type { ConformanceOptions } from "../options";
import { localHarness } from "./local-harness";
import { declarationOf, pluginServer, processHarness } from "./process-harness";
import type { Harness } from "./protocol";
import { DEFAULT_TIMEOUT_MS } from "./time-limit";

/** A plugin, a rule pack, or what `loadPlugin` takes. */
export type PluginSource = string | Plugin | RulePack;

/** What is to be checked, before it is started. */
export interface Target {
  /** False for the built-ins, which are alternatives to one another. */
  isSet: boolean;
  open(): Promise<Harness>;
  /** The declaration, without waiting. */
  declare(): Pick<Harness, "declaration" | "noise">;
}

/** Plugins that are named get a process of their own. An object, or a container, can't leave this one. */
export function targetOf(
  sources: readonly PluginSource[],
  { exec, timeout = DEFAULT_TIMEOUT_MS, parent, toolpact }: ConformanceOptions,
): Target {
  if (exec !== undefined && sources.length > 0)
    throw new InputError("--exec", "give either plugins or a command, not both");
  const hasContainer = parent !== undefined || toolpact !== undefined;
  if (exec !== undefined && hasContainer)
    throw new InputError("exec", "give either a container or a command, not both");
  const named = sources.filter((source) => typeof source === "string");
  if (exec !== undefined || (!hasContainer && named.length > 0 && named.length === sources.length)) {
    const [launch, label] =
      exec === undefined ? [pluginServer(named, timeout), named.join(", ")] : [{ command: String(exec) }, `--exec ${exec}`];
    return {
      isSet: true,
      open: () => processHarness(launch, label, timeout),
      declare: () => declarationOf(launch, label),
    };
  }
  const isSet = hasContainer || sources.length > 0;
  const all = isSet ? sources : builtInNames();
  const harnessOf = (plugins: Plugin[]) => localHarness(plugins, timeout, !isSet, { parent, toolpact });
  const atOnce = (source: PluginSource) => {
    if (typeof source !== "string") return definePlugin(source);
    if (builtInNames().includes(source)) return builtInPlugin(source);
    throw new InputError(
      source,
      "beside plugin objects or a container, only a built-in pack can be given by name. Import this one.",
    );
  };
  return {
    isSet,
    open: async () =>
      harnessOf(
        await Promise.all(
          all.map((source) => (typeof source === "string" ? loadPlugin(source) : definePlugin(source))),
        ),
      ),
    declare: () => harnessOf(all.map(atOnce)),
  };
}
