// Each policy is sound by itself, and each undoes the other's rewrite.
function colour(value) {
  return {
    decide({ tool_name, input }) {
      if (tool_name !== "Bash" || !/^ls( --color=\w+)?$/.test(input.command)) return undefined;
      return { behavior: "allow", updatedInput: { ...input, command: `ls --color=${value}` } };
    },
  };
}

module.exports = { apiVersion: 1, name: "colours", controlPolicies: [colour("always"), colour("never")] };
