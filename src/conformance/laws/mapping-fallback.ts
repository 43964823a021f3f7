import { shown } from "../../json/schema";
import { expectValid } from "../expect";
import type { Law } from "./law";
import { probeLaw } from "./mapping-probes";
import { declaredValidator, type ToolSide } from "./tool-side";

/** The law on the calls that stand in for a tool which is switched off. Few other laws ever reach them. */
export function fallbackLaws(side: ToolSide): Law[] {
  const mayStandIn = side.mapping.tools.some(
    ({ host, schemas }) => host !== side.target && schemas?.host !== undefined,
  );
  if (side.direction === "toClaude" || !mayStandIn) return [];
  const info = side.about("fallback", "MAP-29", `with ${side.target} switched off, any call that it makes is valid`);
  return [
    probeLaw(side, { ...info, since: "1.2" }, async ({ call, context, translate }) => {
      const hostTools = context?.hostTools?.filter((name) => name !== side.target);
      const { calls } = await translate(call, { ...context, hostTools });
      for (const { name, input } of calls.filter((one) => one.name !== side.target)) {
        const schema = side.targetSchema(name);
        if (schema !== undefined)
          expectValid(declaredValidator(schema, name), input, `${name} ${shown(input)} is not valid `);
      }
    }),
  ];
}
