import type { Path } from "../../history/entry-parts";
import type { CallPart, HistoryPart, Media, ResultPart } from "../../history/entry-reading";
import { memoizeByWord } from "../../history/memoize-by-word";
import { stringifyExactly } from "../../json/exact-numbers";
import { isRecord, type JsonObject } from "../../json/record";
import { mediaFrom, withMedia } from "../media";
import { textOrEmpty } from "../stored-fields";
import { objectIn, valueOf } from "./part-fields";

/** Code and its result name no tool. This is the name by which a request turns the tool on. */
const CODE_EXECUTION = "code_execution";

/** What other APIs call an id or a payload. Since Gemini's own are optional, these would pass for a call that has none. */
const FOREIGN_KEY = /^(arguments|input|parameters|params|output|result|content|(tool_?)?(call|use)_?id)$/i;
const isForeignKey = memoizeByWord((key) => FOREIGN_KEY.test(key));

/** One of a content's `parts`. A call or a result that can't be read is `other`, for which the history is refused. */
export function readPart(part: unknown, role: "user" | "assistant", path: Path): HistoryPart {
  // The SDKs take a bare string for a part.
  if (typeof part === "string") return { type: "text", path, text: part };
  if (!isRecord(part)) return { type: "other", path };
  // Most parts are only words, and this spares them the search for every other field in both its spellings.
  if (typeof part.text === "string" && Object.keys(part).length === 1) return { type: "text", path, text: part.text };
  const signed = Boolean(valueOf(part, "thoughtSignature"));

  const call = objectIn(part, "functionCall");
  if (call && role === "assistant" && isOwnSpelling(call)) {
    const read = callAt(path, call.id, call.name, call.args ?? {});
    read.signed = signed;
    return read;
  }
  const response = objectIn(part, "functionResponse");
  if (response && isOwnSpelling(response)) return readResponse(response, path);
  if (call || response) return { type: "other", path };

  const served = role === "assistant" ? readServerPart(part, path) : undefined;
  if (served) return served;
  if (valueOf(part, "inlineData") || valueOf(part, "fileData")) return { type: "media", path, media: mediaIn(part) };
  if (part.thought === true) return { type: "thinking", path, text: textOrEmpty(part.text), signed };
  return typeof part.text === "string" ? { type: "text", path, text: part.text } : { type: "other", path };
}

/** A file that was uploaded is for Google alone to fetch, so only one on the open web is given. */
function mediaIn(part: unknown): Media | undefined {
  const file = isRecord(part) ? (objectIn(part, "inlineData") ?? objectIn(part, "fileData")) : undefined;
  const media = file && mediaFrom(file.data ?? file.fileUri ?? file.file_uri, file.mimeType ?? file.mime_type);
  if (media?.url !== undefined) return /^(gs:|https:\/\/generativelanguage\.)/.test(media.url) ? undefined : media;
  // The Python SDK stores bytes in the URL-safe alphabet, which other APIs reject.
  return media && { ...media, data: media.data!.replaceAll("-", "+").replaceAll("_", "/") };
}

function isOwnSpelling(fields: JsonObject): boolean {
  return !Object.keys(fields).some(isForeignKey);
}

function callAt(path: Path, id: unknown, name: unknown, input: unknown): CallPart {
  return { type: "call", path, id: textOrEmpty(id), name: textOrEmpty(name), input, pairsByName: true };
}

function resultAt(path: Path, id: unknown, name: unknown, content: unknown): ResultPart {
  return { type: "result", path, id: textOrEmpty(id), name: textOrEmpty(name), content };
}

function readResponse({ id, name, response, parts }: JsonObject, path: Path): ResultPart {
  // The API's reference asks for a failure's details under `error`.
  const isError = isRecord(response) && Boolean(response.error);
  // A response with neither key may say anything.
  const isKnown = isError || (isRecord(response) && "output" in response);
  const ending: Pick<ResultPart, "isError"> = isKnown ? { isError } : {};
  const key = soleTextKey(response);
  const said = key ? (response as JsonObject)[key] : response;
  if (!Array.isArray(parts) || parts.length === 0) return Object.assign(resultAt(path, id, name, said), ending);
  const text = typeof said === "string" ? said : stringifyExactly(said ?? {});
  const result = { ...resultAt(path, id, name, [{ response }, ...parts]), attachments: parts, text, ...ending };
  return withMedia(result, parts, mediaIn);
}

/** The key of a response that is nothing but text under `output` or `error`. That text is then the result's content. */
export function soleTextKey(response: unknown): string | undefined {
  if (!isRecord(response) || Object.keys(response).length !== 1) return undefined;
  return ["output", "error"].find((key) => typeof response[key] === "string");
}

/** Code execution, and the other tools that Google runs, such as search. */
function readServerPart(part: JsonObject, path: Path): HistoryPart | undefined {
  const code = objectIn(part, "executableCode");
  if (code) {
    const { id, ...input } = code;
    return { ...callAt(path, id, CODE_EXECUTION, input), server: true };
  }
  const run = objectIn(part, "codeExecutionResult");
  if (run) {
    const isError = run.outcome === "OUTCOME_FAILED" || run.outcome === "OUTCOME_DEADLINE_EXCEEDED";
    const isKnown = isError || run.outcome === "OUTCOME_OK";
    return { ...resultAt(path, run.id, CODE_EXECUTION, run.output), ...(isKnown && { isError }), server: true };
  }
  const call = objectIn(part, "toolCall");
  if (call) return { ...callAt(path, call.id, valueOf(call, "toolType"), call.args ?? {}), server: true };
  const answer = objectIn(part, "toolResponse");
  return answer && { ...resultAt(path, answer.id, valueOf(answer, "toolType"), answer.response), server: true };
}
