import type { AgentSessions } from "../agent-sessions";

/** Where Codex keeps its rollouts. */
export const sessions: AgentSessions = {
  place({ id, time }, { folder }) {
    const moment = new Date(time).toISOString().slice(0, 19);
    const day = moment.slice(0, 10).replaceAll("-", "/");
    return {
      file: `${folder}/sessions/${day}/rollout-${moment.replaceAll(":", "-")}-${id}.jsonl`,
      resume: ["codex", "resume", id],
    };
  },
};
