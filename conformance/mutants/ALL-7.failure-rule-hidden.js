const pack = require("../../plugins/hook-events.json");

const tooLate = { event: "PostToolUse", when: { "tool_response.is_error": true }, status: "failure" };
module.exports = { ...pack, name: "faulty-pack", ends: [...pack.ends, tooLate] };
