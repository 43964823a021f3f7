import type { ControlPolicy } from "../policy/control-policy";
import type { Toolpact } from "./create-toolpact";
import { CONTROL_POLICY } from "./tokens";

/** What the policies of an instance say of their own rules, such as that one can never decide. */
export function policyWarnings({ container }: Toolpact): string[] {
  return container.resolveAll<ControlPolicy>(CONTROL_POLICY).flatMap(({ warnings = [] }) => warnings);
}
