import { deriveUuid } from "../../conversation/derive-uuid";
import type { Rule } from "../rule";

export const rule: Rule = {
  id: "invalid-item-id",
  severity: "error",
  docs: [
    "An item's own `id`, in the Responses API or a rollout, lacks the prefix of its type or has over 64 characters",
    "Takes the id off, or replaces it where the item needs one. `call_id` stays",
  ],
  // An answer may follow from the provider that made the id, so it doesn't show that the next provider takes it.
  find: (history) =>
    history.flawed
      .filter(({ flaws, edit }) => flaws!.badItemId && edit?.itemId === undefined && !edit?.label)
      .map((part) => {
        const { id, prefix, isRequired } = part.flaws!.badItemId!;
        return {
          at: part,
          message: id.startsWith(prefix)
            ? `the item's id is too long, at ${id.length} characters`
            : `the item's id ${id} does not start with ${prefix}`,
          mend() {
            const itemId = isRequired ? `${prefix || "item"}_${deriveUuid(id).replaceAll("-", "")}` : null;
            history.edit(part, { itemId });
            return itemId === null ? "took the id off" : `changed it to ${itemId}`;
          },
        };
      }),
};
