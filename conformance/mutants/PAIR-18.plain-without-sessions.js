const { pairer, ...plugin } = require("./PAIR-8.ignores-sessions");

const pair = (events) => pairer.pair(events).map((one) => ({ ...one, closed_by: null }));
module.exports = { ...plugin, pairer: { pair } };
