import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Agent } from "../agents/agent";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";

/** The agents that are named or, with no name, those on the PATH. It throws at an unknown name. */
export function chosenAgents(agents: readonly Agent[], names: readonly string[]): Agent[] {
  if (names.length === 0) return agents.filter(({ program }) => findProgram(program));
  const known = agents.map(({ name }) => name);
  return [...new Set(names)].map((name) => {
    const agent = agents.find((one) => one.name === name);
    if (!agent) throw new InputError(name, `there is no such agent. ${suggest(name, known)}`);
    return agent;
  });
}

/** A program's file on the PATH. A relative folder is skipped, since a repository could put anything there. */
export function findProgram(program: string): string | undefined {
  const endings = process.platform === "win32" ? (process.env.PATHEXT ?? ".EXE;.CMD").split(";") : [""];
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return folders.flatMap((folder) => endings.map((ending) => join(folder, program + ending))).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
