import { isRecord, type JsonObject } from "../json/record";
import { withList, type ListPath } from "./body-list";
import { pathText, storedAt, type Path } from "./entry-parts";
import { storedBody, type StoredHistory } from "./stored-history";

/** A history, and then those of the subagents that its document holds, at any depth. */
export function withEmbedded(stored: StoredHistory): StoredHistory[] {
  const { format, body, source, formats, target, mend } = stored;
  if (!body || !format.embedded || format.bodyField === undefined) return [stored];
  const field = format.bodyField;
  const origin = { source, formats, target, mend, forced: format };
  const inner = format.embedded(body).flatMap((subagent) => {
    const held = storedAt(body, subagent.path);
    if (!isRecord(held)) return [];
    const path = [...(stored.subagent?.path ?? []), ...subagent.path];
    const history = storedBody(held, [field], origin, pathText([...path, field]).slice(1));
    return withEmbedded({ ...history, subagent: { ...subagent, path } });
  });
  return [stored, ...inner];
}

/** A copy of a document, in which one of its histories has the entries that a repair gave. */
export function withMended(document: JsonObject, field: ListPath, stored: StoredHistory, list: unknown[]): JsonObject {
  const { format, subagent } = stored;
  const mend = (body: JsonObject) => format.withEntries?.(body, list) ?? withList(body, field, list);
  return changedAt(document, subagent?.path ?? [], mend) as JsonObject;
}

function changedAt(value: unknown, [key, ...rest]: Path, change: (body: JsonObject) => JsonObject): unknown {
  if (key === undefined) return change(value as JsonObject);
  if (Array.isArray(value)) return value.map((item, index) => (index === key ? changedAt(item, rest, change) : item));
  return { ...(value as JsonObject), [key]: changedAt((value as JsonObject)[key], rest, change) };
}
