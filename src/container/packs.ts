import { AGENTS } from "../agents";
import type { PackTexts } from "../agents/agent-plugin";
import type { RulePack } from "./plugin";

const PACKS: PackTexts = {
  "cli-display": () => require("#packs/cli-display"),
  guardrails: () => require("#packs/guardrails"),
  "hook-events": () => require("#packs/hook-events"),
  "host-executes": () => require("#packs/host-executes"),
  lossless: () => require("#packs/lossless"),
};
for (const { packs } of AGENTS) Object.assign(PACKS, packs.mapping, packs.dialect);

/** The names of the built-in packs. */
export function builtInNames(): string[] {
  return Object.keys(PACKS).sort();
}

/** A copy of a built-in pack, as it is written. */
export function builtInPack(name: string): RulePack {
  return JSON.parse(PACKS[name]!()) as RulePack;
}
