const { pairer, ...plugin } = require("./PAIR-8.ignores-sessions");

module.exports = { ...plugin, pairer: { ...pairer, profiles: [] } };
