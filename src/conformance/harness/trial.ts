import { own } from "../../json/record";
import { follow, type Path } from "../laws/samples";

/** Conditions of a call that JSON can't carry. A request has them as `trial`, only for a provider that is a `module`. */
export interface Trial {
  /** Leads to a list in the input. The provider is called on that one array each time that it has gained an item. */
  grows?: Path;
  /** What the clock says during the call, in milliseconds since 1970. */
  now?: number;
}

/** Makes a call under the conditions that its input names, and gives the last answer. */
export function underTrial<T>(input: object, call: () => T): T {
  const { grows, now } = (own(input, "trial") ?? {}) as Trial;
  if (grows) {
    const list = follow(input, grows) as unknown[];
    for (const item of list.splice(0)) {
      call();
      list.push(item);
    }
  }
  return now === undefined ? call() : atTime(now, call);
}

function atTime<T>(now: number, call: () => T): T {
  const RealDate = Date;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, values, subclass) => Reflect.construct(target, values.length > 0 ? values : [now], subclass),
    get: (target, key) => (key === "now" ? () => now : Reflect.get(target, key)),
  });
  try {
    return call();
  } finally {
    globalThis.Date = RealDate;
  }
}
