const { reorderer, ...plugin } = require("./sound/display");

module.exports = { ...plugin, name: "faulty-display", reorderer: { reorder: reorderer.reorder } };
