import { nonEmpty, own, type JsonObject } from "../json/record";
import { causeOf } from "../text/cause";
import { launchOf, type LaunchOptions } from "./cli-launch";
import { CliProcess } from "./cli-process";
import { loginOf, type Login } from "./login";
import type { BridgeOptions } from "./options";
import { isTooOldForUserSettings } from "./user-settings";

/** A model that the CLI offers. */
export interface CliModel {
  /** What to give as `model`, such as `sonnet`. */
  id: string;
  /** Its name for people. */
  name: string;
  /** How many tokens it can hold. Absent where the CLI is too old to say. */
  contextWindow?: number;
  /** The levels of effort that it takes, such as `xhigh`. Empty for a model that takes a budget of tokens. */
  efforts: string[];
}

/** What the CLI says of itself. */
export interface CliDescription {
  /** Absent where the CLI is too old to say. */
  version?: string;
  /** The kind of login that it will use. */
  login: Login;
  /** The models that this login may use. */
  models: CliModel[];
}

const SILENCE_MS = 15_000;

/**
 * Starts the CLI as a bridge would, and asks it for its version, its kind of login and its models. No model is asked.
 *
 * @throws An error with the reason, if the CLI can't be started or says nothing for 15 seconds.
 */
export async function describeCli(
  options: Pick<BridgeOptions, "claude" | "cwd" | "env"> = {},
): Promise<CliDescription> {
  try {
    return await describe(options);
  } catch (error) {
    if (!isTooOldForUserSettings(causeOf(error))) throw error;
    return describe({ ...options, readsUserSettings: false });
  }
}

async function describe(options: LaunchOptions): Promise<CliDescription> {
  const cli = new CliProcess(launchOf(options, { messages: [] }, [], []), () => false);
  try {
    const hello = await ask(cli, { subtype: "initialize" });
    const listed = own(hello, "models");
    const models: CliModel[] = [];
    for (const entry of Array.isArray(listed) ? listed : []) {
      const id = nonEmpty(own(entry, "value"));
      if (id === undefined) continue;
      const efforts = own(entry, "supportedEffortLevels");
      models.push({
        id,
        name: nonEmpty(own(entry, "displayName")) ?? id,
        contextWindow: await contextWindowOf(cli, id),
        efforts: Array.isArray(efforts) ? efforts.map(String) : [],
      });
    }
    return { version: nonEmpty(own(hello, "claude_code_version")), login: loginOf(own(hello, "account")), models };
  } finally {
    cli.stop("The CLI has been described.");
    await cli.ended;
  }
}

async function contextWindowOf(cli: CliProcess, model: string): Promise<number | undefined> {
  // `set_model` would try an unfamiliar model with a request, which is billed.
  await ask(cli, { subtype: "apply_flag_settings", settings: { model } });
  const tokens = own(await ask(cli, { subtype: "get_context_usage", detail: "summary" }), "rawMaxTokens");
  return typeof tokens === "number" && tokens > 0 ? tokens : undefined;
}

function ask(cli: CliProcess, request: JsonObject): Promise<unknown> {
  return cli.request(request, SILENCE_MS);
}
