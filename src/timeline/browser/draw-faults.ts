import type { HookFault } from "../model";
import type { PageFinding, PageRow } from "../page/page-model";
import { element, firstOfMany } from "./dom";
import type { Search } from "./search";

const FIRST_FAULTS = 3;

/** What went wrong at a row. It shows while the row is closed, too. */
export function drawFaults({ findings, hookFaults }: PageRow, search: Search): HTMLElement[] {
  const lists: HTMLElement[] = [];
  if (hookFaults) lists.push(element("div", "findings", ...hookFaults.map((fault) => hookFaultOf(fault, search))));
  if (findings) {
    // One message may have thousands of findings, so the hits come first.
    const isHit = ({ text }: PageFinding) => search.hitsIn(text).length > 0;
    const ordered = [...findings.filter(isHit), ...findings.filter((finding) => !isHit(finding))];
    lists.push(firstOfMany("findings", ordered, FIRST_FAULTS, (finding) => findingOf(finding, search)));
  }
  return lists;
}

function hookFaultOf({ name, command, error }: HookFault, search: Search): HTMLElement {
  const fault = element("p", "hook-fault error", element("b", "", "Hook ", ...search.marked(name)));
  if (command) fault.append(" ", element("code", "", ...search.marked(command)));
  fault.append(" ", element("span", "said", ...search.marked(error)));
  return fault;
}

function findingOf({ severity, text, command }: PageFinding, search: Search): HTMLElement {
  const mend =
    command === undefined
      ? element("span", "mend", "No command mends this.")
      : element("span", "mend", "To mend, with the session closed: ", element("code", "", ...search.marked(command)));
  const level = element("b", "", ...search.marked(severity));
  return element("p", `finding ${severity}`, level, " ", ...search.marked(text), mend);
}
