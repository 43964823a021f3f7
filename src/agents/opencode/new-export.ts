import { urlOf } from "../../formats/media";
import type { AnsweredCall, Conversation, ConversationMessage, NewHistory } from "../../history/conversation";
import type { Media } from "../../history/entry-reading";
import type { JsonObject } from "../../json/record";
import { withCall, withResult } from "./tool-parts";

/** The release whose schema this is. */
const VERSION = "1.19.5";
const AGENT = "build";
/** Every message must name a model, and none of OpenCode's wrote these. */
const NO_MODEL = { providerID: "toolpact", modelID: "converted" };
const ID_TICKS_PER_MS = 4096n;
/** The ids start this far back, so that even millions of them sort before those that OpenCode makes next. */
const ID_HEAD_START_MS = 10_000;

/** An id in OpenCode's form: 48 bits that sort by time, and 14 characters that set this session apart. */
function idOf(prefix: string, ticks: bigint, uuid: string): string {
  return `${prefix}_${BigInt.asUintN(48, ticks).toString(16).padStart(12, "0")}${uuid.replaceAll("-", "").slice(-14)}`;
}

function modelOf(name: string | undefined): JsonObject {
  const [providerID, ...rest] = name?.split("/") ?? [];
  return rest.length > 0 ? { providerID, modelID: rest.join("/") } : NO_MODEL;
}

/** A conversation as the file that `opencode import` takes. */
export function newExport({ id, cwd, time, title, model, messages }: Conversation): NewHistory {
  let ticks = BigInt(Math.floor(time) - ID_HEAD_START_MS) * ID_TICKS_PER_MS;
  // A session's id counts down, so that the newest sorts first.
  const sessionID = idOf("ses", ~ticks, id);
  const nextId = (prefix: string) => idOf(prefix, ++ticks, id);
  const placeIn = (messageID: string) => ({ id: nextId("prt"), sessionID, messageID });
  // OpenCode orders messages by time, so none may lie in the future.
  const timeOf = (when: number) => Math.max(0, Math.floor(Math.min(when, time)));
  let parentID = "";

  function filePart(media: Media, messageID: string): JsonObject {
    return { ...placeIn(messageID), type: "file", mime: media.mediaType, url: urlOf(media) };
  }

  function toolPart(call: AnsweredCall, messageID: string, created: number): JsonObject {
    const { text, media, isError } = call.result;
    const part = withResult(withCall(placeIn(messageID), call), text, isError, created);
    const state = part.state as JsonObject;
    if (call.name === "bash") state.metadata = { output: text, ...(!isError && { exit: 0 }) };
    if (media.length > 0) state.attachments = media.map((one) => filePart(one, messageID));
    return part;
  }

  function infoOf({ role, parts }: ConversationMessage, created: number): JsonObject {
    // OpenCode goes on with the model of the last prompt.
    if (role === "user") return { role, time: { created }, agent: AGENT, model: modelOf(model) };
    return {
      role,
      time: { created, completed: created },
      parentID,
      ...NO_MODEL,
      mode: AGENT,
      agent: AGENT,
      path: { cwd, root: cwd },
      cost: 0,
      tokens: { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } },
      finish: parts.some(({ type }) => type === "call") ? "tool-calls" : "stop",
    };
  }

  function written(message: ConversationMessage): JsonObject {
    const messageID = nextId("msg");
    const created = timeOf(message.time);
    if (message.role === "user") parentID = messageID;
    const parts = message.parts.map((part) => {
      if (part.type === "text") return { ...placeIn(messageID), type: "text", text: part.text };
      return part.type === "media" ? filePart(part, messageID) : toolPart(part, messageID, created);
    });
    return { info: { id: messageID, sessionID, ...infoOf(message, created) }, parts };
  }

  const info = {
    id: sessionID,
    slug: `converted-${id.slice(0, 8)}`,
    // The import puts the project and the folder in which it is run in place of these two.
    projectID: "global",
    directory: cwd,
    title,
    version: VERSION,
    time: { created: timeOf(time), updated: timeOf(time) },
  };
  return { id: sessionID, document: { info, messages: messages.map(written) } };
}
