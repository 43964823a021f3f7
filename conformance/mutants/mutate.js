const { readFileSync } = require("node:fs");
const { join } = require("node:path");

/** One of the plugins in sound/, with one piece of its source replaced. */
module.exports = function mutate(base, sound, faulty) {
  const source = readFileSync(join(__dirname, "sound", `${base}.js`), "utf8");
  if (!source.includes(sound)) throw new Error(`sound/${base}.js does not contain ${sound}`);
  const mutant = { exports: {} };
  new Function(
    "module",
    "require",
    source.replace(sound, () => faulty),
  )(mutant, require);
  return { ...mutant.exports, name: `faulty-${base}` };
};
