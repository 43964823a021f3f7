import { sameJson } from "../../json/difference";
import { obtain } from "../../json/record";
import { compileAt } from "../../json/rule-error";
import { compileSchema, type JsonSchema, type Validator } from "../../json/schema";
import type { RuleCondition, RuleInPack } from "./condition";

const validators = new WeakMap<RuleInPack, Validator>();

/** A schema for the arguments. It is compiled when a call first needs it, or when the rule is checked for slips. */
export const inputCondition: RuleCondition = {
  field: "input",
  compile:
    (rule) =>
    ({ input }, { command }) => {
      if (validatorOf(rule)(input)) return true;
      // A deny or an ask that looks for `rm` in the text must hold for `Remove-Item` too.
      const twin = rule.isAllow ? undefined : command?.posixTwin;
      return twin !== undefined && validatorOf(rule)({ ...input, command: twin });
    },
  patterns: () => [],
  covers: (wide, narrow) => sameJson(wide.input, narrow.input),
  slips(rule) {
    // This throws if the schema is not usable.
    validatorOf(rule);
    return [];
  },
};

function validatorOf(rule: RuleInPack): Validator {
  const place = { ...rule.place, pointer: `${rule.place.pointer}/input` };
  return obtain(validators, rule, () => compileAt(place, () => compileInput(rule.written.input!)));
}

/** The build compiles the schemas of the built-in packs, since ajv takes longer to load than all the rest of a hook. */
function compileInput(schema: JsonSchema): Validator {
  const precompiled = require("#validators/rule-inputs") as ReadonlyMap<string, Validator>;
  return precompiled.get(JSON.stringify(schema)) ?? compileSchema(schema, true);
}
