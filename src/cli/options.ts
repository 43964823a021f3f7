import { InvalidArgumentError, Option } from "commander";
import { composeToolpact, type Toolpact } from "../container/create-toolpact";
import type { Plugin } from "../container/plugin";
import { absoluteFolder } from "../io/absolute-folder";

/** Collects an option that may be repeated. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Collects names from an option that may be repeated, and may hold several with commas. */
export function commaList(value: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...value
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean),
  ];
}

/** Reads a whole number within bounds. */
export function integer(min: number, max: number): (value: string) => number {
  return (value) => {
    if (/^-?\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** `--plugin`, for every command that uses providers. */
export function pluginOption(): Option {
  return new Option(
    "--plugin <specifier>",
    "add a plugin: a built-in pack, a path or a package (repeatable)",
  ).argParser(repeated);
}

/** `--cwd`. */
export function cwdOption(): Option {
  return new Option("--cwd <dir>", "the folder that relative paths start from").argParser(absoluteFolder);
}

/** `--mcp-servers`. */
export function mcpServersOption(): Option {
  return new Option("--mcp-servers <names>", "the MCP servers, with commas, to settle ambiguous tool names").argParser(
    commaList,
  );
}

/** The plugins of `--plugin`, loaded in order. */
export async function loadPlugins(specifiers: readonly string[] = []): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const specifier of specifiers) {
    // A command that is given no plugin does not wait for their loader.
    const { loadPlugin } = require("../sources/load-plugin") as typeof import("../sources/load-plugin");
    plugins.push(await loadPlugin(specifier));
  }
  return plugins;
}

/** An instance with those plugins. */
export async function toolpactWith(specifiers?: readonly string[]): Promise<Toolpact> {
  return composeToolpact({ plugins: await loadPlugins(specifiers) });
}
