module.exports = require("./mutate")(
  "guard",
  "parts.some(isPush)",
  "parts.some(isPush) && new Date().getUTCDay() === 5",
);
