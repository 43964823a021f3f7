import { runConformance } from "../index";

jest.setTimeout(60_000);

async function statusesOn(output, differences) {
  const pack = {
    apiVersion: 1,
    kind: "mapping",
    name: "quiet",
    host: "quiet",
    shell: { tool: "run", argument: "command" },
    tools: [
      { claude: "Bash", host: "run", differences },
      { claude: "Read", host: "run", viaShell: true },
    ],
  };
  const host = () => ({ listTools: () => [{ name: "run" }], call: () => ({ content: output, isError: false }) });
  const { results } = await runConformance(pack as never, { host, only: ["bash-nonzero", "read-missing"] });
  return results.map(({ status, message }) => (status === "failed" ? message : status));
}

test("a lost exit code is declared once, on Bash, for the fallbacks too", async () => {
  const advice = expect.stringContaining('declare "exit-code" in the differences of Bash');
  expect(await statusesOn("boom", undefined)).toEqual([advice, advice]);
  expect(await statusesOn("boom", { "exit-code": "It is lost." })).toEqual(["skipped", "skipped"]);
});

test("a lost exit code does not excuse lost output", async () => {
  const [bash] = await statusesOn("", { "exit-code": "It is lost." });
  expect(bash).toContain('the output lacks "boom"');
});
