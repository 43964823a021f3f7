import type { AgentSessions } from "../agent-sessions";

const LONGEST_SLUG = 200;

/** Claude Code keeps a project's sessions in a folder that is named after its path. */
export const sessions: AgentSessions = {
  place: ({ id, cwd }, { folder }) => ({
    file: `${folder}/projects/${slugOf(cwd.normalize("NFC"))}/${id}.jsonl`,
    resume: ["claude", "--resume", id],
  }),
};

/** A long path is cut, and ends in its hash as Java's `hashCode` gives it. */
function slugOf(cwd: string): string {
  const slug = cwd.replace(/[^a-zA-Z0-9]/g, "-");
  if (slug.length <= LONGEST_SLUG) return slug;
  let hash = 0;
  for (let index = 0; index < cwd.length; index++) hash = (Math.imul(hash, 31) + cwd.charCodeAt(index)) | 0;
  return `${slug.slice(0, LONGEST_SLUG)}-${Math.abs(hash).toString(36)}`;
}
