const LIVE = /production/g;

function decide({ input }) {
  const isLive = typeof input.command === "string" && LIVE.test(input.command);
  return isLive ? { behavior: "ask" } : undefined;
}

module.exports = { apiVersion: 1, name: "faulty-guard", controlPolicies: [{ decide }] };
