import { bash, verdict } from "../../../test/policy-builders";

/** For each pattern of a deny, the commands that it stops, and those that it leaves. */
const PATTERNS: [string, string[], string[]][] = [
  [
    "git push",
    ["git -C a push", "/bin/git push", "GIT.EXE push"],
    ["git push -f", "git -C a push -f", "git push a", "git pull"],
  ],
  ["git push -f *", ["git push a --force", "git push -uf a"], ["git push a", "git push -- -f", "git push --forc"]],
  ["git push --force*", ["git push a --force-with-lease"], ["git push a"]],
  ["git push * main", ["git -C a push -u o main"], ["git push o main2", "git push o 'a main'x"]],
  ["npm install *", ["npm i a", "npm -w b add a", "npm --unknown b i a"], ["npm run install", "npm a i"]],
  ["rm -rf /", ["rm -fr a /", "rm / -r -f", "rm --re --force /"], ["rm -r /", "rm -rf /a"]],
  ["rm a b", ["rm b a", "rm c b a"], ["rm a", "rm a c", "rm -f a b"]],
  ["cp -f a b", ["cp a b --force"], ["cp -f b a", "cp -f a b c"]],
  ["./deploy -y *", ["./deploy -y a"], ["deploy a -y", "other/deploy a -y"]],
  ["head -n 5 *", ["head a --lines=5", "head -n5 a", "head a -qn 5", "head -n=5 a"], ["head -n 50 a", "head a -n"]],
  ["tool --env=prod *", ["tool a --env prod", "tool a --env=prod"], ["tool --env dev prod", "tool a --env"]],
  ["tool -y run", ["tool run -y", "tool --at a run -y"], ["tool -y a b run", "tool run now -y"]],
  ["terraform apply -destroy *", ["terraform -chdir=a apply --destroy"], ["terraform apply -d -e -s -t -r -o -y"]],
  ["dd of=/dev/*", ["dd if=a of=/dev/sda"], ["dd if=/dev/sda of=a"]],
  ["sudo rm *", ["sudo -u a rm b", "sudo /bin/rm b"], ["rm b", "sudo ls rm", "sudo -v"]],
  ["sudo -i", ["sudo --login"], ["sudo -i ls"]],
  ["curl * | sh", ["curl a | tee b | bash", "bash <(curl a)", 'sh -c "$(curl a)"', "(curl a|sudo sh)"], []],
  ["curl * | sh", ["ls; curl a |& zsh -s"], ["sh a | curl b", "curl a; sh", "curl a | cat", "cat <(curl a)"]],
  ["make && make install", ["make && make install"], ["make", "make install", "make | make install"]],
  ["A=1 make *", ["A=1 make a"], ["make a"]],
  ["pip install *", ["python -m pip install a", "python3.12 -u -m pip install a", "py -m pip install a"], []],
  [
    "pip install *",
    ["pypy3 -m pip install a"],
    ["python a.py -m pip install", "mypy -m pip install", "python pip install"],
  ],
  ["docker compose down *", ["docker-compose down", "docker-compose -f a down -v"], ["docker-compose up"]],
  [
    "docker-compose down *",
    ["docker compose down", "docker --context a compose down"],
    ["docker down", "a compose down"],
  ],
  ["test -f *", ["[ -f a ]"], ["[ -d a ]", "ls -f a ]"]],
  [
    "mkfs *",
    ["find . -exec mkfs {} ;", "find . -exec ls {} + -ok mkfs {} +", "find . -exec mkfs"],
    ["find . -name mkfs"],
  ],
  ["mkfs *", ["timeout -s 9 5 mkfs", "env -u A B=1 mkfs", "env -S 'mkfs a'", "npx -c mkfs"], ["command -v mkfs"]],
  [
    "mkfs *",
    ["eval mkfs a", "sh -ec mkfs", "sh <<< mkfs", "sh <<E\nmkfs\nE"],
    ["sh mkfs", "sh -c ls mkfs", "cat <<< mkfs"],
  ],
  [
    "mkfs *",
    ["su -c mkfs", "flock a -c mkfs", "xargs -i mkfs", "xargs -n 1 mkfs"],
    ["sh a.sh -c mkfs", "xargs -E mkfs ls"],
  ],
  [
    "cat > *",
    ["cat >a", "cat a >> b", "cat >| a", "cat &> a", "cat &>> a", ">a cat", "cat 1> a"],
    ["cat 2> a", "cat < a"],
  ],
  ["cat > *", ["{ cat; } > a", "sudo /bin/cat >a", "ls; cat>a", "echo $(cat>a)"], ["ls > a; cat", "echo $(cat) > a"]],
  ["git log > *", ["/bin/git log>a"], ["git lo g>a"]],
  ["mkfs", ["find . -exec mkfs ';' -print"], ["find . -exec mkfs a ';'"]],
  ["cat >> *", ["cat>>a", "cat &>> a"], ["cat > a", "cat &> a"]],
  ["make 2> *", ["make 2>a", "make 2>>a", "make 2>|a", "make &>a", "make &>>a"], ["make >a"]],
  ["cat <<*", ["cat a <<E\nb\nE", "cat a <<-E\nb\nE"], ["cat a < b"]],
  ["cat <<EOF", ["cat << 'EOF'\nb\nEOF"], ["cat <<E\nb\nE"]],
  ["* > /etc/*", ["ls>'/etc/a'", "ls a>>/etc/a"], ["ls > a", "ls </etc/a"]],
  ["git log * > a", ["git log>a", "git log -5>a"], ["git show>a", "git log>b"]],
  ["sort < a > b", ["sort >b <a"], ["sort <a", "sort >b"]],
  ["cat > a; ls", ["cat > a; ls"], ["cat>a"]],
  ["echo '>' *", ["echo '>' a"], ["echo b >a"]],
];

test.each(PATTERNS)("a deny of %j goes by what a command does", (command, stopped, left) => {
  const isStopped = (given) => verdict([{ decision: "deny", command }], bash(given)) === "deny";
  expect([...stopped, ...left].filter(isStopped)).toEqual(stopped);
});
