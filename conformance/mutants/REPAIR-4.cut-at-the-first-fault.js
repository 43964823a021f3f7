module.exports = require("./mutate")(
  "repair-chat",
  "    close();\n    const",
  "    if (open.size > 0) break;\n    const",
);
