// What a request to a model's API holds, found with none of toolpact's code.
import { blocksOf, textOf } from "./scripted-api.mjs";

const plainText = (output) => (typeof output === "string" ? output : output.map(({ text }) => text ?? "").join("\n"));

/**
 * For each API, the calls in a request as `{ name, input, turn, output, isError }`. `input` is JSON text or bare text.
 * Calls that the model made at once share their `turn`. `isError` is absent where the API has no such flag.
 */
export const SENT_CALLS = {
  messages({ messages }) {
    const blocks = messages.flatMap(blocksOf);
    return messages.flatMap((message, turn) =>
      blocksOf(message)
        .filter(({ type }) => type === "tool_use")
        .map(({ id, name, input }) => {
          const result = blocks.find((block) => block.tool_use_id === id);
          const output = result && textOf(result);
          return { name, input: JSON.stringify(input), turn, output, isError: Boolean(result?.is_error) };
        }),
    );
  },
  responses({ input: items }) {
    const isOutput = ({ type }) => type?.endsWith("_output");
    return items.flatMap((item, index) => {
      if (!item.type?.endsWith("_call")) return [];
      const result = items.find((other) => isOutput(other) && other.call_id === item.call_id);
      const turn = items.slice(0, index).filter(isOutput).length;
      return { name: item.name, input: item.arguments ?? item.input, turn, output: result && plainText(result.output) };
    });
  },
  gemini({ contents }) {
    const partsOf = (content, field) => content?.parts.flatMap((part) => part[field] ?? []) ?? [];
    return contents.flatMap((content, turn) =>
      partsOf(content, "functionCall").map(({ name, args }, index) => {
        const { response } = partsOf(contents[turn + 1], "functionResponse")[index] ?? {};
        const output = response && Object.values(response).join("\n");
        return { name, input: JSON.stringify(args), turn, output, isError: Boolean(response?.error) };
      }),
    );
  },
};
