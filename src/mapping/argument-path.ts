import { isRecord, own, setOwn, type JsonObject } from "../json/record";

/** A call's arguments by path: `name`, `outer.name`, `list[0]` or `list[].name`. */
export type FlatArguments = Map<string, unknown>;

/** The top-level argument that a path starts in. */
export function headOf(path: string): string {
  const end = path.search(/\[\d*\]|\./);
  return end < 0 ? path : path.slice(0, end);
}

/**
 * Opens up the objects and lists that the paths reach into. Each item of such a list gives its own set of arguments:
 * that is how one call becomes many. A list of anything but objects stays closed, unless a path names its first item.
 */
export function flatten(input: FlatArguments, paths: readonly string[]): FlatArguments[] {
  const reaches = (prefix: string) => paths.some((path) => path.startsWith(prefix));
  for (const [name, value] of input) {
    if (Array.isArray(value) && paths.includes(`${name}[0]`)) {
      const items = value.map((item: unknown, index) => [`${name}[${index}]`, item] as const);
      return flatten(new Map([...[...input].filter(([key]) => key !== name), ...items]), paths);
    }
    const isList = Array.isArray(value) && value.every(isRecord) && reaches(`${name}[].`);
    if (!isList && !(isRecord(value) && reaches(`${name}.`))) continue;
    const others = [...input].filter(([key]) => key !== name);
    const prefix = isList ? `${name}[].` : `${name}.`;
    return ((isList ? value : [value]) as JsonObject[]).flatMap((item) => {
      const fields = Object.entries(item).map(([key, field]) => [prefix + key, field] as const);
      return flatten(new Map([...others, ...fields]), paths);
    });
  }
  return [input];
}

/** Builds the objects and one-item lists that the paths name. */
export function unflatten(flat: Iterable<readonly [string, unknown]>): JsonObject {
  const root: JsonObject = {};
  for (const [path, value] of flat) {
    const steps = path.split(".");
    const last = steps.pop()!;
    let target = root;
    for (const step of steps) {
      const isList = step.endsWith("[]");
      const key = isList ? step.slice(0, -2) : step;
      const held = isList ? own(own(target, key), "0") : own(target, key);
      const inner = isRecord(held) ? { ...held } : {};
      setOwn(target, key, isList ? [inner] : inner);
      target = inner;
    }
    const [, list, position] = /^(.+)\[(\d)\]$/.exec(last) ?? [];
    if (list !== undefined) setOwn(target, list, Object.assign([], own(target, list), { [position!]: value }));
    else if (last.endsWith("[]")) setOwn(target, last.slice(0, -2), [value]);
    else setOwn(target, last, value);
  }
  return root;
}
