import { dirname, join } from "node:path";
import type { HookFile } from "../agents/agent-setup";
import { printable } from "../text/printable";
import { shellQuote } from "../text/shell-quote";
import type { GuardedProject } from "./guarded-projects";

/** Whether a hook judges calls, or only logs events. */
export type HookJob = "judge" | "log";

const BIN = join(__dirname, "../cli/bin.js");
/** An agent may count it as a failure if its hook ends before the whole event is read. */
const READ_EVENT = "command -p cat >/dev/null";

/** Where the script is that every installed hook runs. */
export function gateFile(list: string): string {
  return join(dirname(list), "gate.sh");
}

/**
 * The command in an agent's settings. It names no project, policy or Node, so it stays the same, and stays trusted, when
 * those change. An agent may hand it to the user's own shell, so it keeps to what fish can read too.
 *
 * @param variable - Has the session's folder. Without one, that is the hook's working folder.
 * @param denial - Gives the stdout with which the gate blocks a call when toolpact does not run.
 */
export function gateCommand(
  list: string,
  agent: string,
  job: HookJob,
  variable: string | undefined,
  denial?: HookFile["denial"],
): string {
  const unlessListed = `test -e ${quoted(list)} || exec /bin/sh -c '${READ_EVENT}'`;
  const words = [gateFile(list), agent, job];
  const stdout = job === "judge" && denial?.(`toolpact guards this project, but does not run. ${howToMend(list)}`);
  if (variable || stdout) words.push(variable ?? "");
  if (stdout) words.push(stdout);
  return `${unlessListed}; /bin/sh ${words.map(quoted).join(" ")} || exit ${job === "judge" ? 2 : 0}`;
}

/** Whether a text is such a command, whichever folder it was made for. */
export function isGateCommand(text: string): boolean {
  return text.startsWith("test -e ") && text.includes("/toolpact/gate.sh");
}

/** What to tell someone whose calls are blocked since toolpact does not run. */
export function howToMend(list: string): string {
  return (
    "To mend this, install toolpact again and run `toolpact install` in the project. " +
    `To stop guarding any project, delete ${printable(list)}.`
  );
}

/** The script that starts Node only for a session in a guarded project. */
export function gateScript(list: string, projects: readonly GuardedProject[]): string {
  const patterns = projects.flatMap(({ agent, root, log }) => {
    const folder = root === null ? "" : join(root, "/");
    return (log === undefined ? ["judge"] : ["judge", "log"]).map((job) => shellQuote(`${agent} ${job} ${folder}`));
  });
  return `# \`toolpact install\` writes this file from projects.json. Arguments: AGENT judge|log [VARIABLE [DENIAL]]
node=${shellQuote(process.execPath)}
toolpact=${shellQuote(BIN)}
list=${shellQuote(list)}
mend=${shellQuote(howToMend(list))}

folder=$PWD
[ -z "$3" ] || eval "folder=\\\${$3:-\\$PWD}"
cd -P -- "$folder" 2>/dev/null && folder=$PWD

case "$1 $2 $folder/" in
${patterns.map((pattern) => `${pattern}*) ;;`).join("\n")}
*) ${READ_EVENT}; exit 0 ;;
esac

if [ ! -x "$node" ]; then
  cause="its Node is gone from $node"
elif [ ! -r "$toolpact" ]; then
  cause="it is gone from $toolpact"
else
  "$node" "$toolpact" hook --installed "$list" --from "$1" --session "$folder" --job "$2"
  status=$?
  case $status in 0 | 2) exit $status ;; esac
  cause="it ended with status $status"
fi
${READ_EVENT}
[ "$2" = judge ] || exit 0
printf '%s\\n' "This call is blocked: toolpact guards this project, but $cause. $mend" >&2
printf %s "$4"
exit 2
`;
}

/** Some agents put variables' values into their settings, even between quotes, so no name may follow a dollar sign. */
function quoted(word: string): string {
  return shellQuote(word).replaceAll("$", () => "$''");
}
