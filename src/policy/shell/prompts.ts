import type { Invocation } from "./invocation";
import type { ShellWord } from "./word";

/** A family of programs that run what is typed when they have no script. */
interface Interpreter {
  name: RegExp;
  /** An option that gives it a script, or makes it print something and end. */
  ends: RegExp;
  /** An option whose value is the next word. */
  takesValue?: RegExp;
  /** An option or a subcommand with which it reads from the keyboard although it has operands. */
  stays?: RegExp;
}

const INTERPRETERS: Interpreter[] = [
  {
    name: /^((a|ba|da|k|mk|z|c|tc)?sh|fish|nu)$/,
    ends: /^-[a-z]*[cn]|^--command/,
    takesValue: /^([-+][a-z]*o|[-+]O|--rcfile|--init-file)$/,
    stays: /^-[a-z]*s[a-z]*$/,
  },
  { name: /^(i?python|pypy)[\d.]*$|^py$/, ends: /^-[A-Za-z]*[cmVh]/, takesValue: /^-[WX]$/, stays: /^-[a-z]?i[a-z]?$/ },
  {
    name: /^(node|nodejs|tsx|ts-node)$/,
    ends: /^-[epvhc]|^--(eval|print|test|run|check|v8-options)/,
    takesValue: /^(-r|--require|--import|--loader)$/,
    stays: /^(-i|--interactive)$/,
  },
  { name: /^(ruby|irb|perl)$/, ends: /^-[a-z]*[eEvVh]/, takesValue: /^-[Ir]$/ },
  { name: /^(php|lua|luajit|julia|R|ghci)$/, ends: /^-[rvhemSE]|^-i$|^--ini/, takesValue: /^-d$/, stays: /^-a$/ },
  { name: /^deno$/, ends: /^-[vVh]/, stays: /^repl$/ },
  { name: /^(pwsh|powershell|cmd)$/, ends: /^-[cfv]|^-enc/i, takesValue: /^-ex/i, stays: /^(-noexit|\/k)$/i },
];

/** Whether a command starts a shell or an interpreter that runs whatever comes on its stdin. */
export function opensPrompt(invocation: Invocation, words: readonly ShellWord[]): boolean {
  const { program, options, operands, wrapped } = invocation;
  const has = (...wanted: string[]) => options.some(({ names }) => names.some((name) => wanted.includes(name)));
  const args = words.slice(1).map(({ value }) => value);
  if (has("--version", "--help") && operands.length === 0) return false;
  if (program === "su") return !has("-c", "--session-command");
  if (program === "sudo" || program === "doas") return wrapped.length === 0 && has("-i", "-s");
  if (["docker", "podman", "kubectl"].includes(program))
    return (
      args.some((arg) => /^(-t?it?|--interactive|--stdin)$/.test(arg)) && interpreterOf(args.at(-1)!) !== undefined
    );

  const interpreter = interpreterOf(program);
  if (!interpreter) return false;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    if (arg === "-" || arg === "/dev/stdin" || interpreter.stays?.test(arg)) return true;
    if (interpreter.takesValue?.test(arg)) at++;
    else if (!arg.startsWith("-") || interpreter.ends.test(arg)) return false;
  }
  return true;
}

function interpreterOf(word: string): Interpreter | undefined {
  return INTERPRETERS.find(({ name }) => name.test(word.slice(word.lastIndexOf("/") + 1)));
}
