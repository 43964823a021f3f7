import { join } from "node:path";
import { listFiles } from "../io/list-files";
import { readJsonFile } from "../io/json-document";
import { isRecord, obtain } from "../json/record";
import { assertValid, compileAt, ruleError, type Place } from "../json/rule-error";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import { validatorOf } from "./expect";
import { resolveReferences, type Fixture } from "./fixture";
import { isIn, REQUIREMENTS, SPEC, SUBJECTS, SUITE_FOLDER, type SubjectKind } from "./spec";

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

/** The suite's own files don't change, so a process reads them once for each version of the spec. */
const suiteByVersion = new Map<string | undefined, Loaded>();

/** The suite's fixtures and those of more folders, linted: unique ids, no case twice, known requirements. */
export function loadFixtures(folders: readonly string[] = [], version?: string): Fixture[] {
  let loaded = obtain(suiteByVersion, version, () => withFolder(undefined, SUITE_FIXTURES, version));
  for (const folder of folders) loaded = withFolder(loaded, folder, version);
  return [...loaded.fixtures];
}

/** Adds a folder's fixtures to those before it. The suite's own folder has none before it. */
function withFolder(before: Loaded | undefined, folder: string, version?: string): Loaded {
  const isSuite = before === undefined;
  const fixtures = [...(before?.fixtures ?? [])];
  const ids = new Map(before?.ids);
  const files = listFiles(folder, /\.json$/);
  if (files.length === 0) throw new InputError(folder, "the folder has no .json file of fixtures");
  const bodies = new Map<string, string>();
  for (const source of files) {
    const file = readJsonFile(source) as FixtureFile;
    assertValid(require("#validators/fixtures"), file, source);
    // A retired case hands its id on to the one that replaces it, so only one of the two is ever loaded.
    if (file.until && !isIn(version ?? SPEC.versions.at(-1), file.until)) continue;
    file.cases.forEach((written, index) => {
      if (isSuite && version && !isIn(written.since ?? file.since, version)) return;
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
