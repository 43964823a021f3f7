// `convert` from and to real OpenCode. The other pairs are in offline/moved-sessions.test.mjs.
import { checkMove, checkPrompts } from "../support/moved-sessions.mjs";
import { SESSION_AGENTS } from "../support/session-agents.mjs";

const NAMES = Object.keys(SESSION_AGENTS);

checkPrompts("opencode");
for (const source of NAMES)
  for (const target of NAMES) if ([source, target].includes("opencode")) checkMove(source, target);
