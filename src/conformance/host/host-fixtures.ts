import { basename, join, win32 } from "node:path";
import { readJsonFile } from "../../io/json-document";
import { listFiles } from "../../io/list-files";
import { mapStrings } from "../../json/map-strings";
import { listOf, own } from "../../json/record";
import { assertValid, ruleError, type Place } from "../../json/rule-error";
import { shown } from "../../json/schema";
import type { ToolCall } from "../../mapping/tool-mapping";
import { SUITE_FOLDER } from "../spec";

/** A call, and what Claude Code makes of it: see conformance/schemas/v1/host-cases.schema.json. */
export interface HostFixture {
  id: string;
  description: string;
  situation?: string;
  /** The files that are there before the call. */
  files: Record<string, string>;
  call: ToolCall;
  expect: {
    isError?: boolean;
    includes?: string[];
    excludes?: string[];
    files?: Record<string, string | null>;
    maxMs?: number;
  };
}

type HostFile = Pick<HostFixture, "files"> & { cases: Omit<HostFixture, "files">[] };

/** Whether a file of fixtures has calls for a host. The other kind of file names the `kind` of provider that it asks. */
export function isHostFile(file: unknown): boolean {
  const hasCalls = listOf(own(file, "cases")).some((one) => own(one, "call") !== undefined);
  return own(file, "kind") === undefined && (own(file, "files") !== undefined || hasCalls);
}

/** The calls that are run on a host: the suite's, and those in the user's folders of fixtures. */
export function loadHostFixtures(folders: readonly string[] = []): HostFixture[] {
  const sources = [join(SUITE_FOLDER, "host"), ...folders].flatMap((folder) => listFiles(folder, /\.json$/));
  const ids = new Map<string, string>();
  return sources.flatMap((source) => {
    const file = readJsonFile(source) as HostFile;
    if (!isHostFile(file)) return [];
    assertValid(require("#validators/host-cases"), file, source);
    assertInFolder(file.files, { source, pointer: "/files" });
    return file.cases.map((one, index) => {
      const pointer = `/cases/${index}`;
      const id = `host/${basename(source, ".json")}/${one.id}`;
      if (ids.has(id)) throw ruleError({ source, pointer }, `the id "${id}" is already used in ${ids.get(id)}`);
      ids.set(id, source);
      assertInFolder(one.expect.files, { source, pointer: `${pointer}/expect/files` });
      return { ...one, id, files: file.files };
    });
  });
}

function assertInFolder(files: object | undefined, place: Place): void {
  const stray = Object.keys(files ?? {}).find((name) => win32.isAbsolute(name) || name.split(/[\\/]/).includes(".."));
  if (stray !== undefined)
    throw ruleError(place, `${shown(stray)} may leave the scratch folder. Give a relative path with no "..".`);
}

/** A fixture's call, with its paths in this folder. */
export function callIn(folder: string, { call }: HostFixture): ToolCall {
  return { name: call.name, input: mapStrings(call.input, (text) => text.split("{root}").join(folder)) };
}
