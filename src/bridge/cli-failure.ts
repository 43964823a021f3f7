import { nonEmpty, type JsonObject } from "../json/record";

/** The CLI's advice names its own /login command. In a host such as pi, that name does something else. */
const LOGIN_ADVICE = /(?: · )?(?:Please )?run \/login\.?(?: · )?/i;

const HOW_TO_LOG_IN =
  "Run `claude auth login` in a terminal, or export a valid ANTHROPIC_API_KEY, and try again. " +
  "A /login in this program does not log the CLI in.";

/** What a `result` line says went wrong, if anything did. A fatal API error has the subtype `success`, and `is_error`. */
export function failureOf({ is_error, subtype, result, errors, api_error_status }: JsonObject): string | undefined {
  if (is_error !== true && !String(subtype).startsWith("error")) return undefined;
  const said = nonEmpty(result) ?? nonEmpty([errors ?? []].flat().join("; ")) ?? String(subtype);
  // CLI 2.1.63 gives no status, so its words count too.
  if (api_error_status === 401 || LOGIN_ADVICE.test(said)) {
    const cause = said.replace(LOGIN_ADVICE, " ").trim();
    return `The Claude Code CLI is not logged in. ${HOW_TO_LOG_IN} It said: ${cause}`;
  }
  // A host knows by the API's name for this error that it must compact, and the CLI's words leave that out.
  if (api_error_status === 413 || said.startsWith("Request too large"))
    return `The Claude Code CLI failed (request_too_large): ${said}`;
  return `The Claude Code CLI failed: ${said}`;
}
