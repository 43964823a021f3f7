import { bash, policyOf, verdict } from "../../../test/policy-builders";

const rules = [{ decision: "deny", command: "mkfs *" }];
const unseen = (command) => bash(command, { typingIsUnseen: true });

test.each([
  ...["sh", "ash", "bash", "dash", "ksh", "mksh", "zsh", "csh", "tcsh", "fish", "nu", "/bin/bash", "bash -l"],
  ...["bash -o pipefail", "bash -euo pipefail", "bash +o history", "bash -O extglob", "bash +O extglob"],
  ...[
    "bash --rcfile rc",
    "bash --init-file rc",
    "bash -s a",
    "bash -s a --help",
    "python -i a.py --version",
    "bash -xse a",
    "bash -",
    "bash /dev/stdin",
  ],
  ...["bash --norc", "bash --noprofile", "env bash", "bash | cat", "bash > log"],
  ...["python", "python3", "python3.12", "ipython", "pypy3", "py", "python -W ignore", "python -X dev"],
  ...["python -i a.py", "python -ui a.py", "python -iu a.py", "python -u", "python - a"],
  ...["node", "nodejs", "tsx", "ts-node", "node -r a", "node --require a", "node --import a", "node --loader a"],
  ...["node -i a.js", "node --interactive a.js", "node --no-warnings", "node --experimental-vm-modules"],
  ...["ruby", "irb", "perl", "ruby -I lib", "irb -r a", "perl -w", "irb --no-echo"],
  ...["php", "lua", "luajit", "julia", "R", "ghci", "php -a", "php -a a.php", "php -d a=1", "R --no-save"],
  ...["deno", "deno repl", "deno -A", "pwsh", "powershell", "cmd", "pwsh -ExecutionPolicy Bypass", "pwsh -NoLogo"],
  ...["pwsh -NoExit a.ps1", "cmd /K dir", "su", "su - root", "sudo -i", "sudo -s", "doas -s"],
  ...["docker run -it a sh", "podman exec -ti a /bin/bash", "kubectl exec --stdin a -- python", "docker run -i a node"],
  "docker run --interactive a bash",
])("%s waits for what is typed, which no rule would see", (command) => {
  expect(verdict(rules, unseen(command))).toBe("ask");
  expect(verdict(rules, bash(command))).toBe("none");
});

test.each([
  ...["ls", "ssh", "shred", "nuget", "bash a.sh", "bash -c ls", "bash -lc ls", "bash -n", "fish --command=ls"],
  ...["bash -o pipefail a.sh", "bash --version", "bash --help", "bash --posix a.sh", "bash -e a.sh", "bash a-s"],
  ...["ls | bash", "bash < a.sh", "bash <<< ls", "ls | env bash", "{ bash; } < a.sh", "ls | (python)"],
  ...["python a.py", "python -V", "python -h", "python -cpass", "python -Bmpip", "python -W ignore a.py"],
  ...[
    "python-config",
    "mypy",
    "pyright",
    "bpython2x",
    "python -Wignore a.py",
    "python -Wd a.py",
    "python -Wi::a a.py",
    "node --a-r b.js",
  ],
  ...["node a.js", "node -v", "node -h", "node -p", "node --test", "node --eval=1", "node --print=1", "node --run=a"],
  ...["node --check", "node --v8-options", "node -r a b.js", "nodemon", "xnode", "node --inspect a.js"],
  ...["node --require=a b.js", "ruby a.rb", "ruby -v", "perl -V", "perl -lne1", "ruby -Ilib a.rb", "perldoc", "jruby2"],
  ...["php a.php", "php -v", "php -m", "php -i", "php --ini", "php -da=1 a.php", "phpunit", "xlua", "Rscript"],
  ...["deno run a.ts", "deno -V", "deno repl.ts", "deno myrepl", "denon", "xdeno"],
  ...["pwsh a.ps1", "pwsh -File a.ps1", "pwsh -Version", "pwsh -ex Bypass a.ps1", "cmd /c dir", "cmdtest", "xcmd"],
  ...["su -c ls", "su --session-command ls", "sudo ls", "sudo -i ls", "sudo -v", "su --help"],
  ...["docker run a sh", "docker run -t a sh", "docker run -it a ls", "docker ps", "docker run --init a sh"],
  "docker run a-it sh",
])("%s waits for nothing", (command) => {
  expect(verdict(rules, unseen(command))).toBe("none");
});

test("the ask says what to do, and only a rule about commands or paths makes it", () => {
  expect(policyOf(rules).decide(unseen("python"))).toEqual({
    behavior: "ask",
    message: `The rules can't be applied to what is typed into "python". Give it a script to run.`,
    rule: "unreadable",
  });
  expect(verdict([{ decision: "deny", path: ".env" }], unseen("python"))).toBe("ask");
  expect(verdict([{ decision: "deny", domain: "a.example" }], unseen("python"))).toBe("none");
});
