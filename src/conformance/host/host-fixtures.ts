import { basename, join } from "node:path";
import { readJsonFile } from "../../io/json-document";
import { listFiles } from "../../io/list-files";
import { assertValid } from "../../json/rule-error";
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

/** The calls that are run on a host. */
export function loadHostFixtures(): HostFixture[] {
  return listFiles(join(SUITE_FOLDER, "host"), /\.json$/).flatMap((source) => {
    const file = readJsonFile(source) as Pick<HostFixture, "files"> & { cases: Omit<HostFixture, "files">[] };
    assertValid(require("#validators/host-cases"), file, source);
    return file.cases.map((one) => ({ ...one, id: `host/${basename(source, ".json")}/${one.id}`, files: file.files }));
  });
}

/** A fixture's call, with its paths in this folder. */
export function callIn(folder: string, { call }: HostFixture): ToolCall {
  const placed = (value: unknown) => (typeof value === "string" ? value.split("{root}").join(folder) : value);
  const input = Object.entries(call.input).map(([key, value]) => [key, placed(value)] as const);
  return { name: call.name, input: Object.fromEntries(input) };
}
