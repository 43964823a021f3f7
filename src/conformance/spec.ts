import { join } from "node:path";
import type { PlainFunctions } from "../container/plain-functions";
import type { CheckedKind } from "../container/plugin";
import { readJsonFile } from "../io/json-document";

/** The folder where toolpact is installed. */
export const PACKAGE_FOLDER = join(__dirname, "../..");

/** The folder of the spec, the schemas and the fixtures. */
export const SUITE_FOLDER = join(PACKAGE_FOLDER, "conformance");

/** What can be checked: the kinds of provider, and plain functions. */
export type SubjectKind = CheckedKind | PlainFunctions["kind"];

/** One requirement of the spec. */
export interface Requirement {
  id: string;
  /** A few words to find it by. Only `text` binds. */
  title: string;
  /** `all`: every kind. `runner`: checked on the declarations, with no fixture. */
  kind: SubjectKind | "all" | "runner";
  /** A broken SHOULD warns, and fails nothing. */
  level: "MUST" | "SHOULD";
  profile?: string;
  /** The version of the spec that added it; 1.0 if absent. */
  since?: string;
  text: string;
}

/** The spec: its versions, oldest first, and its requirements. */
export const SPEC = readJsonFile(join(SUITE_FOLDER, "spec.json")) as {
  versions: string[];
  requirements: Requirement[];
};

/** Each kind's operations, and the version of the spec that added the kind. */
export const { kinds: SUBJECTS } = readJsonFile(join(SUITE_FOLDER, "operations.json")) as {
  kinds: Record<SubjectKind, { since?: string; operations: Record<string, unknown> }>;
};

/** The requirements by id. */
export const REQUIREMENTS = new Map(SPEC.requirements.map((requirement) => [requirement.id, requirement]));

/** A requirement's page and anchor, from the package's folder. A user's own requirement has none. */
export function specPageOf(id: string): string | undefined {
  const requirement = REQUIREMENTS.get(id);
  return requirement && `docs/spec/${requirement.kind}.md#${id.toLowerCase()}`;
}

/** Whether what was added in one version is a part of another. */
export function isIn(since: string | undefined, version: string): boolean {
  return (since ?? "1.0").localeCompare(version, "en", { numeric: true }) <= 0;
}
