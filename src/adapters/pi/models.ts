import type { CliModel } from "../../bridge/index";
import type { JsonObject } from "../../json/record";

/** Every CLI takes these names, though it does not always list them. */
const ALIASES = ["sonnet", "opus", "haiku"];

/** The smallest window of any Claude model, for a CLI that can't be asked. */
const SMALLEST_WINDOW = 200_000;

/** The CLI's models in pi's terms. */
export function piModels(listed: readonly CliModel[]): JsonObject[] {
  const unlisted = ALIASES.filter((alias) => !listed.some(({ id }) => id === alias)).map((id): CliModel => ({
    id,
    name: id,
    efforts: [],
  }));
  return [...listed, ...unlisted].map(({ id, name, contextWindow = SMALLEST_WINDOW, efforts }) => ({
    id,
    name: `${name} (Claude Code CLI)`,
    reasoning: true,
    // pi lowers `xhigh` and `max` to `high` unless a model names them.
    thinkingLevelMap: Object.fromEntries(efforts.map((effort) => [effort, effort])),
    input: ["text", "image"],
    // Each answer carries the cost that the CLI reports, so pi needs no prices.
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow,
    // pi only shows this. The CLI sets the real limit, and tells it only after a turn.
    maxTokens: 32_000,
  }));
}
