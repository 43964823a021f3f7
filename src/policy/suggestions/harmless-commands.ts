// The only commands that an allow is ever suggested for. Each is suggested word for word, never with a `*`, because
// further words could name a secret, a file elsewhere, or an option that runs something.

/** The words that may follow a command's first ones. */
export interface HarmlessUse {
  /** Each word that starts with a dash must match this. */
  option?: RegExp;
  /** Each other word must match this. */
  operand?: RegExp;
  /** It shows the contents of its files, and not only their names or sizes. */
  showsContents?: boolean;
}

const ANY = /^/;
const LETTERS = /^-[a-zA-Z\d]+$/;
const NUMBER = /^\d+$/;

/** The project's own checks. A script with another name, such as `clean` or `deploy`, could do anything. */
const CHECKS = ["test", "build", "lint", "check", "typecheck", "type-check", "docs"];
const RUN_CHECKS = ["npm run", "pnpm run", "yarn run", "pnpm", "yarn", "make"];

const GIT_HISTORY =
  /^(-\d+|-[npsw]|-U\d+|--|--(oneline|stat|shortstat|numstat|name-only|name-status|cached|staged|graph|decorate|all|check|no-color|no-merges))$/;

const USES: [starts: string[], use: HarmlessUse][] = [
  [["pwd", "true", "date", "whoami", "npm ls", "git stash list", "git worktree list"], {}],
  [["cd"], { operand: ANY }],
  [["sleep"], { operand: NUMBER }],
  [["echo", "which", "ls", "wc", "du", "tr", "basename", "dirname"], { option: LETTERS, operand: ANY }],
  [["cat", "head", "tail", "nl"], { option: LETTERS, operand: ANY, showsContents: true }],
  [["cut"], { option: /^-[cdf]/, operand: ANY, showsContents: true }],
  [["grep", "rg"], { option: /^-[nicvlowxqshHEFABCem\d]+$/, operand: ANY, showsContents: true }],
  // A second operand of uniq is a file that it overwrites.
  [["sort", "uniq"], { option: /^-[nruhcdV]+$/ }],
  [["find"], { option: /^-(i?name|i?path|type|maxdepth|mindepth|not|o|print)$/, operand: ANY }],
  [["git status"], { option: /^(-[sb]+|--(short|branch|porcelain))$/, operand: ANY }],
  [["git diff", "git log", "git show"], { option: GIT_HISTORY, operand: ANY }],
  [["git ls-files"], { operand: ANY }],
  [["git rev-parse"], { option: /^--(short|abbrev-ref|show-toplevel)$/, operand: /^HEAD$/ }],
  [["git branch", "git remote"], { option: /^(-[arv]+|--show-current)$/ }],
  [
    ["npm test", ...RUN_CHECKS.flatMap((run) => CHECKS.map((check) => `${run} ${check}`))],
    { option: /^(-s|--silent)$/ },
  ],
  [
    ["cargo test", "cargo build", "cargo check", "cargo clippy"],
    { option: /^(-[qr]|--(quiet|release|workspace|all-targets))$/ },
  ],
  [["go test", "go build", "go vet"], { option: /^-(v|race|short)$/, operand: /^\.(\/\w[\w-]*)*(\/\.\.\.)?$/ }],
  [["pytest"], { option: /^-[qvx]+$/ }],
  [["tsc"], { option: /^--noEmit$/ }],
];

const BY_START = new Map(USES.flatMap(([starts, use]) => starts.map((start) => [start, use])));
const LONGEST_START = 3;

/** The entry that a command begins with. Its words must come first, so that `git -c …` and `./ls` have none. */
export function harmlessUseOf(words: readonly string[]): { start: string[]; use: HarmlessUse } | undefined {
  for (let length = Math.min(LONGEST_START, words.length); length > 0; length--) {
    const start = words.slice(0, length);
    const use = BY_START.get(start.join(" "));
    if (use && !start.some((word) => word.includes(" "))) return { start, use };
  }
  return undefined;
}
