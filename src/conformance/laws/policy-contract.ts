import { isRecord } from "../../json/record";
import { shown } from "../../json/schema";
import { expectThat } from "../expect";
import type { Declared } from "../harness/protocol";
import type { Ask } from "../case";
import { behaviorOf, isStop, type Probe } from "./everyday-requests";
import { lawOver, type Law } from "./law";

const FIELDS = ["behavior", "message", "updatedInput", "rule"];

/** The laws that find a policy in code which has misread what it is given, or what it must give. */
export function contractLaws(probes: readonly Probe[], { profiles = [] }: Declared): Law[] {
  async function someGets(isWanted: (behavior: string) => boolean, ask: Ask): Promise<boolean> {
    for (const request of probes) if (isWanted(await behaviorOf(request, ask))) return true;
    return false;
  }

  return [
    lawOver(
      probes.map((request) => ({ request })),
      {
        id: "law/policy/fields",
        description: "a decision has no field that would be ignored",
        requirements: ["POLICY-15"],
        async check(input, ask) {
          const decision = await ask("decide", input);
          const stray = Object.keys(isRecord(decision) ? decision : {}).find((field) => !FIELDS.includes(field));
          expectThat(
            !stray,
            () => `"${stray}" in ${shown(decision)} is ignored. A decision has: ${FIELDS.join(", ")}.`,
          );
        },
      },
    ),
    lawOver([{}], {
      id: "law/policy/some-opinion",
      description: "some request gets an opinion",
      requirements: ["POLICY-15"],
      async check(_, ask) {
        expectThat(
          await someGets((behavior) => behavior !== "no opinion", ask),
          () => "no request got an opinion, so none of its rules was checked. Add an example that sets each off.",
        );
      },
    }),
    lawOver([{ request: { tool_name: "unheard-of_tool", input: {}, isOtherName: true } }], {
      id: "law/policy/other-name",
      description: "a call's other name gets no default deny or ask",
      requirements: ["POLICY-15"],
      async check({ request }, ask) {
        // That profile prescribes an answer for every name.
        if (profiles.includes("host-executes")) return;
        const behavior = await behaviorOf(request, ask);
        expectThat(
          !isStop(behavior) || !(await someGets((one) => !isStop(one), ask)),
          () =>
            `a name that it does not know gets ${behavior} though isOtherName is set, which stops calls that it allows`,
        );
      },
    }),
  ];
}
