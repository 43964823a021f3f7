/**
 * What the copies of toolpact in one session of a host tell each other. `install` has the host load one, and the user may
 * load another by hand. That may be of another release, so these fields and their symbol never change.
 */
export interface LoadedCopies {
  /** The list of guarded projects, if a file that `install` wrote has found the session in one. */
  list?: string;
  /** The one copy that judges and logs, by the list and by the variables. The others do nothing. */
  judge?: object;
}

const COPIES = Symbol.for("toolpact.loadedCopies");

/** The copies meet on an object that the host gives to each of them, so nothing is left when the host loads them anew. */
export function copiesSharing(given: object): LoadedCopies {
  const holder = given as { [COPIES]?: LoadedCopies };
  if (!holder[COPIES]) Reflect.defineProperty(holder, COPIES, { value: {} });
  return holder[COPIES] ?? {};
}
