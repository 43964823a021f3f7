import { namesOf, objectsIn, type ModelApi } from "./model-api";

/** Google's Gemini API. */
export const GEMINI: ModelApi = {
  turnPath: /:(streamG|g)enerateContent$/,
  answerOther: (path) => (path.endsWith(":countTokens") ? { totalTokens: 1 } : undefined),
  toolsIn: (request) => namesOf(objectsIn(request, "tools").flatMap((tool) => objectsIn(tool, "functionDeclarations"))),
  resultsIn: (request) =>
    objectsIn(request, "contents")
      .flatMap((content) => objectsIn(content, "parts"))
      .filter((part) => part.functionResponse)
      .map((part) => JSON.stringify(part)),
  text: (text) => ({ text }),
  call: (id, { name, input }) => ({ functionCall: { id, name, args: input } }),
  reply(parts, _request, path) {
    const data = {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    };
    return path.endsWith(":streamGenerateContent") ? { events: [{ data }] } : { json: data };
  },
};
