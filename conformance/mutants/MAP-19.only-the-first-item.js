module.exports = require("./mutate")(
  "mapping",
  "const TOOLS = [",
  'const TOOLS = [{\n  claude: "WebSearch", host: "search",\n  toHost: ({ allowed_domains, ...rest }) => [{ sites: allowed_domains?.slice(0, 1) }, rest],\n  toClaude: ({ sites, ...rest }) => [{ allowed_domains: sites }, rest],\n},',
);
