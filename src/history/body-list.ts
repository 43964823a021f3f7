import { own, type JsonObject } from "../json/record";

/** The keys that lead from a body to its list, such as `["messages"]`. */
export type ListPath = readonly string[];

/** What a body has at the place of its list. */
export function listIn(body: unknown, path: ListPath): unknown {
  return path.reduce(own, body);
}

/** A copy of a body with another list. */
export function withList(body: JsonObject, [key, ...rest]: ListPath, list: unknown): JsonObject {
  return { ...body, [key!]: rest.length === 0 ? list : withList(body[key!] as JsonObject, rest, list) };
}
