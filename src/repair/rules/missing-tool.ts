import { nameOf, type Rule } from "../rule";

export const rule: Rule = {
  id: "missing-tool",
  severity: "error",
  docs: ["A result has a `tool_reference` to a tool that the request lacks", "Takes that reference out"],
  find(history) {
    const { tools } = history.request;
    if (!tools) return [];
    return history.flawed.flatMap((result) => {
      if (result.edit?.withoutTools || result.edit?.label) return [];
      const missing = result.flaws!.toolReferences?.filter((name) => !tools.includes(name)) ?? [];
      if (missing.length === 0) return [];
      return {
        at: result,
        message: `the result of ${nameOf(result)} refers to ${missing.join(", ")}, which the request's tools lack`,
        mend() {
          history.edit(result, { withoutTools: missing });
          return missing.length === 1 ? "took that reference out" : "took those references out";
        },
      };
    });
  },
};
