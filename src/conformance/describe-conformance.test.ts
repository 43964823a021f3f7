import { describeConformance } from "./index";

describeConformance("./plugins/toolpact-pi-fetch");

test("a faulty plugin object gets one test a case, and the right ones fail", async () => {
  const tests = new Map();
  const framework = { describe: (_, body) => body(), it: (name, body) => tests.set(name, body) };
  describeConformance(require("../../conformance/mutants/PAIR-3.failure-as-success.js"), {
    framework,
    only: ["S1", "S3"],
  });
  const [first, third] = tests.values();
  expect(tests.size).toBe(2);
  await first();
  await expect(third()).rejects.toThrow('at /0/status: expected "failure", got "success"');
});
