import { own } from "./record";

/**
 * The value that a pack's field name stands for. Dots lead into objects and lists: `item.changes.0.path`. A field whose
 * own name has a dot comes first, as in the flat attributes of OpenTelemetry.
 */
export function fieldAt(root: unknown, path: string): unknown {
  const whole = own(root, path);
  if (whole !== undefined || !path.includes(".")) return whole;
  return path.split(".").reduce(own, root);
}
