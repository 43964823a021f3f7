import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";
import type { HookFile, HookTrust } from "../agents/agent-setup";
import { killGroup, OWN_GROUP } from "../io/process-group";
import { programSpawner } from "../io/spawn-program";
import { withPrivateFile } from "../io/temporary";
import { jsonLine } from "../json/json-line";
import { isRecord, own } from "../json/record";
import { causeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import type { PlannedFile } from "./file-plan";
import { realFolder, type TouchedFile } from "./guarded-projects";
import { entryPlaces } from "./hook-file";
import { isGateCommand } from "./shell-gate";
import { TomlTables } from "./toml-tables";

const SECONDS_TO_ANSWER = 20;

type ListedHooks = NonNullable<ReturnType<HookTrust["hooksIn"]>>;

/** A hook file as planned, in an agent's folder, whose agent keeps a record of trust. */
export interface TrustedHooks {
  spec: HookFile;
  trust: HookTrust;
  folder: string;
  hooks: PlannedFile;
  /** The agent's program. It is needed only while the file has a hook of toolpact's. */
  program: string | undefined;
}

/** Plans that the agent trusts toolpact's hooks as they will be, and that the user's own stay trusted just as they were. */
export async function planTrust(record: PlannedFile, given: TrustedHooks, touched: TouchedFile): Promise<void> {
  const { spec, trust, folder, hooks, program } = given;
  const tables = new TomlTables(record.after ?? "", record.path, trust.at);
  const oldPlaces = entryPlaces(hooks.before, hooks.path, spec);
  const newPlaces = entryPlaces(hooks.after, hooks.path, spec);
  // How the agent was told of its folder decides whether it resolves the links in it.
  const files = [...new Set([folder, realFolder(folder)])].map((one) => join(one, spec.file));
  const wanted =
    program && newPlaces.some(({ isOwn }) => isOwn)
      ? await ownHashes(program, given, files)
      : new Map<string, string>();

  const oldPrefixes = oldPlaces
    .filter(({ isOwn }) => isOwn)
    .flatMap(({ event, index }) => files.map((file) => trust.keyPrefix(file, event, index)));
  const isRight = (key: string) =>
    isDeepStrictEqual({ ...(own(tables.values(), key) as object) }, { [trust.field]: wanted.get(key) });
  for (const [key, table] of Object.entries(tables.values()).reverse()) {
    const hasOwnHash = touched.hashes?.some((hash) => hash === own(table, trust.field));
    const isOwn = hasOwnHash || oldPrefixes.some((prefix) => key.startsWith(prefix));
    if (isOwn && !isRight(key)) tables.remove(key);
  }

  // A key holds the entry's place, so the user's entries that move up would lose their trust.
  const newUsers = newPlaces.filter(({ isOwn }) => !isOwn);
  for (const [order, { event, index }] of oldPlaces.filter(({ isOwn }) => !isOwn).entries())
    for (const file of files)
      moveKeys(tables, trust.keyPrefix(file, event, index), trust.keyPrefix(file, event, newUsers[order]!.index));

  for (const [key, hash] of wanted) {
    if (isRight(key)) continue;
    tables.remove(key);
    tables.add(key, trust.field, hash);
  }
  if (record.after === undefined) touched.before.file = null;
  touched.hashes = [...new Set(wanted.values())];
  record.after = tables.text === "" && touched.before.file === null ? undefined : tables.text;
}

function moveKeys(tables: TomlTables, prefix: string, newPrefix: string): void {
  if (prefix === newPrefix) return;
  for (const key of Object.keys(tables.values()).filter((one) => one.startsWith(prefix))) {
    const newKey = newPrefix + key.slice(prefix.length);
    tables.remove(newKey);
    tables.rename(key, newKey);
  }
}

/** The hashes of toolpact's hooks, by key. The agent sees a copy, so nothing of the user's changes before all is known. */
function ownHashes(
  program: string,
  { spec, trust, hooks }: TrustedHooks,
  files: string[],
): Promise<Map<string, string>> {
  return withPrivateFile(async (scratch) => {
    mkdirSync(dirname(join(scratch, spec.file)), { recursive: true });
    const folder = realFolder(scratch);
    const copy = join(folder, spec.file);
    writeFileSync(copy, hooks.bom + hooks.after!);
    const listed = (await listHooks(program, trust, folder)).filter(({ command }) => isGateCommand(command));
    if (listed.length === 0)
      throw new InputError(
        hooks.path,
        `${program} reads no hook from this file. Take out any comment, byte order mark or unknown field.`,
      );
    return new Map(files.flatMap((file) => listed.map(({ key, hash }) => [key.replace(copy, () => file), hash])));
  });
}

async function listHooks(program: string, trust: HookTrust, folder: string): Promise<ListedHooks> {
  const env = { ...process.env, [trust.folderVariable]: folder };
  const child = programSpawner()(program, trust.args, { cwd: folder, env, ...OWN_GROUP });
  const closed = new Promise((resolve) => child.on("close", resolve));
  const timer = setTimeout(() => killGroup(child), SECONDS_TO_ANSWER * 1000);
  let complaint = "";
  child.on("error", (error) => (complaint = causeOf(error)));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (complaint = text.trim() || complaint));
  child.stdin.on("error", () => {}).write(trust.requests.map((request) => jsonLine(request)).join(""));
  try {
    for await (const text of createInterface({ input: child.stdout })) {
      const line = parsed(text);
      const hooks = isRecord(line) ? trust.hooksIn(line) : undefined;
      if (hooks) return hooks;
    }
  } finally {
    clearTimeout(timer);
    killGroup(child);
    child.stdout.resume();
    await closed;
  }
  throw new InputError(program, `it did not list its hooks, so they can't be trusted. ${complaint}`.trim());
}

/** A program may print other things between its answers. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
