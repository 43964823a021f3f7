// An invented project: its paths, its texts and the commands that are run in it.
// The shares follow the 192 commands and 199 paths of a public pi session: 56% of the commands have several parts, 37%
// start with `cd`, half have a pipe, a third a redirection and a fifth come again; a file is named about seven times.
// That sample leaves out long strings, so loops, substitutions and here-documents are added, as one command in twelve.

const WORDS = (
  "account audit batch buffer cache cart client config cursor dialog draft editor event export filter form graph " +
  "header import index invoice job layout ledger menu metric model order panel parser price query queue record " +
  "report route schema search socket status store stream table task theme upload user view widget worker"
).split(" ");
const EXTENSIONS = ["ts", "ts", "ts", "tsx", "test.ts", "go", "py", "json", "md"];

/** The only thing in these commands that `guardrails` stops. */
export const DENIED = "git reset --hard";

export function projectOf(random) {
  const { below, chance, pick, weighted } = random;
  const word = () => pick(WORDS);
  const name = () => word() + word().replace(/^./, (letter) => letter.toUpperCase());
  const root = `/Users/${word()}/code/${word()}-${word()}`;
  const packages = Array.from({ length: 3 }, () => `packages/${word()}-${word()}`);
  const folder = () => [pick(packages), "src", ...Array.from({ length: below(4) }, word)].join("/");

  const files = [];
  function file() {
    if (files.length > 0 && chance(0.75)) return pick(files);
    files.push(`${folder()}/${name()}.${pick(EXTENSIONS)}`);
    return files.at(-1);
  }

  const pattern = () => pick([name, () => `function ${name()}`, () => `${name()}\\|${word()}.*=`])();
  const script = () => pick(["build", "check", "lint", "test", `test -- ${name()}`]);
  const cut = () => `${pick(["head", "tail"])} -${pick([3, 5, 10, 20, 30, 50])}`;
  const programs = [
    [30, () => `grep ${pick(["-n", "-A 10", "-B 5 -A 15", "-c"])} "${pattern()}" ${file()}`],
    [8, () => `grep -rn "${pattern()}" ${folder()} --include="*.ts"`],
    [26, () => `npm run ${script()} 2>&1`],
    [3, () => `npx ${pick(["vitest run", "tsc --noEmit", "prettier --write"])} ${file()}`],
    [4, () => `git ${pick(["diff", "log --oneline -5", "status --short", "blame"])} ${file()}`],
    [3, () => `git add ${file()} && git commit -m "Mend the ${word()} of ${name()}"`],
    [3, () => `cp ${file()} ${folder()}/`],
    [3, () => `sed -i '' 's/${name()}(\\(.*\\))/${name()}(\\1)/g' ${file()}`],
    [3, () => `find ${folder()} -name "*${word()}*.ts" -type f 2>/dev/null`],
    [4, () => `${pick(["ls -la", "mkdir -p"])} ${folder()}`],
    [4, () => `${pick(["cat", "wc -l", "rm", "awk '{ print $2 }'"])} ${file()}`],
    [1, () => `${DENIED} HEAD~${1 + below(3)}`],
    [2, () => `for f in ${folder()}/*.ts; do echo "$f"; grep -c ${name()} "$f"; done`],
    [2, () => `git commit -m "$(cat <<'EOF'\n${prose(300)}\nEOF\n)"`],
    [2, () => `cat > /tmp/${name()}.js <<'EOF'\n${code(600)}\nEOF`],
    [2, () => `wc -l $(git ls-files ${folder()})`],
  ];

  function newCommand() {
    const start = chance(0.37) ? `cd ${pick([root, ...packages])} && ` : "";
    const program = weighted(programs)();
    if (program.endsWith("EOF")) return start + program;
    const filter = chance(0.12) ? ` | grep -E "(${word()}|${word()})"` : "";
    return start + program + filter + (chance(0.45) ? ` | ${cut()}` : "");
  }

  const commands = [];
  function command() {
    if (commands.length > 0 && chance(0.2)) return pick(commands);
    commands.push(newCommand());
    return commands.at(-1);
  }

  /** One text in seven is not ASCII. */
  function text(length, piece) {
    let written = chance(1 / 7) ? "✓ " : "";
    while (written.length < length) written += piece();
    return written.slice(0, length);
  }
  const names = Array.from({ length: 200 }, name);
  const code = (length) => text(length, () => `  const ${pick(names)} = await ${pick(names)}("${word()}");\n`);
  const prose = (length) => text(length, () => `The ${word()} now reads its ${word()} from \`${pick(names)}\`. `);

  return { root, name, folder, file, pattern, command, code, prose };
}
