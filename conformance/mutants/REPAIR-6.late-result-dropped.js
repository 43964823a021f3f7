module.exports = require("./mutate")("repair-chat", "profiles: []", 'profiles: ["lossless"]');
