import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { codexCli } from "../support/installed-agents.mjs";
import { checkInstalled, COMMON_WAYS, put } from "../support/installed.mjs";

const config = ({ home }) => join(home, ".codex/config.toml");
const edit = (file, from, to) => put(file, readFileSync(file, "utf8").replace(from, to));

checkInstalled({
  ...codexCli,
  waysOff: {
    ...COMMON_WAYS,
    "the hook is not trusted": {
      apply: (machine) => put(config(machine), ""),
      cause: /does not trust/,
      fix: /toolpact install codex --policy/,
      mends: true,
    },
    "the hook has changed since it was trusted": {
      apply: (machine) => edit(config(machine), /sha256:..../g, "sha256:0000"),
      cause: /does not trust/,
      fix: /toolpact install codex --policy/,
      mends: true,
    },
    "the hook is disabled": {
      apply: (machine) => edit(config(machine), /^trusted_hash/gm, "enabled = false\ntrusted_hash"),
      cause: /enabled = false/,
      fix: /\/hooks/,
    },
    "the feature is off": {
      apply: (machine) => appendFileSync(config(machine), "\n[features]\nhooks = false\n"),
      cause: /features\.hooks/,
      fix: /^codex features enable hooks$/,
      mends: true,
    },
  },
});
