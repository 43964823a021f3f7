import { join } from "node:path";
import { listFiles } from "../io/list-files";
import { readJsonFile } from "../io/json-document";
import { isRecord } from "../json/record";
import { assertValid, compileAt, ruleError, type Place } from "../json/rule-error";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import { validatorOf } from "./expect";
import { resolveReferences, type Fixture } from "./fixture";
import { isHostFile } from "./host/host-fixtures";
import { REQUIREMENTS, SUBJECTS, SUITE_FOLDER, type SubjectKind } from "./spec";

/** An id with another prefix is the user's own. One with these must be in the spec, so that a slip is caught. */
const SUITE_PREFIXES = new Set([...REQUIREMENTS.keys()].map(prefixOf));

function prefixOf(id: string): string {
  return id.replace(/-?\d*$/, "").toUpperCase();
}

interface FixtureFile {
  kind: SubjectKind;
  since?: string;
  scope?: Fixture["scope"];
  until?: string;
  cases: Fixture[];
}

/** Fixtures, and the file that has each id. */
interface Loaded {
  fixtures: Fixture[];
  ids: Map<string, string>;
}

const SUITE_FIXTURES = join(SUITE_FOLDER, "fixtures");

/** The suite's own files don't change, so a process reads them once. */
let suite: Loaded | undefined;

/** The suite's fixtures and those of more folders, linted: unique ids, no case twice, known requirements. */
export function loadFixtures(folders: readonly string[] = []): Fixture[] {
  suite ??= withFolder(undefined, SUITE_FIXTURES);
  return [...folders.reduce(withFolder, suite).fixtures];
}

/** Adds a folder's fixtures to those before it. The suite's own folder has none before it. */
function withFolder(before: Loaded | undefined, folder: string): Loaded {
  const isSuite = before === undefined;
  const fixtures = [...(before?.fixtures ?? [])];
  const ids = new Map(before?.ids);
  const files = listFiles(folder, /\.json$/);
  if (files.length === 0) throw new InputError(folder, "the folder has no .json file of fixtures");
  const bodies = new Map<string, string>();
  const documents = files.flatMap((source) => {
    const file = readJsonFile(source) as FixtureFile;
    if (isHostFile(file)) return [];
    assertValid(require("#validators/fixtures"), file, source);
    return { source, file };
  });
  // A stored file with `until` may repeat the cases that replaced its own, so it is read last and gives way to them.
  const current = documents.filter(({ file }) => !file.until);
  const replaced = documents.filter(({ file }) => file.until);
  for (const { source, file } of [...current, ...replaced]) {
    file.cases.forEach((written, index) => {
      const place = { source, pointer: `/cases/${index}` };
      const expect = compileAt(place, () => resolveReferences(written.expect, written.input) as Fixture["expect"]);
      const userFile = isSuite ? undefined : source;
      const fixture = { since: file.since, scope: file.scope, ...written, kind: file.kind, expect, userFile };
      const { id, op, law, input, profile, host, requirements } = fixture;
      const body = canonical([
        op,
        law,
        input,
        expect,
        profile,
        host,
        fixture.format,
        fixture.scope === "set",
        requirements.map((one) => REQUIREMENTS.get(one)?.profile).filter(Boolean),
      ]);
      if (file.until && (ids.has(id) || bodies.has(body))) return;
      if (ids.has(id)) throw ruleError(place, `the id "${id}" is already used in ${ids.get(id)}`);
      if (bodies.has(body)) throw ruleError(place, `the same case as "${bodies.get(body)}"`);
      lint(fixture, place);
      // The suite's own schemas are compiled when they are needed; a user's must fail here, with their place.
      if (!isSuite && expect?.schema !== undefined) compileAt(place, () => validatorOf(expect.schema!));
      ids.set(id, source);
      bodies.set(body, id);
      fixtures.push(fixture);
    });
  }
  return { fixtures, ids };
}

function lint({ kind, op, requirements, userFile }: Fixture, place: Place): void {
  for (const id of requirements) {
    const requirement = REQUIREMENTS.get(id);
    if (!requirement && userFile !== undefined && !SUITE_PREFIXES.has(prefixOf(id))) continue;
    if (!requirement) throw ruleError(place, `unknown requirement "${id}". ${suggest(id, [...REQUIREMENTS.keys()])}`);
    if (![kind, "all", "runner"].includes(requirement.kind))
      throw ruleError(place, `${id} is for the kind "${requirement.kind}", not "${kind}"`);
  }
  const known = Object.keys(SUBJECTS[kind].operations);
  if (op !== undefined && !known.includes(op))
    throw ruleError(place, `the kind "${kind}" has no operation "${op}". ${suggest(op, known)}`);
}

function canonical(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
}
