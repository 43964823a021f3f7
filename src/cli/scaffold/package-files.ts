import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { anchorPaths } from "../../conformance/host/anchor-paths";
import type { Kind } from "../../container/plugin";
import { shellQuote } from "../../text/shell-quote";
import { OWN_COPY } from "./own-copy";
import { unmappedPack } from "./unmapped-pack";

/** What a new package is to be. */
export interface Scaffold {
  kind: Kind;
  name: string;
  /** The command that starts the MCP server which a mapping is for. */
  mcp?: string;
}

/** The text of each file of a new package, from the templates of the toolpact at `root`. */
export async function packageFiles(root: string, { kind, name, mcp }: Scaffold): Promise<Record<string, string>> {
  const template = readdirSync(join(root, "templates")).find((file) => file.startsWith(`${kind}.`))!;
  const main = template.replace(kind, "plugin");
  const plugin =
    mcp === undefined
      ? readFileSync(join(root, "templates", template), "utf8").replaceAll(`"my-${kind}"`, `"${name}"`)
      : jsonText(await unmappedPack(name, mcp));
  const manifest = {
    name,
    version: "0.1.0",
    keywords: ["toolpact-plugin"],
    main,
    files: [main],
    scripts: { test: testCommand(mcp) },
    devDependencies: { toolpact: `file:${OWN_COPY}` },
  };
  const readme = [
    `# ${name}`,
    "",
    `A toolpact ${kind} plugin. Edit \`${main}\`, and check it with \`npm test\`.`,
    `Once it is installed, \`--plugin ${name}\` or \`loadPlugin("${name}")\` loads it.`,
    "",
    `The tests run the copy of toolpact in \`${OWN_COPY}\`, which is not published with the plugin. To use another`,
    "version, give its git URL or tarball to `npm install --save-dev`, and delete the copy.",
    "",
  ];
  return { [main]: plugin, "package.json": jsonText(manifest), "README.md": readme.join("\n") };
}

function testCommand(mcp: string | undefined): string {
  if (mcp === undefined) return "toolpact conform .";
  // npm runs it in the package's folder, where a path from this one would lead nowhere.
  return `toolpact conform . --mcp ${shellQuote(anchorPaths(mcp, process.cwd()))}`;
}

function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2) + "\n";
}
