import { relative, resolve, sep } from "node:path";
import { listFiles } from "../io/list-files";
import { InputError } from "../text/input-error";
import { CaseSkipped, type Case } from "./case";
import { expectThat } from "./expect";
import type { Declared } from "./harness/protocol";
import type { TrialRepair } from "./harness/trial-repair";
import { expectNoChange } from "./laws/format-healthy";
import type { Planned } from "./plan";

/** A case for each format under test and each file that the user says is healthy. A folder stands for its files. */
export function planSamples(providers: readonly Declared[], samples: readonly string[] = []): Planned[] {
  const formats = providers.filter(({ kind, background }) => kind === "format" && !background);
  const files = samples.flatMap((path) => {
    if (formats.length === 0)
      throw new InputError(path, "there is no history format to read this sample. Name a plugin that has one.");
    const found = listFiles(resolve(path), /\.(json|jsonl|ndjson)$/i);
    if (found.length === 0) throw new InputError(path, "the folder has no .json or .jsonl file");
    return found;
  });
  return formats.flatMap((format) =>
    [...new Set(files)].map((file) => ({
      ...sampleCase(file, format, formats.length === 1),
      provider: format.name,
      index: providers.indexOf(format),
    })),
  );
}

/** @param isOnlyFormat - No other format is under test, so this one must read the file. */
function sampleCase(file: string, provider: Declared, isOnlyFormat: boolean): Case {
  // A baseline holds the id, so it must be the same on every machine.
  const name = relative(".", file).replaceAll(sep, "/");
  return {
    id: `format/sample/${name}`,
    description: `a repair changes nothing in ${name}`,
    requirements: ["FORMAT-12"],
    since: "1.2",
    skip: provider.module ? undefined : "a sample file is read only with a format that is a module",
    async run(ask) {
      const { format, isOwn, changes, refusal } = await ask<TrialRepair>("trialRepair", { history: file });
      if (format && !isOwn && !isOnlyFormat) throw new CaseSkipped(`the sample is read as the format ${format}`);
      expectThat(!refusal, () => `it is refused: ${refusal}`);
      expectThat(isOwn, () => `${name} is read as the format ${format}`);
      expectNoChange(changes, name);
    },
  };
}
