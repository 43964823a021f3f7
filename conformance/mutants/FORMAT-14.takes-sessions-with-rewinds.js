module.exports = require("./mutate")(
  "format",
  "traits, recognises, read,",
  'traits, recognises: (entry) => recognises(entry) || "timestamp" in entry, read: (entry) => read(entry) ?? (entry.type === "user" ? { role: "user", parts: [] } : undefined),',
);
