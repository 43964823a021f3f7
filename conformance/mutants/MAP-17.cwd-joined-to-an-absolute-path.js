module.exports = require("./mutate")(
  "mapping",
  "function toClaude(call) {",
  `function toClaude(call, context) {
    const { file } = call.input;
    if (call.name === "view" && context?.cwd && typeof file === "string")
      call = { ...call, input: { ...call.input, file: context.cwd + "/" + file } };`,
);
