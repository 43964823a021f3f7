import { mayNeedModels } from "./needs-models";

test.each([
  ["-p go --provider other --model m", false],
  ["--mode json --model other/m go", false],
  ["-e ./toolpact --model other/m --print go", false],
  ["-p go --provider toolpact --model sonnet", true],
  ["-p go --model Toolpact/sonnet", true],
  ["-p go --model sonnet", true],
  ["-p go --provider other", true],
  ["-p go", true],
  ["--model other/m", true],
  ["-p --mode rpc --model other/m", true],
  ["-p --model other/m --list-models", true],
])("pi %s may need the models: %s", (line, expected) => {
  expect(mayNeedModels("toolpact", line.split(" "))).toBe(expected);
});
