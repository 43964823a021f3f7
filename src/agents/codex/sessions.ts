import { nonEmpty, own } from "../../json/record";
import type { AgentSessions } from "../agent-sessions";

/** Where Codex keeps its rollouts. */
export const sessions: AgentSessions = {
  // A rollout names a provider and no model.
  model({ folder, readToml }) {
    const files = [
      "/etc/codex/managed_config.toml",
      `${folder}/managed_config.toml`,
      `${folder}/config.toml`,
      "/etc/codex/config.toml",
    ];
    return files.map((file) => providerIn(readToml(file))).find(Boolean) ?? "openai";
  },

  place({ id, time }, { folder }) {
    const moment = new Date(time).toISOString().slice(0, 19);
    const day = moment.slice(0, 10).replaceAll("-", "/");
    return {
      file: `${folder}/sessions/${day}/rollout-${moment.replaceAll(":", "-")}-${id}.jsonl`,
      resume: ["codex", "resume", id],
    };
  },
};

/** In older versions the default profile's provider beats the one at the top. */
function providerIn(config: unknown): string | undefined {
  const profile = own(own(config, "profiles"), nonEmpty(own(config, "profile")) ?? "");
  return nonEmpty(own(profile, "model_provider") ?? own(config, "model_provider"));
}
