import type { Agent } from "../agents/agent";
import { isRecord, nonEmpty, own } from "../json/record";
import { InputError } from "../text/input-error";

/** Checks what a plugin says of its agent's set-up. That is not done on loading, since a hook never needs it. */
export function checkSetup({ name, setup }: Agent): void {
  function expect(holds: unknown, pointer: string, problem: string): void {
    if (!holds) throw new InputError(name, `/setup${pointer}: ${problem}`);
  }

  const files = own(setup, "files");
  expect(Array.isArray(files) && files.length > 0, "/files", "must be an array of the files to write");
  for (const [index, spec] of (files as unknown[]).entries()) {
    const at = `/files/${index}`;
    expect(isRecord(spec) && nonEmpty(spec.file), `${at}/file`, "must be a path from the agent's folder");
    if (own(spec, "kind") === "module") {
      for (const key of ["entryPoint", "source"]) expect(nonEmpty(own(spec, key)), `${at}/${key}`, "must be a text");
      continue;
    }
    expect(own(spec, "kind") === "hooks", `${at}/kind`, 'must be "hooks" or "module"');
    expect(isNames(own(spec, "at")), `${at}/at`, "must be an array of keys");
    for (const job of own(spec, "log") === undefined ? ["judge"] : ["judge", "log"]) {
      const events = own(own(spec, job), "events");
      const entry = own(own(spec, job), "entry");
      expect(isNames(events) && events.length > 0, `${at}/${job}/events`, "must be an array of events");
      const hasCommand = isRecord(entry) && JSON.stringify(entry).includes('"$COMMAND"');
      expect(hasCommand, `${at}/${job}/entry`, 'must be an object with the value "$COMMAND" in it');
    }
  }
}

function isNames(list: unknown): list is string[] {
  return Array.isArray(list) && list.every(nonEmpty);
}
