// Picks a fixed sample of the mutants, since all of them can take hours.
import { Instrumenter } from "@stryker-mutator/instrumenter";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const SILENT = { debug() {}, info() {}, isDebugEnabled: () => false };

/** A file's mutants, each with a hash of the text of its line, so that edits of other lines leave it in the sample. */
async function mutantsIn(file) {
  const content = readFileSync(file, "utf8");
  const lines = content.split("\n");
  const options = { plugins: null, excludedMutations: [], ignorers: [] };
  const { mutants } = await new Instrumenter(SILENT).instrument([{ name: file, content, mutate: true }], options);
  const seen = new Map();
  return mutants.map((mutant) => {
    const { start } = mutant.location;
    const line = lines[start.line];
    const [before, after] = [line.slice(0, start.column).trim(), line.slice(start.column)];
    const identity = JSON.stringify([file, before, after, mutant.replacement]);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    const hash = createHash("sha256").update(`${identity}${seen.get(identity)}`);
    return { ...mutant, hash: hash.digest().readUInt32BE() };
  });
}

/** One mutant in `size`. Each `part`, from 0 to one less than `size`, is another sample, and no two share a mutant. */
export async function sampleOf(files, size, part) {
  const all = (await Promise.all(files.map(mutantsIn))).flat();
  return { total: all.length, mutants: all.filter(({ hash }) => hash % size === part) };
}

/** A mutant's place, as Stryker's `mutate` takes it. */
export function rangeOf({ fileName, location: { start, end } }) {
  return `${fileName}:${start.line + 1}:${start.column}-${end.line + 1}:${end.column}`;
}
