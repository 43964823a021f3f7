import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chatApi, chatCall } from "./chat-api.mjs";
import { environment, run } from "./programs.mjs";
import { E2E, scratch } from "./project.mjs";

export const COPILOT = join(E2E, `node_modules/@github/copilot-${process.platform}-${process.arch}/copilot`);

/** The program unpacks itself at its first start, so all runs share one cache. */
export const COPILOT_CACHE = { XDG_CACHE_HOME: scratch() };

/** A project with these files. Outside a Git repository, Copilot CLI does not reliably load a project's hooks. */
export function repository(files) {
  const folder = scratch(files);
  execFileSync("git", ["init", "--quiet"], { cwd: folder });
  return folder;
}

/**
 * One headless run of the real program, which trusts the folder and asks for nothing. The model makes `calls`, each
 * `[name, input]`, one at a time, and `results` is what it is told of each. `files` are those of its settings folder.
 */
export async function copilotCli(calls, { cwd, model = "scripted", files, env, program = COPILOT }) {
  const api = await chatApi(calls.map(([name, input], index) => [chatCall(`call${index}`, name, input)]));
  const result = await run(program, ["--prompt", "go"], {
    cwd,
    env: {
      ...(env ?? environment()),
      ...COPILOT_CACHE,
      ...(files && { COPILOT_HOME: scratch(files) }),
      COPILOT_ALLOW_ALL: "true",
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: api.url,
      COPILOT_PROVIDER_API_KEY: "dummy",
      COPILOT_MODEL: model,
    },
  });
  api.close();
  if (result.status !== 0) throw new Error(`Copilot CLI failed: ${result.stderr}`);
  const replies = api.requests.at(-1).messages.filter(({ role }) => role === "tool");
  return { ...result, api, results: replies.map(({ content }) => content) };
}

/** The tools that a run offered to its model. */
export const toolsOf = ({ api }) => api.requests[0].tools.map((tool) => tool.function ?? tool.custom);
