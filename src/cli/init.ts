import { Option, type Command } from "commander";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { KIND_NAMES } from "../container/kinds";
import type { Kind } from "../container/plugin";
import { attributed, InputError } from "../text/input-error";
import { printable } from "../text/printable";
import { shellQuote } from "../text/shell-quote";
import { print } from "./output";

const TEMPLATES = join(__dirname, "../../templates");

/** `toolpact init` */
export function define(command: Command): void {
  command
    .description("start a plugin package that already conforms")
    .argument("<dir>", "the package's folder; no file in it is overwritten")
    .addOption(new Option("--kind <kind>", "the kind of provider").choices(KIND_NAMES).makeOptionMandatory())
    .addHelpText("after", "\nExample:\n  toolpact init my-host --kind mapping")
    .action(async (folder: string, { kind }: { kind: Kind }) => {
      const files = filesOf(kind, packageName(folder));
      const taken = Object.keys(files).find((file) => existsSync(join(folder, file)));
      if (taken) throw new InputError(join(folder, taken), "the file exists already, so nothing was written");
      attributed(folder, () => {
        mkdirSync(folder, { recursive: true });
        for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text, { flag: "wx" });
      });
      await print([
        `Wrote ${Object.keys(files).join(", ")}. Next:\n  cd ${printable(shellQuote(folder))} && npm install && npm test\n`,
      ]);
    });
}

function packageName(folder: string): string {
  return basename(resolve(folder))
    .toLowerCase()
    .replace(/[^a-z0-9-]+/g, "-")
    .replace(/^-|-$/g, "")
    .replace(/^(toolpact)?$/, "my-plugin");
}

function filesOf(kind: Kind, name: string): Record<string, string> {
  const template = readdirSync(TEMPLATES).find((file) => file.startsWith(`${kind}.`))!;
  const main = template.replace(kind, "plugin");
  const { version } = require("../../package.json") as { version: string };
  const scripts = { test: "toolpact conform ." };
  const manifest = {
    name,
    version: "0.1.0",
    keywords: ["toolpact-plugin"],
    main,
    files: [main],
    scripts,
    devDependencies: { toolpact: `^${version}` },
  };
  return {
    [main]: readFileSync(join(TEMPLATES, template), "utf8").replaceAll(`"my-${kind}"`, `"${name}"`),
    "package.json": JSON.stringify(manifest, null, 2) + "\n",
    "README.md": `# ${name}\n\nA toolpact ${kind} plugin. Edit \`${main}\`, and check it with \`npm test\`.\nOnce it is installed, \`--plugin ${name}\` or \`loadPlugin("${name}")\` loads it.\n`,
  };
}
