import type { ModuleFile } from "../agents/agent-setup";
import { attributed, InputError } from "../text/input-error";
import type { PlannedFile } from "./file-plan";
import { howToMend } from "./shell-gate";

const MARK = "// `toolpact install` writes this file, and `toolpact install --remove` deletes it.";

/** Plans an agent's module. It needs nothing of toolpact's outside the guarded projects. */
export function planModule(file: PlannedFile, { entryPoint, source }: ModuleFile, list: string, agent: string): void {
  if (file.after?.trim() && !file.after.includes(MARK))
    throw new InputError(file.path, "toolpact did not write this file, and would replace it. Rename it first.");
  const entryFile = attributed(`${agent}: ${entryPoint}`, () => require.resolve(entryPoint));
  file.after = `${MARK}
import * as toolpactFs from "node:fs";
import * as toolpactModule from "node:module";
import * as toolpactPath from "node:path";

const installed = ${JSON.stringify({ list, agent })};

async function loadIfGuarded(folder) {
  const entryFile = ${JSON.stringify(entryFile)};
  const { join, sep } = toolpactPath;
  try {
    if (!toolpactFs.existsSync(installed.list)) return undefined;
    const { projects } = JSON.parse(toolpactFs.readFileSync(installed.list, "utf8").trim());
    const real = join(toolpactFs.existsSync(folder) ? toolpactFs.realpathSync.native(folder) : folder, sep);
    const guards = ({ agent, root }) => agent === installed.agent && (root === null || real.startsWith(join(root, sep)));
    return projects.some(guards) ? toolpactModule.createRequire(entryFile)(entryFile) : undefined;
  } catch (error) {
    const cause = String(error.message).split("\\n")[0];
    throw new Error(\`toolpact guards this project, but did not load: \${cause}. \` + ${JSON.stringify(howToMend(list))});
  }
}

${source.trim()}
`;
}

/** Plans to delete an agent's module, unless the user has put a file of their own in its place. */
export function planNoModule(file: PlannedFile): void {
  if (file.after?.includes(MARK)) file.after = undefined;
}
