// Jest runs this before any test. `install` and `doctor` act on the home and on the agents in PATH, so no test may see the
// real ones.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, parse, resolve } from "node:path";
import { AGENTS } from "../src/agents";

const agents = AGENTS.flatMap((plugin) => plugin.agents);
const programs = [...agents.map(({ program }) => program), "qwen"];
const isAgent = (file) => programs.includes(parse(file).name);

export default function awayFromAgents() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "toolpact-user-")));
  process.on("exit", () => rmSync(root, { recursive: true, force: true }));

  const folders = agents.flatMap((agent) => [agent, ...agent.settings].flatMap((place) => place.folders));
  for (const folder of [...folders, "$XDG_CONFIG_HOME", "$QWEN_HOME"])
    if (folder.startsWith("$")) delete process.env[/\w+/.exec(folder)[0]];
  process.env.HOME = process.env.USERPROFILE = join(root, "home");
  mkdirSync(process.env.HOME);

  // A folder that has an agent may also have Node or the shell, so its other programs are linked from a new one.
  const withoutAgents = process.env.PATH.split(delimiter).map((folder, index) => {
    const names = existsSync(folder) ? readdirSync(folder) : [];
    if (!names.some(isAgent)) return folder;
    const copy = join(root, `bin${index}`);
    mkdirSync(copy);
    for (const name of names) if (!isAgent(name)) symlinkSync(resolve(folder, name), join(copy, name));
    return copy;
  });
  process.env.PATH = withoutAgents.join(delimiter);
}
