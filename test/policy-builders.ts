import { compilePolicy } from "../src/policy/policy-engine";

export const packOf = (rules, more = {}) => ({ apiVersion: 1, kind: "policy", name: "p", rules, ...more }) as never;

export const policyOf = (rules, more = {}) => compilePolicy(packOf(rules, more), "p.json");

/** A request from the folder `/p`. */
export const request = (tool_name, input, more = {}) => ({ tool_name, input, cwd: "/p", ...more });

export const bash = (command, more = {}) => request("Bash", { command }, more);

/** The behavior that the rules decide on, or "none". */
export const verdict = (rules, asked, more = {}) => policyOf(rules, more).decide(asked)?.behavior ?? "none";
