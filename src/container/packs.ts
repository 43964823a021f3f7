import type { RulePack } from "./plugin";

/** The text of each pack of plugins/. They are modules, so that a bundler takes them along; each loads when it is used. */
const PACKS: Record<string, () => string> = {
  "claude-hooks": () => require("#packs/claude-hooks"),
  "claude-stream": () => require("#packs/claude-stream"),
  "cli-display": () => require("#packs/cli-display"),
  codex: () => require("#packs/codex"),
  "codex-hooks": () => require("#packs/codex-hooks"),
  "codex-stream": () => require("#packs/codex-stream"),
  "gemini-cli": () => require("#packs/gemini-cli"),
  "gemini-cli-hooks": () => require("#packs/gemini-cli-hooks"),
  "gemini-cli-stream": () => require("#packs/gemini-cli-stream"),
  guardrails: () => require("#packs/guardrails"),
  "hook-events": () => require("#packs/hook-events"),
  "host-executes": () => require("#packs/host-executes"),
  lossless: () => require("#packs/lossless"),
  opencode: () => require("#packs/opencode"),
  pi: () => require("#packs/pi"),
  "pi-events": () => require("#packs/pi-events"),
  "pi-json": () => require("#packs/pi-json"),
};

/** The names of the built-in packs. */
export function builtInNames(): string[] {
  return Object.keys(PACKS);
}

/** A copy of a built-in pack, as it is written. */
export function builtInPack(name: string): RulePack {
  return JSON.parse(PACKS[name]!()) as RulePack;
}
