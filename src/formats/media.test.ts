import { convertHistory } from "../index";

const data = "iVBOR+w/0KGg";
const url = `data:image/png;base64,${data}`;
const prompt = (block) => [{ role: "user", content: [block] }];
const image = { type: "image", source: { type: "base64", media_type: "image/png", data } };
const asAnthropic = (history, format) => convertHistory(history, { format, to: "anthropic" });

test.each([
  ["openai-chat", prompt({ type: "image_url", image_url: url })],
  ["ai-sdk", prompt({ type: "image", image: url })],
  ["ai-sdk", prompt({ type: "image", image: data, mediaType: "image/png" })],
  ["ai-sdk", prompt({ type: "file", data: { type: "data", data }, mediaType: "image/png" })],
  ["gemini", [{ role: "user", parts: [{ inline_data: { mime_type: "image/png", data: "iVBOR-w_0KGg" } }] }]],
])("%s gives the image in %j", (format, history) => {
  expect(JSON.stringify(asAnthropic(history, format).history)).toContain(JSON.stringify(image));
});

test.each([
  ["openai-responses", prompt({ type: "input_image", file_id: "file-1" })],
  ["bedrock", prompt({ image: { format: "png", source: { s3Location: { uri: "s3://b/a.png" } } } })],
  ["gemini", [{ role: "user", parts: [{ fileData: { mimeType: "image/png", fileUri: "gs://b/a.png" } }] }]],
])("an image that only the provider of %s can fetch is reported", (format, [message]) => {
  const words = format === "openai-responses" ? { type: "input_text", text: "See." } : { text: "See." };
  (message.content ?? message.parts).push(words);
  expect(asAnthropic([message], format).leftOut).toEqual({ "unreadable attachment": 1 });
});

test.each(["openai-chat", "openai-responses", "gemini", "bedrock", "ai-sdk", "ai-sdk-ui", "codex", "pi"])(
  "the images of a prompt and of a result come back from %s",
  (to) => {
    const messages = [
      ...prompt(image),
      { role: "assistant", content: [{ type: "tool_use", id: "a", name: "screenshot", input: {} }] },
      ...prompt({ type: "tool_result", tool_use_id: "a", content: [{ type: "text", text: "Taken." }, image] }),
    ];
    const { history, leftOut } = asAnthropic(convertHistory(messages, { to }).history, to);
    expect(JSON.stringify(history).split(JSON.stringify(image))).toHaveLength(3);
    expect(leftOut).not.toHaveProperty("unreadable attachment");
  },
);
