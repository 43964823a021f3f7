import { describeCli, type Login } from "../../bridge/index";
import { causeOf } from "../../text/cause";
import type { HostCalls } from "../host-calls";

const LOGINS: Record<Login["kind"], string> = {
  subscription: "a subscription",
  "api-key": "an API key, billed by the token",
  token: "a token",
  provider: "another provider",
  none: "none; run `claude auth login` in a terminal",
};

/** What `/toolpact` shows. The CLI is asked afresh, since the user may have logged in or upgraded meanwhile. */
export async function statusOf(calls: HostCalls): Promise<string> {
  const lines = [...(await cliLines(calls.cwd)), `Policy: ${await policyOf(calls)}`];
  for (const log of calls.settings.logs) lines.push(`Log: ${log}`);
  return lines.join("\n");
}

/** The warning for a key in the environment, which the CLI prefers to a subscription without asking. */
export function billingWarning(login: Login): string | undefined {
  if (login.source !== "ANTHROPIC_API_KEY") return undefined;
  return "toolpact: ANTHROPIC_API_KEY is set, so these turns are billed to that key. Unset it to use another login.";
}

async function cliLines(cwd: string): Promise<string[]> {
  try {
    const { version = "too old to give its version", login } = await describeCli({ cwd });
    const source = login.source ? ` (${login.source})` : "";
    return [`Claude Code CLI: ${version}`, `Login: ${LOGINS[login.kind]}${source}`];
  } catch (error) {
    return [causeOf(error)];
  }
}

async function policyOf(calls: HostCalls): Promise<string> {
  try {
    const { policies } = await calls.toolpact();
    if (policies.length === 0) return "none, so every call runs";
    const { policies: named, plugins } = calls.settings;
    return [...named, ...(plugins.length > 0 ? [`the plugins ${plugins.join(", ")}`] : [])].join(", and ");
  } catch (error) {
    return `can't be loaded, so no call runs. ${causeOf(error)}`;
  }
}
