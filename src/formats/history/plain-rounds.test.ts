import fc from "fast-check";
import { BUILDERS } from "../../../test/history-builders";
import { mostlyValid } from "../../../test/history-generators";
import { checkHistory, repairHistory } from "../../index";
import { formatNamed } from "../detect";
import { screen } from "./plain-rounds";

const bare = (format, messages) =>
  BUILDERS[format](messages).flatMap((entry) => entry.message ?? (entry.role ? entry : []));

describe.each(["anthropic", "openai-chat", "pi"])("%s", (format) => {
  test("leaving out the plain rounds changes no finding and no repair", () => {
    let [total, kept] = [0, 0];
    fc.assert(
      fc.property(mostlyValid, (abstract) => {
        const messages = bare(format, abstract);
        // An entry that is no message is passed over by the rules, and switches the screen off.
        const whole = [...messages, null];
        expect(screen(whole, formatNamed(format))).toBeUndefined();
        expect(checkHistory(messages, { format })).toEqual(checkHistory(whole, { format }));
        const expected = repairHistory(whole, { format });
        expect(repairHistory(messages, { format })).toEqual({ ...expected, messages: expected.messages.slice(0, -1) });
        total += messages.length;
        kept += screen(messages, formatNamed(format)).indexes.length;
      }),
      { seed: 1, numRuns: Number(process.env.RUNS ?? 300) },
    );
    expect(kept).toBeLessThan(total * 0.9);
  });
});
