module.exports = require("./mutate")("guard", 'new URL(url).hostname === "github.com"', 'url.includes("github.com")');
