import { parse } from "jsonc-parser";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { Agent } from "../agents/agent";
import type { SetupMachine } from "../agents/agent-setup";
import type { Diagnosis } from "../agents/agent-trial";
import { TextSource } from "../io/text-source";
import { InputError } from "../text/input-error";
import { realFolder } from "./guarded-projects";

/** An agent's folder of user settings. */
export function agentFolder({ name, folders }: Agent): string {
  for (const written of folders) {
    const [, start = "", rest = ""] = /^(~|\$\w+)?(.*)$/s.exec(written)!;
    if (start === "") return resolve(written);
    const value = start === "~" ? homedir() : process.env[start.slice(1)];
    if (value) return resolve(join(value, rest));
  }
  throw new InputError(name, `its folder is unknown, since none of these has a value: ${folders.join(", ")}`);
}

/** Why an agent would run unguarded in a folder although all is installed, if its set-up knows a reason. */
export function obstacleTo(agent: Agent, cwd: string): Diagnosis | undefined {
  return agent.setup?.obstacle?.(setupMachine(agent, cwd));
}

/** What an agent's set-up may look at. */
export function setupMachine(agent: Agent, cwd: string): SetupMachine {
  return {
    cwd: realFolder(cwd),
    home: homedir(),
    folder: agentFolder(agent),
    env: process.env,
    readText,
    readJson: (path) => parse(readText(path) ?? "", [], { allowTrailingComma: true }),
    readToml,
    realPath: realFolder,
  };
}

function readToml(path: string): unknown {
  try {
    return getStaticTOMLValue(parseTOML(readText(path) ?? "", { tomlVersion: "1.1" }));
  } catch {
    return undefined;
  }
}

function readText(path: string): string | undefined {
  try {
    return new TextSource(path).text();
  } catch {
    return undefined;
  }
}
