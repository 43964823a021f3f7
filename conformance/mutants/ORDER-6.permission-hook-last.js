module.exports = require("./mutate")("lossless", " PermissionRequest: 1,", "");
