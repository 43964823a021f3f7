const sound = require("./sound/pairer");

const cache = new WeakMap();

function pair(events) {
  if (!cache.has(events)) cache.set(events, sound.pairer.pair(events));
  return cache.get(events);
}

module.exports = { ...sound, name: "faulty-pairer", pairer: { ...sound.pairer, pair } };
