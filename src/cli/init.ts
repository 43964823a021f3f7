import { Option, type Command } from "commander";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CHECKED_KINDS } from "../container/kinds";
import { attributed, InputError } from "../text/input-error";
import { printable } from "../text/printable";
import { shellQuote } from "../text/shell-quote";
import { print } from "./output";
import { OWN_COPY, packedCopy } from "./scaffold/own-copy";
import { packageFiles, type Scaffold } from "./scaffold/package-files";

const ROOT = join(__dirname, "../..");

// A run that makes no call on the server is no pass, so a pack with no tool yet can't have one.
const MAP_FIRST = `Then map the tools that "hostOnly" lists. npm test fails until one of Claude's calls runs on the server.`;

/** `toolpact init` */
export function define(command: Command): void {
  command
    .description("start a plugin package, with conformance as its test")
    .argument("<dir>", "the package's folder; no file in it is overwritten")
    .addOption(new Option("--kind <kind>", "the kind of provider").choices(CHECKED_KINDS).makeOptionMandatory())
    .option("--mcp <command>", "start a mapping from the tools of this MCP server, which runs in a scratch folder")
    .option("--typescript", "write the provider as an @injectable() class in TypeScript")
    .addHelpText("after", "\nExample:\n  toolpact init my-host --kind mapping")
    .action(async (folder: string, { kind, mcp, typescript }: Omit<Scaffold, "name">) => {
      if (mcp !== undefined && kind !== "mapping") throw new InputError("--mcp", "it needs --kind mapping");
      if (mcp !== undefined && typescript)
        throw new InputError("--mcp", "it starts a rule pack, which is JSON, so leave out --typescript");
      const files = await packageFiles(ROOT, { kind, name: packageName(folder), mcp, typescript });
      const paths = [...Object.keys(files), OWN_COPY];
      const taken = paths.find((path) => existsSync(join(folder, path)));
      if (taken) throw new InputError(join(folder, taken), "the file exists already, so nothing was written");
      const tarball = await packedCopy(ROOT);
      attributed(folder, () => {
        mkdirSync(join(folder, dirname(OWN_COPY)), { recursive: true });
        writeFileSync(join(folder, OWN_COPY), tarball, { flag: "wx" });
        for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text, { flag: "wx" });
      });
      const next = mcp === undefined ? " && npm test" : `\n${MAP_FIRST}`;
      await print([`Wrote ${paths.join(", ")}. Next:\n  cd ${printable(shellQuote(folder))} && npm install${next}\n`]);
    });
}

function packageName(folder: string): string {
  return basename(resolve(folder))
    .toLowerCase()
    .replace(/[^a-z0-9-]+/g, "-")
    .replace(/^-|-$/g, "")
    .replace(/^(toolpact)?$/, "my-plugin");
}
