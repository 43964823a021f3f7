import { Option, type Command } from "commander";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import type { SessionMachine, SessionPlace } from "../agents/agent-sessions";
import type { Toolpact } from "../container/create-toolpact";
import { convertSource, readSource, targetNamed, Unconvertible } from "../convert/conversion";
import type { Conversion, Source } from "../convert/conversion";
import { tally } from "../convert/report";
import { absoluteFolder } from "../io/absolute-folder";
import { isStdout } from "../io/destination";
import { writeOutput } from "../io/write-output";
import { stringifyExactly } from "../json/exact-numbers";
import { jsonLine } from "../json/json-line";
import { findProgram } from "../setup/find-agent";
import { setupMachine } from "../setup/setup-machine";
import { encodingFindings } from "../sources/encoding-findings";
import { folderBeside } from "../sources/folder-beside";
import { openHistories } from "../sources/open-histories";
import { attributed, InputError } from "../text/input-error";
import { visibleWord } from "./repair-command";
import { reportLines } from "./convert-report";
import { formatOption } from "./finding-text";
import { openInput } from "./open-input";
import { pluginOption, repeated, toolpactWith } from "./options";
import { print, warn } from "./output";
import { withRereadable } from "./rereadable";

interface Flags {
  to: string;
  from?: string;
  cwd?: string;
  output?: string;
  format?: string;
  mend?: string[];
  plugin?: string[];
  json?: boolean;
}

/** `toolpact convert` */
export function define(command: Command): void {
  command
    .description("move a session to another agent, or to an API's format")
    .argument("<file>", "- is stdin")
    .requiredOption("--to <target>", "an agent, or a format")
    .option("--from <host>", "whose tools the source calls, where its format doesn't say")
    .addOption(
      new Option("--cwd <dir>", "the folder to resume in; the default is the recorded one").argParser(absoluteFolder),
    )
    .option("-o, --output <file>", "only write this file; - is stdout")
    .addOption(formatOption())
    .option("--mend <rule>", "also mend what this rule only warns of; may be repeated", repeated)
    .option("--json", "report as one JSON line")
    .addOption(pluginOption())
    .addHelpText("after", "\nExample:\n  toolpact convert examples/parallel.transcript.jsonl --to codex -o -")
    .action(async (file: string, flags: Flags) => {
      try {
        await withRereadable(file, (path, name) => convert(path, name, flags));
      } catch (error) {
        if (!(error instanceof Unconvertible)) throw error;
        warn(`${error.message.replace(/\.$/, "")}. Nothing was written.`);
        process.exitCode = 1;
      }
    });
}

async function convert(path: string, name: string, flags: Flags): Promise<void> {
  const { output, from } = flags;
  const toolpact = await toolpactWith(flags.plugin);
  const target = targetNamed(toolpact, flags.to);
  const { agent } = target;
  const sessions = agent?.sessions;
  if (output === undefined && !sessions)
    throw new InputError(flags.to, "no agent keeps sessions under this name, so give -o OUT");
  if (output === undefined && flags.cwd !== undefined && !isFolder(flags.cwd))
    throw new InputError("--cwd", `there is no folder ${flags.cwd}`);

  const { source, earlier } = lastHistory(path, name, flags, toolpact);
  const cwd = folderToResumeIn(source.readings.cwd, flags);
  const setup = agent && sessions && setupMachine(agent, cwd);
  const machine: SessionMachine | undefined = setup && { ...setup, read: setup.readText };
  const time = Date.now();
  const model = machine && sessions!.model?.(machine, cwd);
  // A pipe's copy lies in a temporary folder, where its attachments are not.
  const readMedia = path === name ? (file: string) => mediaBeside(path, file) : undefined;
  const conversion = convertSource(source, target, { id: randomUUID(), cwd, time, model, from, readMedia }, toolpact);
  const { id, title, report } = conversion;
  tally(report.leftOut, "earlier request in the file", earlier);

  const place = output === undefined ? sessions!.place({ id, cwd, time, title }, machine!) : undefined;
  if (place) await writeSession(place, conversion, path);
  else await writeOutput(output!, bytesOf(conversion), { inputs: [path] });

  const importer = place?.importCommand?.[0];
  if (importer !== undefined && !findProgram(importer))
    warn(`${importer} is not on the PATH. The session waits in its file until the printed command imports it.`);

  const file = place?.file ?? output!;
  const resume = place && resumeCommand(place, cwd);
  const otherFiles = place?.otherFiles?.map((other) => other.path) ?? [];
  const lines = flags.json
    ? [jsonLine({ id, file, cwd, resume, otherFiles, ...report })]
    : reportLines(name, report, [file, ...otherFiles], resume);
  if (isStdout(file)) process.stderr.write(lines.join(""));
  else await print(lines);
}

/** In a file with a request on each line, the last has the most of the conversation. */
function lastHistory(
  path: string,
  name: string,
  { format, mend }: Flags,
  toolpact: Toolpact,
): { source: Source; earlier: number } {
  const input = openInput(path, undefined, name);
  let read: (() => Source) | undefined;
  let count = 0;
  for (const stored of openHistories(input, toolpact, { format, mend })) {
    if (stored.subagent) continue;
    count++;
    // Lines are streamed, and can't wait until the next history is taken.
    const readThis = () => readSource(stored, folderBeside(path, stored.format.name, toolpact));
    const streamed = stored.list ? undefined : readThis();
    read = () => streamed ?? readThis();
  }
  if (!read) throw new Unconvertible(name, "it has no message to convert");
  const source = read();
  for (const { location, message } of encodingFindings(input)) warn(`${name}: ${location}: ${message}`);
  return { source, earlier: count - 1 };
}

/** Agents file their sessions under the folder's real path. */
function folderToResumeIn(recorded: string | undefined, { cwd, output }: Flags): string {
  const wanted = cwd ?? recorded ?? process.cwd();
  if (isFolder(wanted)) return realpathSync(wanted);
  if (cwd !== undefined) return cwd;
  const instead = output === undefined ? `, so the new session is for ${process.cwd()}` : "";
  warn(`the recorded folder ${wanted} does not exist here${instead}. --cwd names another.`);
  return output === undefined ? process.cwd() : wanted;
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** A history may be a stranger's, so it gets no file from outside its own folder, not even through a link. */
function mediaBeside(history: string, file: string): string | undefined {
  const folder = realpathSync(dirname(history));
  const path = resolve(folder, file);
  const isInside = existsSync(path) && realpathSync(path).startsWith(folder + sep) && statSync(path).isFile();
  return isInside ? attributed(path, () => readFileSync(path, "base64")) : undefined;
}

function* bytesOf({ history, isLines }: Conversion): Generator<Buffer> {
  for (const value of isLines ? (history as unknown[]) : [history]) yield Buffer.from(`${stringifyExactly(value)}\n`);
}

/** The source may be private only through its folder, so all that is new here is the user's alone. */
async function writeSession(
  { file, otherFiles = [] }: SessionPlace,
  conversion: Conversion,
  input: string,
): Promise<void> {
  if (existsSync(file)) throw new InputError(file, "a session is there already, and is not overwritten");
  for (const path of [file, ...otherFiles.map((other) => other.path)])
    attributed(path, () => mkdirSync(dirname(path), { recursive: true, mode: 0o700 }));
  await writeOutput(file, bytesOf(conversion), { inputs: [input], mode: 0o600 });
  for (const { path, text } of otherFiles)
    await writeOutput(path, text, { inputs: [input], mode: 0o600, isEarlierOutput: () => true });
}

function resumeCommand({ importCommand, resume }: SessionPlace, cwd: string): string {
  const commands = [["cd", cwd], ...(importCommand ? [importCommand] : []), resume];
  return commands.map((words) => words.map(visibleWord).join(" ")).join(" && ");
}
