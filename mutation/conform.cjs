// Runs the conformance suite on the packs of one engine, and stops at the first failure.
const { readdirSync } = require("node:fs");
const { describeConformance } = require("../dist/conformance");

const kind = { mapping: "mapping", policy: "policy", pairing: "pairer", ordering: "reorderer" }[process.argv[2]];
const packs = ["conformance/mutants/sound", "plugins"]
  .flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => file.endsWith(".json"))
      .map((file) => require(`../${folder}/${file}`)),
  )
  .filter((pack) => pack.kind === kind);

(async () => {
  for (const pack of packs) {
    const tests = [];
    const framework = { describe: (_, body) => body(), it: (_, body) => tests.push(body) };
    const fixtures = pack.profiles?.includes("decisions") ? ["conformance/mutants/fixtures"] : [];
    describeConformance(pack, { framework, fixtures });
    for (const test of tests) await test();
  }
})();
