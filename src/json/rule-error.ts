import { attributed, InputError } from "../text/input-error";
import { schemaFault, type Validator } from "./schema";

/** Where a rule stands: the file or plugin, and a JSON pointer into it. */
export interface Place {
  source: string;
  pointer: string;
}

/** The error for a rule that cannot be used. */
export function ruleError({ source, pointer }: Place, problem: string): InputError {
  return new InputError(source, `${pointer || "/"}: ${problem}`);
}

/** Throws unless the value meets the schema. */
export function assertValid(validate: Validator, value: unknown, source: string): void {
  const fault = schemaFault(validate, value);
  if (fault) throw ruleError({ source, pointer: fault.pointer }, fault.problem);
}

/** Compiles a part of a rule, and gives its place to whatever that throws. */
export function compileAt<T>(place: Place, compile: () => T): T {
  return attributed(`${place.source}: ${place.pointer || "/"}`, compile);
}
