import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./project.mjs";

/** The examples of the docs that are marked `e2e`, because they need more than `npm test` has. */
export const EXAMPLES = readdirSync(join(ROOT, "docs"), { recursive: true })
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) =>
    [...readFileSync(join(ROOT, "docs", page), "utf8").matchAll(/^```(\w+) e2e\n([^]*?)^```/gm)].map(
      ([, language, code]) => ({ page, language, code }),
    ),
  );
