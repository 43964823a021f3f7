module.exports = require("./mutate")(
  "mapping",
  'pages !== undefined && "pages is ignored",\n    ],',
  '],\n    ignored: { toHost: ["pages"] },',
);
