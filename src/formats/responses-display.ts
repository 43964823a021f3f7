import type { Entry } from "../conversation/entry";
import type { JsonObject } from "../json/record";
import { readItem } from "./responses-reading";

/** How a timeline shows an item that is only a note, whose part would show as raw JSON. */
export function displayItem(item: JsonObject): Entry | undefined {
  if (readItem(item)?.parts[0]?.type !== "note") return undefined;
  const subtype = "output" in item ? "output" : item.type;
  return { type: "system", subtype, content: item.output ?? item.name ?? item.id ?? "" };
}
