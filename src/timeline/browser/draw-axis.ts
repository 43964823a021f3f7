import { durationText } from "../duration-text";
import type { PageSession } from "../page/page-model";
import { element } from "./dom";

/** The line above a session's rows: its name and time, and the scale of the bars. */
export function drawSessionAxis({ name, start, end }: PageSession, scaleMs: number): HTMLElement {
  if (start === undefined || end === undefined) return drawAxis(name, "no timestamps on its calls", scaleMs);
  return drawAxis(name, `${new Date(start).toLocaleString()}, calls over ${durationText(end - start)}`, scaleMs);
}

/** A heading, and the scale of the bars below it. */
export function drawAxis(name: string, note: string, scaleMs: number): HTMLElement {
  const session = element("span", "session", element("b", "", name), ` ${note}`);
  const axis = element("div", "axis", session);
  if (scaleMs > 0)
    axis.append(element("span", "scale", element("span", "", "0"), element("span", "", durationText(scaleMs))));
  return axis;
}
