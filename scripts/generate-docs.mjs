// Writes the pages and schemas that are made from data. With --check, fails if one is out of date instead.
import { readFileSync, writeFileSync } from "node:fs";
import { apiReport } from "./api-report.mjs";
import { commandsPage } from "./commands-page.mjs";
import { hostsPage } from "./hosts-page.mjs";
import { OPERATION_FILES } from "./operation-files.mjs";
import { mappingPage, pluginsPage } from "./pack-pages.mjs";
import { rulesPage } from "./rules-page.mjs";
import { SPEC_PAGES } from "./spec/pages.mjs";

const PAGES = {
  "api-report.md": apiReport,
  "docs/reference/commands.md": commandsPage,
  "docs/reference/hosts.md": hostsPage,
  "docs/reference/mapping.md": mappingPage,
  "docs/reference/plugins.md": pluginsPage,
  "docs/reference/repair-rules.md": rulesPage,
  ...SPEC_PAGES,
  ...OPERATION_FILES,
};

for (const [file, make] of Object.entries(PAGES)) {
  if (!process.argv.includes("--check")) {
    writeFileSync(file, await make(file));
  } else if (readFileSync(file, "utf8") !== (await make(file))) {
    console.error(`${file} is out of date: run npm run generate`);
    process.exitCode = 1;
  }
}
