// Runs the built suite once for each `[file, options]` on stdin, and prints the results that are not passes.
// Tests use it for long series of runs, since the laws are several times slower in jest's module sandbox.
const { readFileSync } = require("node:fs");
const { runConformance } = require("../dist/conformance");

async function judge([file, options]) {
  try {
    // A long input that runs out of time is skipped, which on a busy machine would let a mutant through.
    const { results } = await runConformance([require(file)], { timeout: Infinity, ...options });
    return results.filter(({ status }) => status !== "passed" && status !== "skipped");
  } catch (error) {
    return [{ status: "error", message: error.message }];
  }
}

async function main() {
  const verdicts = [];
  for (const run of JSON.parse(readFileSync(0, "utf8"))) verdicts.push(await judge(run));
  process.stdout.write(JSON.stringify(verdicts));
}

void main();
