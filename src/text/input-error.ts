import { causeOf } from "./cause";

const MARKER = Symbol.for("toolpact.InputError");

/** A fault in something that the user supplied. Its message names the source, the place and the cause. */
export class InputError extends Error {
  /** Always `"InputError"`. */
  override readonly name = "InputError";

  /** Makes an error whose message is `source: problem`. */
  constructor(source: string, problem: string, options?: ErrorOptions) {
    super(`${source}: ${problem}`, options);
    Object.defineProperty(this, MARKER, { value: true });
  }

  /** Like `instanceof`, but it also knows an error from another copy of this package. */
  static is(error: unknown): error is InputError {
    return typeof error === "object" && error !== null && MARKER in error;
  }
}

/** Does some work, and gives the name of its source to whatever it throws. */
export function attributed<T>(source: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw attributedError(source, error);
  }
}

/** What was thrown, with the name of its source unless it has one. */
export function attributedError(source: string, error: unknown): InputError {
  return InputError.is(error) ? error : new InputError(source, causeOf(error), { cause: error });
}
