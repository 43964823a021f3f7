// A policy that lets an agent list files without asking. It has a fault.
const policy = {
  decide({ tool_name, input }) {
    if (tool_name === "Bash" && /^ls( |$)/.test(input.command)) {
      return { behavior: "allow" };
    }
  },
};

export default { apiVersion: 1, name: "allow-ls", controlPolicies: [policy] };
