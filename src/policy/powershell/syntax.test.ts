import { parsePowerShell, scriptForPowerShell } from "./syntax";

const twinsOf = ({ commands }) => commands.map(({ words }) => words.map(({ value }) => value).join("|"));

test.each([
  ["a b; c && d || e\r\nf & g", ["a|b", "c", "d", "e", "f", "g"]],
  ["a <# b\n c #> d # e\nf", ["a|d", "f"]],
  ["a b`\r\n  c `\n d", ["a|b|c|d"]],
  ["a 'b''c' \"d\"\"e\" f`;g h'i j'k", ["a|b'c|d\"e|f;g|hi jk"]],
  ["a 'b'c", ["a|b|c"]],
  ["a \u2018b c\u2019 \u201cd e\u201d \u2013f g\u2013h", ["a|b c|d e|-f|g\u2013h"]],
  ['a @\' \r\n$b\r\n\'@ @"\nc ""d\n"@', ['a|$b|c ""d']],
  ["a $true $FALSE $null", ["a|$true|$FALSE|$null"]],
  ["a b,  c", ["a|b|c"]],
  ["& a b\\c 2>&1 *>$NULL", ["a|b/c"]],
  ["Microsoft.PowerShell.Management\\Remove-Item a", ["rm|a"]],
  ...["-r", "-RECURSE", "-rf", "-fr", "/S", "--recursive", "-Recurse:$true"].map((option) => [
    `del ${option} a`,
    ["rm|-r|a"],
  ]),
  ...["-Force", "/q", "/F"].map((option) => [`del ${option} a`, ["rm|-f|a"]]),
  ["del a/s /sa a/q /qa a-b -1 -WhatIf b", ["rm|a/s|/sa|a/q|/qa|a-b|-1|b"]],
  ...["Path", "LiteralPath", "FilePath", "PSPath", "LP"].map((name) => [`copy b -${name} a`, ["cp|a|b"]]),
  ["copy -DestinationPath b a", ["cp|a|b"]],
  ["copy -Destination:b a", ["cp|a|b"]],
  ["copy a,b c", ["cp|a|b|c"]],
  ["ren -NewName b a", ["mv|a|b"]],
  ["gc -Path -a", ["cat|-a"]],
  ["ni -Name a", ["touch|a"]],
  ["sls -Path a b", ["grep|b|a"]],
  ["iwr -OutFile a\\b -InFile c d", ["curl|-o|a/b|-T|c|d"]],
  ..."Value Encoding Filter Include Exclude ItemType Type TotalCount Head Tail First Last Depth Context Delimiter InputObject Method Headers Body ErrorAction EA"
    .split(" ")
    .map((name) => [`gc -${name} b a`, ["cat|a"]]),
  ["a | del", ["a", "xargs|rm"]],
  ["a | del b", ["a", "rm|b"]],
  ["a | ls", ["a", "ls"]],
  ["del", ["rm"]],
  ["echo -a b; select c", ["echo|-a|b", "select-object|c"]],
])("%j is read in full", (source: string, twins) => {
  const script = parsePowerShell(source);
  expect(twinsOf(script)).toEqual(twins);
  expect(script).toMatchObject({ isKnown: true, files: [] });
});

test.each([
  ...[
    "$a = b",
    "$a=b",
    "$env:A.c += b",
    "[int[]]$a = b",
    "key = b",
    "$a in b",
    "return b",
    "THROW b",
    ". b",
    "$a = $c = b",
  ].map((source) => [source, ["b"]]),
  ["a (b) $(c) @(d) {e} @{f} g", ["b", "c", "d", "e", "f", "a|$_|$_|$_|$_|$_|g"]],
  ['a "(b) $(c)"', ["c", "a|(b) $_"]],
  ['a @"\n$(b)\n"@', ["b", "a|$_"]],
  ["a ${b c} $trueish", ["a|${b c}|$trueish"]],
  ["gc $HOME\\a ${b} $env:home $HOMES a$HOME", ["cat|~/a|${b}|~|$HOMES|a$HOME"]],
  ["a @b", ["a|@b"]],
  ['a "b', ["a|b"]],
  ["a ) b", ["a", "b"]],
  ["iex 'a b'", ["a|b", "sh"]],
  ["a | iex", ["a", "sh"]],
  ["start -Args b,c a", ["a|b|c", "start-process"]],
])("%j works something out as it runs", (source: string, twins) => {
  const script = parsePowerShell(source);
  expect(twinsOf(script)).toEqual(twins);
  expect(script.isKnown).toBe(false);
});

test.each(["a > b", "a>b", "a >> b", "a 2> b", "a *>>b"])("%j edits a file", (source) => {
  const script = parsePowerShell(source);
  expect(twinsOf(script)).toEqual(["a"]);
  expect(script.files).toMatchObject([{ access: "edit", word: { value: "b" } }]);
});

test("a pipeline keeps its stages, and each command its spellings", () => {
  const { pipelines, commands } = parsePowerShell("a; GI 'b*',c \n | d");
  expect(pipelines.map((stages) => stages.map((stage) => twinsOf({ commands: stage })))).toEqual([
    [["stat|b*|c"], ["d"]],
  ]);
  expect(commands.map(({ isFed }) => isFed)).toEqual([false, false, true]);
  expect(commands[1]).toMatchObject({
    written: "GI 'b*',c",
    aliases: ["get-item 'b*',c", "gi 'b*',c"],
    assignments: [],
    stdin: [],
  });
  expect(commands[1].words.map(({ isGlob }) => isGlob)).toEqual([false, true, false]);
});

test("groups are followed 31 deep, however many stand side by side", () => {
  const nested = (depth) => parsePowerShell(`${"(".repeat(depth)}a${")".repeat(depth)}`);
  expect(nested(31).isCutShort).toBeUndefined();
  expect(nested(32)).toMatchObject({ isCutShort: true, isKnown: false });
  expect(parsePowerShell("(a);".repeat(40)).isCutShort).toBeUndefined();
});

test.each([
  ...[
    "pwsh -c",
    "pwsh -Command",
    "pwsh --command",
    "PowerShell -NoLogo -com",
    "cmd /C",
    "cmd /k",
    "cmd //c",
    "powershell",
  ].map((start) => [`${start} a b`, "a b"]),
  ...["-e", "-EC", "-EncodedCommand"].map((option) => [`pwsh -NoLogo ${option} YQA=`, "a"]),
  ...[
    "pwsh a",
    "powershell -File a",
    "powershell",
    "sh -c a",
    "pwsh -e !",
    "pwsh -ex YQA=",
    "pwsh a-e YQA=",
    "pwsh -config a",
    "pwsh a/c b",
  ].map((command) => [command, undefined]),
])("the script of %j is %j", (command, script) => {
  const words = command.split(" ").map((value) => ({ text: value, value, isDynamic: false, isGlob: false }));
  expect(scriptForPowerShell(words[0].value, words)).toBe(script);
});
