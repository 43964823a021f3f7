import { parseArgs } from "node:util";

const OPTIONS = {
  print: { type: "boolean", short: "p" },
  mode: { type: "string" },
  provider: { type: "string" },
  model: { type: "string" },
  "list-models": { type: "boolean" },
} as const;

/**
 * Whether a pi with these arguments may list or choose a provider's models. pi settles its model, and fills its picker,
 * from what is registered as it starts. Only a headless run that names another provider's model has no use for them.
 */
export function mayNeedModels(provider: string, args: string[]): boolean {
  const { values } = parseArgs({ args, options: OPTIONS, strict: false });
  const isHeadless = values.mode === "json" || (values.print === true && values.mode !== "rpc");
  if (!isHeadless || values["list-models"] || typeof values.model !== "string") return true;
  const named = values.provider ?? /^([^/]+)\//.exec(values.model)?.[1];
  return typeof named !== "string" || named.toLowerCase() === provider;
}
