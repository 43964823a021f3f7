import type { PolicyRule } from "../policy-pack";

/** What a rule would have to say to allow one part of a call. */
export interface Wish {
  /** Wishes with the same name go into one rule, whose id it becomes. */
  name: string;
  kind: keyof typeof CONDITIONS;
  tool: string;
  /** Commands, paths, a domain or the names of arguments, whichever the kind takes. */
  patterns: string[];
}

/** Why no allow is suggested, the gravest reason first. */
export const REASONS = {
  shell: "is a shell",
  runsCode: "can run any code",
  destroys: "can destroy or overwrite",
  outside: "reaches outside the project",
  secret: "could open a secret",
  unknown: "is not known to be harmless",
  options: "has arguments that are not known to be harmless",
  unread: "has a part that rules can't read",
  notSource: "opens a file that is not source code",
  notExact: "has words that no rule can match exactly",
  notPublic: "fetches from no public web host",
  heldBack: "is held back by your policy, even with an allow",
  rare: "is too rare for a rule",
  uncounted: "came after the most calls that are kept for counting",
} as const;

export type Reason = keyof typeof REASONS;

/** One thing in a call that no rule allows yet. It has a wish, a reason against one, or both. */
export interface Part {
  /** The program with its subcommand, or else the tool. */
  program: string;
  wish?: Wish;
  /** Beside a wish, it says that the same words do harm here, so that they are suggested for no other call either. */
  refusal?: Reason;
}

// What the rule for a folder leaves out. The first keeps a folder such as `next.js` from passing for a source file, with
// all that it holds. `isLeftOut` says the same as the others.
const EXCEPTIONS = ["!*/", "!.*", "!**/.*/**", "!*[Ss]ecret*", "!**/*[Ss]ecret*/**", "!*[Cc]redential*"];

/** Whether a path below the project is hidden, or is named like a secret. A final `...` is Go's name for all packages. */
export function isLeftOut(path: string): boolean {
  return /(^|\/)\.(?!\.\.$)|[Ss]ecret|[Cc]redential[^/]*$/.test(path);
}

const oneOrMore = (patterns: string[]) => (patterns.length === 1 ? patterns[0]! : patterns);

const CONDITIONS = {
  tool: () => ({}),
  command: (patterns) => ({ command: oneOrMore(patterns) }),
  path: (patterns) => ({ path: oneOrMore(patterns) }),
  folder: (patterns) => ({ path: [...patterns, ...EXCEPTIONS] }),
  domain: (patterns) => ({ domain: oneOrMore(patterns) }),
  // A tool may have further arguments that do more than those which were seen.
  arguments: (names) => ({ input: names.length > 0 ? { propertyNames: { enum: names } } : { maxProperties: 0 } }),
} satisfies Record<string, (patterns: string[]) => Partial<PolicyRule>>;

/** The rule that grants a wish. */
export function ruleOf({ kind, tool, patterns }: Wish, id: string): PolicyRule {
  return { id, decision: "allow", tool, ...CONDITIONS[kind](patterns) };
}
