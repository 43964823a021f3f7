import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readJsonFile } from "../io/json-document";
import { toPlugin } from "./define-plugin";
import type { Kind, Plugin, RulePack } from "./plugin";

const FOLDER = join(__dirname, "../../plugins");

/** The packs that every instance starts with. The default policy steps aside when a plugin gives one. */
export const DEFAULT_PACKS: Record<Kind, readonly string[]> = {
  mapping: ["pi", "opencode", "gemini-cli"],
  policy: ["host-executes"],
  pairer: ["hook-events"],
  reorderer: ["lossless"],
  dialect: [],
  format: [],
};

/** The names of the built-in packs. */
export function builtInNames(): string[] {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith(".json"))
    .map((file) => file.slice(0, -".json".length))
    .sort();
}

/** A built-in pack, as it is written. */
export function builtInPack(name: string): RulePack {
  return readJsonFile(join(FOLDER, `${name}.json`)) as RulePack;
}

/** A built-in pack, checked and compiled as any other. */
export function builtInPlugin(name: string): Plugin {
  return toPlugin(builtInPack(name), name);
}
