import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");

/** Collects all garbage. It goes before each run, so that none pays for another's. */
export const collect = runInNewContext("gc");
