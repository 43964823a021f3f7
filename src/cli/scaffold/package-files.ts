import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { anchorPaths } from "../../conformance/host/anchor-paths";
import { listMcpTools } from "../../conformance/host/mcp-host";
import type { CheckedKind } from "../../container/plugin";
import type { MappingPack } from "../../mapping/mapping-pack";
import { shellQuote } from "../../text/shell-quote";
import { OWN_COPY } from "./own-copy";

/** toolpact loads the source itself, so the compiler only checks the types. */
const TSCONFIG = {
  compilerOptions: {
    module: "node20",
    target: "es2023",
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    experimentalDecorators: true,
    emitDecoratorMetadata: true,
  },
  include: ["*.ts"],
};

/** What a new package is to be. */
export interface Scaffold {
  kind: CheckedKind;
  name: string;
  /** The command that starts the MCP server which a mapping is for. */
  mcp?: string;
  /** Whether the provider is a class in TypeScript. */
  typescript?: boolean;
}

/** The text of each file of a new package, from the templates of the toolpact at `root`. */
export async function packageFiles(
  root: string,
  { kind, name, mcp, typescript }: Scaffold,
): Promise<Record<string, string>> {
  const templates = join(root, "templates", typescript ? "typescript" : "");
  const template = readdirSync(templates).find((file) => file.startsWith(`${kind}.`))!;
  const main = template.replace(kind, "plugin");
  const plugin =
    mcp === undefined
      ? readFileSync(join(templates, template), "utf8").replaceAll(`"my-${kind}"`, `"${name}"`)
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
  const files = { [main]: plugin, "package.json": jsonText(manifest), "README.md": readme.join("\n") };
  if (!typescript) return files;
  const { dependencies, devDependencies } = typeScriptPackages(root);
  const withTypes = {
    ...manifest,
    scripts: { test: `tsc && ${manifest.scripts.test}` },
    dependencies,
    devDependencies: { ...manifest.devDependencies, ...devDependencies },
  };
  return { ...files, "package.json": jsonText(withTypes), "tsconfig.json": jsonText(TSCONFIG) };
}

/** The ranges are toolpact's own, so that npm installs one tsyringe for both. */
function typeScriptPackages(root: string): Record<"dependencies" | "devDependencies", Record<string, string>> {
  const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return {
    dependencies: { "reflect-metadata": dependencies["reflect-metadata"], tsyringe: dependencies.tsyringe },
    devDependencies: { typescript: "^6.0.3" },
  };
}

function testCommand(mcp: string | undefined): string {
  if (mcp === undefined) return "toolpact conform .";
  // npm runs it in the package's folder, where a path from this one would lead nowhere.
  return `toolpact conform . --mcp ${shellQuote(anchorPaths(mcp, process.cwd()))}`;
}

function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2) + "\n";
}

/** A mapping pack that knows an MCP server's tools by their schemas, and says of each that it has no translation yet. */
async function unmappedPack(name: string, command: string): Promise<MappingPack> {
  const tools = await listMcpTools(command);
  return {
    $schema: "./node_modules/toolpact/conformance/schemas/v1/mapping-pack.schema.json",
    apiVersion: 1,
    kind: "mapping",
    name,
    host: name.replace(/^toolpact-/, ""),
    tools: [],
    hostOnly: Object.fromEntries(tools.map((tool) => [tool.name, "It is not mapped yet."])),
    hostSchemas: Object.fromEntries(tools.map((tool) => [tool.name, tool.inputSchema])),
  };
}
