import { builtInNames, builtInPlugin } from "../../container/built-ins";
import { definePlugin } from "../../container/define-plugin";
import { loadPlugin } from "../../sources/load-plugin";
import type { Plugin, RulePack } from "../../container/plugin";
import { listOf } from "../../json/record";
import { InputError } from "../../text/input-error";
import type { ConformanceOptions } from "../options";
import { joinedDeclaration, joinedHarness } from "./joined-harness";
import { localHarness } from "./local-harness";
import type { Launch } from "./line-program";
import { declarationOf, pluginServer, processHarness } from "./process-harness";
import type { Harness } from "./protocol";
import { runSetup } from "./run-setup";
import { SDK_FUNCTIONS } from "./sdk-functions";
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

/** The plugins, then each command, as one set. With neither, the built-ins. */
export function targetOf(sources: readonly PluginSource[], options: ConformanceOptions): Target {
  const { timeout = DEFAULT_TIMEOUT_MS } = options;
  const plugins = pluginTarget(sources, options, timeout);
  const commands = listOf(options.exec).map((command) => processTarget({ command }, `--exec ${command}`, timeout));
  if (commands.length === 0) return plugins;
  const parts = plugins.isSet ? [plugins, ...commands] : commands;
  return {
    isSet: true,
    async open() {
      const opened: Harness[] = [];
      try {
        for (const part of parts) opened.push(await part.open());
        return joinedHarness(opened, timeout);
      } catch (error) {
        for (const harness of opened) harness.close();
        throw error;
      }
    },
    declare: () =>
      joinedDeclaration(
        parts.map((part) => part.declare()),
        timeout,
      ),
  };
}

function processTarget(launch: Launch, label: string, timeoutMs: number, selfTimed?: Launch): Target {
  return {
    isSet: true,
    open: () => processHarness(launch, label, timeoutMs, selfTimed),
    declare: () => declarationOf(launch, label),
  };
}

/** Plugins that are named get a process of their own. An object, or a container, can't leave this one. */
function pluginTarget(
  sources: readonly PluginSource[],
  { parent, toolpact, setup }: ConformanceOptions,
  timeoutMs: number,
): Target {
  const hasContainer = parent !== undefined || toolpact !== undefined;
  if (setup !== undefined && hasContainer)
    throw new InputError("setup", "give either a container or a setup module, not both");
  const isSet = hasContainer || setup !== undefined || sources.length > 0;
  const named = sources.filter((source) => typeof source === "string");
  if (isSet && !hasContainer && named.length === sources.length) {
    const label = named.join(", ") || setup!;
    return processTarget(pluginServer(named, setup), label, timeoutMs, pluginServer(named, setup, timeoutMs));
  }
  const all = isSet ? sources : [...builtInNames(), SDK_FUNCTIONS];
  return {
    isSet,
    async open() {
      const container = setup === undefined ? parent : await runSetup(setup);
      const plugins = await Promise.all(
        all.map((source) => (typeof source === "string" ? loadPlugin(source) : definePlugin(source))),
      );
      return localHarness(plugins, isSet ? timeoutMs : Infinity, !isSet, { parent: container, toolpact });
    },
    declare() {
      if (setup !== undefined)
        throw new InputError(
          "setup",
          "beside plugin objects, run the setup yourself and give its container as `parent`.",
        );
      return localHarness(all.map(pluginAtOnce), timeoutMs, !isSet, { parent, toolpact });
    },
  };
}

function pluginAtOnce(source: PluginSource): Plugin {
  if (typeof source !== "string") return definePlugin(source);
  if (builtInNames().includes(source)) return builtInPlugin(source);
  throw new InputError(
    source,
    "beside plugin objects or a container, only a built-in pack can be given by name. Import this one.",
  );
}
