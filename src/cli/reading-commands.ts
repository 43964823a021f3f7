// The entry of the bundle that `pairs` and `decide` start from.
import { isData } from "../sources/is-data";

export { run } from "./program";

/** Whether a command line names a plugin or a policy that may be code. */
export function namesCode(args: readonly string[]): boolean {
  return args.some((arg, index) => {
    const option = /^--(?:plugin|policy)(?:=(.*))?$/s.exec(arg);
    return option !== null && !isData(option[1] ?? args[index + 1] ?? "");
  });
}
