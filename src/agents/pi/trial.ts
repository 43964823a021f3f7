import type { AgentTrial, Diagnosis, TrialMachine, TrialRun } from "../agent-trial";

const PROVIDER = "toolpact-doctor";
const MODEL = "scripted";
/** pi leaves out an extension that one of these files in its folder names. */
const IGNORE_FILES = [".gitignore", ".ignore", ".fdignore"];

/** An extension gives pi the scripted provider, so that `models.json` stays as it is. */
function providerExtension({ url, key }: TrialRun): string {
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const model = { id: MODEL, name: MODEL, reasoning: false, input: ["text"], cost };
  const models = [{ ...model, contextWindow: 1_000_000, maxTokens: 4096 }];
  const provider = { baseUrl: url, apiKey: key, api: "anthropic-messages", models };
  return `export default function (pi) {
  pi.registerProvider("${PROVIDER}", ${JSON.stringify(provider)});
  // Another extension may turn to a model that is billed.
  pi.on("model_select", ({ model }) => {
    if (model.provider === "${PROVIDER}") return;
    console.error("An extension chose another model, so the run was stopped.");
    process.exit(1);
  });
}
`;
}

function diagnose({ folder, readText }: TrialMachine): Diagnosis | undefined {
  const settings = `${folder}/settings.json`;
  // A pattern that starts with one of these two signs leaves extensions out.
  if (/"extensions"\s*:\s*\[[^\]]*"[!-]/.test(readText(settings) ?? ""))
    return {
      cause: `"extensions" in ${settings} leaves extensions out.`,
      fix: "Run `pi config`, and switch toolpact.js on.",
    };
  const ignoring = IGNORE_FILES.map((name) => `${folder}/extensions/${name}`).find((file) => readText(file)?.trim());
  if (ignoring === undefined) return undefined;
  return { cause: `pi loads no extension that ${ignoring} names.`, fix: `Add the line !toolpact.js to ${ignoring}.` };
}

/** How `doctor` runs pi 0.73.1 and 1.10.0. */
export const trial: AgentTrial = {
  api: "messages",
  ask: "An ask opens pi's prompt. Where there is none, as with -p, it blocks the call.",
  launch: (run) => ({
    args: [
      ...["--offline", "--no-session", "--extension", `${run.scratch}/provider.js`],
      ...["--provider", PROVIDER, "--model", MODEL, "--print", run.prompt],
    ],
    // An extension may ask a model by itself, as for a title. The scripted API is a proxy that opens no tunnel.
    env: { HTTPS_PROXY: run.url, NO_PROXY: "127.0.0.1", no_proxy: undefined },
    files: { "provider.js": providerExtension(run) },
    leftovers: ["auth.json", "models-store.json", "sessions"].map((name) => `${run.folder}/${name}`),
  }),
  shellCall: (command) => ({ name: "bash", input: { command } }),
  readCall: (path) => ({ name: "read", input: { path } }),
  diagnose,
  notes: () => ["pi --no-extensions is not guarded."],
};
