// A host-executes policy written from the spec.
function decide(request) {
  if (request.tool_name.startsWith("mcp__")) return { behavior: "allow" };
  return { behavior: "deny", message: "The host runs this tool." };
}

module.exports = { apiVersion: 1, name: "sound-policy", controlPolicies: [{ profiles: ["host-executes"], decide }] };
