import { readdirSync } from "node:fs";
import { join } from "node:path";
import { checkOnePolicy } from "../support/one-policy.mjs";
import { E2E } from "../support/project.mjs";

// OpenCode is too large to install for every run, so its row is run from e2e/hosts.
const rows = readdirSync(join(E2E, "support/agents")).filter((file) => file !== "opencode.mjs");
for (const file of rows) checkOnePolicy((await import(`../support/agents/${file}`)).default);
