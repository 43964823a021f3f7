import { KINDS } from "../../container/kinds";
import type { PlainFunctions } from "../../container/plain-functions";
import type { Plugin } from "../../container/plugin";
import { assertProvider } from "../../container/provider-shape";
import { own } from "../../json/record";
import { ruleError } from "../../json/rule-error";
import { MESSAGE_APIS } from "../laws/repair/message-apis";
import { SUBJECTS } from "../spec";
import type { Declared } from "./protocol";

const PLAIN_KINDS = Object.keys(SUBJECTS).filter((kind) => !(kind in KINDS));
const FORMATS = Object.keys(MESSAGE_APIS);

/** A plugin's plain functions, checked, each with what it declares. */
export function plainFunctionsOf(plugin: Plugin): { provider: PlainFunctions; declared: Declared }[] {
  return (plugin.plainFunctions ?? []).map((provider, index) => {
    const place = { source: plugin.name, pointer: `/plainFunctions/${index}` };
    const expectOneOf = (field: string, choices: unknown[]) => {
      if (!choices.includes(own(provider, field)))
        throw ruleError({ ...place, pointer: `${place.pointer}/${field}` }, `must be one of: ${choices.join(", ")}`);
    };
    expectOneOf("kind", PLAIN_KINDS);
    const { kind, name = plugin.name, format, profiles } = provider;
    if (kind === "repair") expectOneOf("format", FORMATS);
    assertProvider({ methods: Object.keys(SUBJECTS[kind].operations) }, provider, place);
    return { provider, declared: { name, kind, format, profiles } };
  });
}
