/** Stands for the home folder where there is none, as in a browser. Only a path that starts with `~` is inside it. */
const UNKNOWN_HOME = "/\0home";

interface Runtime {
  process?: { getBuiltinModule?(name: "os"): { homedir(): string } | undefined };
}

/** The user's home folder. The runtime is asked for it, and nothing is imported, so that this also loads in a browser. */
export function homeFolder(): string {
  return (globalThis as Runtime).process?.getBuiltinModule?.("os")?.homedir() ?? UNKNOWN_HOME;
}
